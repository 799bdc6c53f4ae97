import { message, UserError, type Message } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import type { Input } from '../table/input';
import { labelCount, labelKey, labelsOf } from '../table/labels';
import { cellsOf, hasAtMost, rangeOf, usedCodes } from '../table/statistics';
import type { Column, Table } from '../table/table';
import { areClassNumbers, fitOf } from './agreement';
import { reasonsOf, type Assignment } from './assignment';
import { hintsOf, isNamedOutput } from './column-names';
import type { ModelSource } from './find-scores';
import { idReason } from './identifiers';
import { asOutput, findModelColumns, optionalColumn, type ModelColumns } from './model-columns';
import { constantReason } from './non-features';
import { readClasses } from './read-classes';

const isEmpty = (column: Column): boolean => constantReason(column) === 'empty';

/** The first word in a column that is otherwise of numbers, which a reader has then had to keep as text. */
function strayText(column: Column): string | undefined {
  if (column.kind !== 'category') return undefined;
  const levels = usedCodes(column).map((code) => column.levels[code]);
  const stray = levels.filter((level) => Number.isNaN(Number(labelKey(level))));
  return levels.length > 20 && stray.length < levels.length / 4 ? stray.sort()[0] : undefined;
}

function isRegression(truth: Column | undefined, { prediction, score }: ModelSource, options: RoleOptions): boolean {
  if (options.task !== undefined) return options.task === 'regression';
  if (!truth) return prediction?.kind === 'number' && labelCount(prediction) > 12;
  const isAmount = (column?: Column): boolean => column?.kind === 'number' && !labelsOf(column);
  if (isAmount(truth)) return true;
  const hasStrayText = [truth, prediction ?? score].some((column) => column && strayText(column) !== undefined);
  if (hasStrayText && (isAmount(prediction) || truth.kind === 'number')) return true;
  return truth.kind === 'number' && prediction?.kind === 'number' && !areClassNumbers(truth, prediction);
}

function numbersOf(column: Column): Float64Array {
  if (column.kind === 'number') return column.values;

  throw new UserError('noRegression', [column.name, strayText(column) ?? null]);
}

function scaleNotice(truth: Column, output: Column): Message | undefined {
  if (truth.kind !== 'number' || output.kind !== 'number') return undefined;
  const [actual, predicted] = [rangeOf(truth), rangeOf(output)];
  if (predicted.most >= actual.least && predicted.least <= actual.most) return undefined;
  return message('otherScale', [output.name, truth.name]);
}

function readNumbers(truth: Column | undefined, sides: readonly ModelSource[]): Assignment {
  const outputs = sides.flatMap(({ prediction, score }) => prediction ?? score ?? []);
  const [model, baseline] = outputs.map(numbersOf);
  return {
    target: { kind: 'numbers', truth: truth && numbersOf(truth), model, baseline },
    roles: { task: 'regression', truth: truth?.name ?? null, prediction: outputs[0].name, score: null },
    reasons: new Map(),
    required: truth ? [truth, ...outputs] : outputs,
    notices: truth ? outputs.flatMap((output) => scaleNotice(truth, output) ?? []) : [],
  };
}

function baselineColumn(baselineTable: Table, columns: ModelColumns, options: RoleOptions): Column {
  const given = optionalColumn(baselineTable, options.baseline);
  const namesake = (own?: Column): Column | undefined => baselineTable.columns.find(({ name }) => name === own?.name);
  const same = given ?? namesake(columns.prediction) ?? namesake(columns.score);
  if (same) return same;
  const { truth } = columns;
  const pool = baselineTable.columns.filter(({ name }) => name !== truth?.name);
  const table = { ...baselineTable, columns: truth ? [...pool, truth] : pool };
  try {
    const found = findModelColumns({ table, files: [], notices: [] }, pool, { truth: truth?.name }, false);
    return found.prediction ?? (found.score as Column);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError('whichBaseline', [], 'baseline').offering(error.failure.answers ?? []);
  }
}

