import type { Condition } from '../../../model/condition';
import { message, UserError, type PlainCode } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Input } from '../../table/input';
import { columnNamed, namesOf, type Column } from '../../table/table';
import { amended, because, reasonsOf, withNotices, type Assignment, type Reasons } from '../assignment';
import { hintsOf, isNamedOutput } from '../columns/column-names';
import { columnsNamed, none } from '../columns/given';
import type { Purpose } from '../resolve';
import { isFactOfCase } from './answers';
import { namesCase } from './cases';
import { readLabelSets } from './label-sets';
import { areSurelyModels, columnOfModel, modelFamilies, soundsLikeModel, type Member } from './model-families';
import {
  differingColumns,
  differInInput,
  findModelRows,
  namesIn,
  plainlyNamesModels,
  withModelRows,
  type ModelRows,
} from './model-rows';
import { holdsOutputs, isFromTool, namesAnswer, namesPrompt } from './names';
import { otherForms } from './other-forms';
import { readForRules, readResults, readScore, withModelColumns, type Log } from './read-results';
import { hasClearScore, isSureScore, possibleScores } from './scores';
import { isPlainlyWritten, reasonInLog } from './written';

interface Request extends Pick<Log, 'input' | 'pool' | 'readUsual'> {
  readonly cohort: readonly Condition[];
  readonly purpose: Purpose;
}

const namesColumn = ({ table, baselineTable }: Input, baseline?: string): boolean =>
  baselineTable !== undefined || table.columns.some(({ name }) => name === baseline);

/** Unasked, models are told apart only where no option has another use for their column, or compares something else. */
function modelRowsOf(
  { input, cohort, purpose }: Request,
  options: RoleOptions,
  results: readonly Column[],
): ModelRows | undefined {
  const { table, firstReferenceRow } = input;
  const { model, baseline, referenceWhere, ignore = [], include = [], columns = [], protected: named = [] } = options;
  const isColumn = namesColumn(input, baseline);
  const wanted = model ?? (isColumn ? undefined : baseline);
  const isBusy = isColumn || purpose === 'rules' || (firstReferenceRow ?? referenceWhere) !== undefined;
  if (model === none || (wanted === undefined && isBusy)) return undefined;
  const given = [options.prediction, options.score, options.outcome];
  const isFact = (column: Column): boolean =>
    [undefined, 'theTruth', 'bookkeeping'].includes(reasonInLog(table, column)) &&
    !(results.includes(column) || isNamedOutput(column) || given.includes(column.name));
  const rows = findModelRows(table, table.columns.filter(isFact), wanted);
  if (!rows || (model === undefined && !rows.cases && !namesIn(rows).includes(String(wanted)))) return undefined;
  const used = [...cohort.map(({ column }) => column), ...ignore, ...include, ...columns, ...named];
  return wanted === undefined && used.includes(rows.column.name) ? undefined : rows;
}

/** Sets aside all columns that are named after a model, and names the other models. */
function withFamilies(read: Assignment, members: readonly Member[], aside: ReadonlyMap<Column, PlainCode>): Assignment {
  const { outcome, prediction, baseline } = read.roles;
  const own = members.find(({ column }) => column.name === (outcome ?? prediction));
  if (!own) return read;
  const rivals = members.filter(
    (other) => other !== own && other.field === own.field && other.column.name !== baseline,
  );
  const { otherModels = rivals.map(({ column }) => column.name) } = read.roles;
  const models = [...new Set(members.map(({ model }) => model))];
  return amended(
    read,
    { ...(otherModels.length > 0 && { otherModels }), model: own.model, models },
    members.map(({ column, model }) => [column, model === own.model ? (aside.get(column) ?? 'ofRun') : 'rivalOutput']),
  );
}

function readAudited(log: Log, options: RoleOptions, purpose: Purpose): Assignment {
  const { outcome, task, positive } = options;
  if (outcome !== undefined) return readScore(log, options, columnNamed(log.input.table, outcome));
  const named = withModelColumns(log, options);
  if (task !== undefined) return log.readUsual(named);
  const sets = readLabelSets(log.input, named);
  // Rules are about classes, which one label gives.
  if (sets && purpose === 'rules' && positive === undefined)
    throw new UserError('rulesOfSets', [String(sets.roles.prediction)], 'positive').offering(sets.roles.classes ?? []);
  if (sets) return sets;
  if (purpose === 'rules') return readForRules(log, options);
  return purpose === 'any' || purpose === 'audit' ? readResults(log, options) : log.readUsual(named);
}

