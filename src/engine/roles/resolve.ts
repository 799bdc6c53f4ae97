import type { View } from '../../model/engine-api';
import { hasCode, message, UserError } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import { independentRows } from '../table/design';
import type { Input } from '../table/input';
import { matchRows } from '../table/match-rows';
import { columnNamed, isColumnOf, isNumber, namesOf, type Column } from '../table/table';
import { cohortOf } from '../table/where';
import { attempt, type Assignment } from './assignment';
import { unlessTruthIsDue } from './rows/awaiting-truth';
import { chooseFeatures } from './features/choose-features';
import { hasPlainName, hintsOf, isNamedOutput } from './columns/column-names';
import { rankingOf, type Dataset } from './dataset';
import { readLog } from './logs/read-log';
import { filledTarget, gapsIn, lackingOutputs } from './rows/missing-outputs';
import { truthGapsOf, unlabelledDataset } from './rows/missing-truth';
import { narrow } from './narrow';
import { withFieldNames } from './columns/nested-names';
import { nonFeatures } from './columns/non-features';
import { checkPairings, isPairingDoubtful } from './rows/pairing';
import { holdsGrades, queryColumn, withQueries } from './rows/queries';
import { readRanking } from './model/read-free';
import { readModel } from './model/read-model';
import { referenceOf } from './rows/reference-rows';
import { withDesign } from './rows/sampling';
import { rowsWithValues, selectRows } from './rows/select-rows';
import { findSplit } from './rows/split';
import { weightColumn } from './rows/weights';

/**
 * An `audit` needs a truth: `selections` are audited without one, and so is a `ranking`, by any score. `queries` are
 * each judged by their order. With `any`, no metric was named, and the file decides between the first and the last.
 */
export type Purpose = 'any' | 'audit' | 'selections' | 'ranking' | 'queries' | 'rules';

function readTarget(
  input: Input,
  pool: readonly Column[],
  options: RoleOptions,
  purpose: Purpose,
  hasQueries: boolean,
): Assignment {
  const asRanking = (given = options): Assignment => readRanking(input, pool, given, hasQueries);
  const asModel = (): Assignment => readModel(input, pool, options, purpose === 'audit' || purpose === 'any');
  if (options.task === 'ranking') return asRanking();
  const wantsOrder =
    purpose === 'ranking' || purpose === 'queries' || (purpose === 'any' && hasQueries && options.query !== undefined);
  if (!wantsOrder) {
    if (purpose !== 'any' || !hasQueries || options.task) return asModel();
    const model = attempt(asModel);
    const isGraded =
      model?.target.kind === 'numbers' && holdsGrades(columnNamed(input.table, String(model.roles.truth)));
    const ranking = model && !isGraded ? undefined : attempt(asRanking);
    return ranking?.roles.truth ? ranking : (model ?? asModel());
  }
  // A classifier's score can rank, and then its other metrics stay at hand; but any score will do.
  const model = attempt(() => readModel(input, pool, options, false));
  if (model?.target.kind === 'classes' && model.target.model.score && (model.target.truth || !hasQueries)) return model;
  if (model?.target.kind !== 'numbers') return asRanking();
  const { truth, prediction } = model.roles;
  return asRanking({ ...options, truth: truth ?? undefined, prediction: prediction ?? undefined });
}