/** Rows that were paired wrongly would make any two models differ. */
function checkSameTruth(truth: Column | undefined, { columns }: Table, { pairings }: Input): void {
  if (pairings?.at(-1)?.shared.some(({ name, differing }) => name === truth?.name && differing === 0)) return;
  const theirs =
    columns.find(({ name }) => name === truth?.name) ??
    columns.find((column) => hintsOf(column).truth === 3 && truth && fitOf(truth, column));
  if (!truth || !theirs || truth.kind === 'text' || theirs.kind === 'text') return;
  if (!hasAtMost(Float64Array.from(cellsOf(theirs)), 1) && (fitOf(truth, theirs)?.agreement ?? 0) < 1 - 1e-4)
    throw new UserError('otherTruth', [truth.name], 'on');
}

/** Truth, prediction, scores and task, and the baseline of a comparison. */
export function readModel(
  input: Input,
  pool: readonly Column[],
  options: RoleOptions,
  needsTruth: boolean,
): Assignment {
  const { table, baselineTable } = input;
  const inFile = baselineTable ? undefined : optionalColumn(table, options.baseline);
  if (inFile && [options.truth, options.prediction, options.score].includes(inFile.name))
    throw new UserError('baselineHasRole', [inFile.name], 'baseline');
  const ownPool = pool.filter((column) => column !== inFile);
  let columns = findModelColumns(input, ownPool, options, needsTruth);
  const output = (columns.prediction ?? columns.score) as Column;
  if (isEmpty(output)) throw new UserError('emptyOutput', [output.name], 'prediction');
  if (columns.truth && isEmpty(columns.truth)) {
    if (needsTruth) throw new UserError('emptyTruth', [columns.truth.name], 'join');
    columns = { ...columns, truth: undefined };
  }
  const { truth, others } = columns;
  if (!truth && needsTruth) {
    const isLeft = (column: Column): boolean =>
      column !== output && column.kind !== 'text' && !isNamedOutput(column) && !idReason(column, table.rowCount);
    if (!ownPool.some(isLeft)) throw new UserError('noTruthOrFeatures', [output.name], 'join');
    throw new UserError('noTruth', [output.name], 'truth').offering(columns.candidates);
  }

  const sides: ModelSource[] = [{ prediction: columns.prediction, score: columns.score, pool: ownPool }];
  if (baselineTable) checkSameTruth(truth, baselineTable, input);
  const baseline = baselineTable ? baselineColumn(baselineTable, columns, options) : inFile;
  if (baseline) sides.push({ ...asOutput(baseline, truth, options), pool: baselineTable?.columns ?? ownPool });
  const assignment = isRegression(truth, sides[0], options)
    ? readNumbers(truth, sides)
    : readClasses(columns, sides, table.rowCount, options);

  const rivals = others.filter(({ column, isRival }) => isRival && !assignment.reasons.has(column));
  const labelTags = new Set(rivals.filter(({ isScore }) => !isScore).map(({ tag }) => tag));
  const otherModels = rivals
    .filter(({ isScore, tag }) => !isScore || !labelTags.has(tag))
    .map(({ column }) => column.name);
  const baselineName = baselineTable && input.files.find(({ role }) => role === 'baseline')?.name;
  const notices = [...assignment.notices];
  if (truth && columns.isByValues) notices.unshift(message('truthByValues', [truth.name], 'truth'));
  if (otherModels.length > 0 && !baseline) notices.push(message('otherModels', [otherModels], 'baseline'));
  return {
    ...assignment,
    roles: {
      ...assignment.roles,
      ...(baseline && { baseline: baselineName ?? baseline.name }),
      ...(otherModels.length > 0 && { otherModels }),
    },
    reasons: reasonsOf([
      ...others.map(({ column, isRival }) => [column, isRival ? 'rivalOutput' : 'ownOutput'] as const),
      [columns.score, 'ownScore'],
      ...assignment.reasons,
      [baseline, 'baselineOutput'],
      [columns.prediction, 'thePrediction'],
      [truth, 'theTruth'],
    ]),
    notices,
  };
}