/** What is audited, whose it is, and what else the model or a judge added. Any other table is read as usual. */
export function readLog(request: Request, options: RoleOptions): Assignment {
  const { input, pool, purpose } = request;
  const { table } = input;
  const possible = possibleScores(table);
  const results = [...possible, ...table.columns.filter(namesAnswer)];
  const families = options.model === none ? [] : modelFamilies(table, results);
  const models = [...new Set(families.map(({ model }) => model))];
  const isOfFamily = models.some((name) => name === options.model || name === options.baseline);
  const rows = isOfFamily ? undefined : modelRowsOf(request, options, results);
  const isChosen = options.model !== undefined && options.model !== none;
  if (isChosen && !rows && !models.includes(String(options.model)))
    throw models.length > 0
      ? new UserError('noSuchModel', [String(options.model)], 'model').offering(models)
      : new UserError('noModels', [], 'model');

  const baseline = rows && !namesColumn(input, options.baseline) ? options.baseline : undefined;
  const model = isChosen && !rows ? options.model : undefined;
  const own = {
    ...options,
    model,
    baseline: baseline === undefined ? options.baseline : undefined,
    outcome: columnOfModel(families, model, options.outcome) ?? options.outcome,
    prediction: columnOfModel(families, model, options.prediction) ?? options.prediction,
  };
  const isAsked = isChosen || baseline !== undefined;
  const arePlainModels = rows !== undefined && plainlyNamesModels(table, rows);
  const seemsScored =
    hasClearScore(table, possible) ||
    models.some(soundsLikeModel) ||
    (rows !== undefined && (isAsked || (arePlainModels && rows.cases?.isRegular === true)));
  // A factory has a `precision` too, so scores say nothing where something else is to be audited.
  const isAboutScore = own.outcome === undefined || namesOf(possible).includes(own.outcome);
  const isLog = isFromTool(table) || holdsOutputs(table) || isOfFamily || (seemsScored && isAboutScore);
  const log: Log = { ...request, scores: isLog ? possible : [], members: families };
  const read = readAudited(log, own, purpose);

  const { task, truth, prediction } = read.roles;
  // Classes that are answers, as in a multiple choice, come with a response of the model's own.
  const areAnswers = [truth, prediction].some((name) => name !== null && hintsOf({ name }).has('answer'));
  const isJudged = task === 'answers' || (isLog && (task === 'outcome' || areAnswers));
  const [right, given] = columnsNamed(table, truth, prediction);
  const scores = isJudged
    ? possible.filter((score) => !(right && given && isFactOfCase(table, score, right, given)))
    : log.scores.filter(isSureScore);
  const written = table.columns.flatMap((column): Reasons => {
    const reason = isJudged ? reasonInLog(table, column) : isPlainlyWritten(column) && 'written';
    // Beside the audited answer, an `answer` that names no author is as often the worked solution.
    const { words, has } = hintsOf(column);
    const isSigned = has('possiblePrediction', 'surePrediction', 'llm', 'judge', 'commentary');
    const mayBeTruth = reason === 'written' && given && !isSigned && words.some((word) => /^answers?$/.test(word));
    return reason ? [[column, mayBeTruth ? 'otherAnswer' : reason]] : [];
  });
  const aside = reasonsOf([...written, ...because('otherScore', scores)]);
  const areModels = isOfFamily || (isJudged && (areSurelyModels(families) || read.roles.baseline !== undefined));
  const named = amended(areModels ? withFamilies(read, families, aside) : read, {}, [...aside]);
  const whole = amended(named, {}, otherForms(table, named, scores, isJudged || task === 'multilabel'));
  const { otherModels, baseline: compared } = whole.roles;
  const judged = withNotices(whole, otherModels && !compared && message('otherModels', [otherModels], 'baseline'));
  if (!rows) return judged;
  // A log records more of a run than has a known name, such as its `steps`.
  const isOfRuns = isJudged && (arePlainModels || table.columns.some(namesPrompt) || holdsOutputs(table));
  const isUnexplained = (column: Column): boolean =>
    !(isOfRuns || judged.reasons.has(column) || reasonInLog(table, column) || namesCase(column)) &&
    !hintsOf(column).has('bookkeeping', 'derived', 'likelyMetric');
  // A column of car models names no rivals: its rows of one dealer have different truths, or sales and no score.
  const areRivals = (): boolean =>
    (isLog || arePlainModels) &&
    (truth === null
      ? possible.length > 0 && isLog
      : (isJudged || rows.cases?.isRegular === true) && !namesOf(differingColumns(table, rows)).includes(truth)) &&
    !differInInput(table, rows, pool.filter(isUnexplained));
  return isAsked || areRivals()
    ? withModelRows(table, judged, rows, { model: options.model, baseline }, request.cohort)
    : judged;
}