/** Works out each column's role on the whole file, and then keeps the rows that are to be used. */
export function resolveDataset(
  input: Input,
  asGiven: RoleOptions,
  purpose: Purpose,
  view?: Exclude<View, 'tamed'>,
): Dataset {
  const { table } = input;
  const options = withFieldNames(asGiven, table);
  if (table.rowCount === 0) throw new UserError('noRows');
  if (table.columns.length === 1 && /([,;\t].+){2}/.test(table.columns[0].name)) throw new UserError('quotedLines');
  const cohort = cohortOf(options.where, table);
  const unfit = nonFeatures(table, input.joinKey);
  for (const name of input.sample?.untestable ?? []) unfit.set(columnNamed(table, name), 'untestable');
  const given = [options.truth, options.prediction, options.score, options.baseline, options.outcome];
  const ignored = new Set(options.ignore);
  const open = table.columns.filter(({ name }) => !given.includes(name) && !ignored.has(name));
  const split = findSplit(table, open, options.split);
  const weight = weightColumn(table, open, options);
  const query = options.outcome === undefined ? queryColumn(table, options) : undefined;
  if (weight) unfit.set(weight, 'weight');
  // A constant or unrepeated column can still be the model's, if its name says so.
  const mayHaveRole = (column: Column): boolean => {
    const isNamed = hintsOf(column).truth >= 2 || isNamedOutput(column);
    if (column === split?.column || column === weight || column === query || column.name === input.joinKey)
      return false;
    return ignored.has(column.name) ? isNamed && hasPlainName(column) : isNamed || !unfit.has(column);
  };
  const pool = table.columns.filter(mayHaveRole);
  const readUsual = (own: RoleOptions): Assignment => readTarget(input, pool, own, purpose, query !== undefined);
  const asRead = readLog({ input, pool, cohort, purpose, readUsual }, options);
  const reference = referenceOf(input, options, [...cohort, ...((asRead.roles.model && asRead.scope) || [])]);
  const assignment = reference
    ? unlessTruthIsDue(table, asRead, reference.others.and(matchRows(table, cohort)), open)
    : asRead;

  const setAside = new Map([...unfit, ...(split ? [[split.column, 'theSplit'] as const] : []), ...assignment.reasons]);
  const choice = chooseFeatures(table, setAside, asRead, options);
  const wanted = purpose === 'rules' ? 'both' : options.rows;
  const request = { where: cohort, split, wanted, reference } as const;
  const { rows, due, referenceRows, ...selection } = selectRows(input, assignment, request);
  const [lacking, answered] = lackingOutputs(table, assignment, due.rows);
  const truthGaps = truthGapsOf(table, assignment, due, split?.column);
  const { truth, prediction, score, outcome } = assignment.roles;
  const excluded = choice.roles.excluded.filter(({ column }) => ![truth, prediction, score, outcome].includes(column));
  const [weights, leaks] = (['weight', 'leak'] as const).map((code) =>
    excluded.filter(({ reason }) => hasCode(reason, code)).map(({ column }) => column),
  );
  const roles = { ...assignment.roles, ...choice.roles, excluded, ...selection.roles };
  const isOwn = (column: Column): boolean => isColumnOf(table, column);
  const baselineOutputs = namesOf(assignment.required.filter((column) => !isOwn(column)));
  const duration = table.columns.find(
    (column) => isNumber(column) && column.shownAs === 'duration' && [truth, outcome].includes(column.name),
  );
  const areUnused = weights.length > 0 && !weight && options.weight === undefined;
  const whole: Dataset = {
    table,
    design: independentRows,
    ...selection,
    due: { scope: due.scope, required: namesOf(assignment.required.filter(isOwn)) },
    roles,
    features: choice.features,
    target: view === 'filled' ? filledTarget(assignment) : assignment.target,
    ...(reference && {
      reference: { conditions: reference.conditions, ...(view === 'periods' && { rows: referenceRows?.() }) },
    }),
    ...(lacking.length > 0 && { lacking }),
    ...(truthGaps && { lacksTruth: true }),
    ...(isPairingDoubtful(input, roles, assignment.required) && { isPairingDoubtful: true }),
    notices: [
      ...(view ? [] : checkPairings(input, roles, baselineOutputs)),
      ...assignment.notices,
      ...selection.notices,
      ...(duration ? [message('inSeconds', [duration.name])] : []),
      ...(areUnused ? [message('weightsUnused', [weights], 'weight')] : []),
      ...(leaks.length > 0 ? [message('leaksSetAside', [leaks], 'include')] : []),
    ],
  };
  const withRoles = [...assignment.reasons].flatMap(([{ name }, reason]) => (reason === 'id' ? [] : name));
  const modelColumns = new Set([...withRoles, ...leaks, ...weights]);
  const chances = input.sample?.chances;
  const ofGaps = (gaps: Dataset): Dataset => withDesign(gaps, { modelColumns, chances, isOfOutput: false }, options);
  if (view === 'missing')
    return ofGaps(narrow({ ...whole, target: { ...gapsIn(answered), areGaps: true }, scope: due.scope }, due.rows));
  if (view === 'unlabelled' && truthGaps) return ofGaps(unlabelledDataset(whole, truthGaps));
  const truths = assignment.required.filter((column) => isOwn(column) && [truth, outcome].includes(column.name));
  const kept = view === 'filled' ? rowsWithValues(due.rows, ...truths) : rows.or(whole.reference?.rows ?? rows);
  const used = narrow(whole, kept);
  const isRanked = assignment.roles.task === 'ranking' || options.query !== undefined;
  const isPerQuery = rankingOf(used.target) !== undefined && (purpose === 'queries' || (purpose === 'any' && isRanked));
  const dataset = query && asRead.target.kind !== 'outcome' ? withQueries(used, query, isPerQuery) : used;
  const sampling = { weight, modelColumns, chances, isOfOutput: purpose === 'selections' || purpose === 'ranking' };
  return withDesign(dataset, sampling, { ...options, unit: options.unit ?? assignment.unit });
}
