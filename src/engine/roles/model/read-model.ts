import { message, UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Input } from '../../table/input';
import { labelCount, labelsOf } from '../../table/labels';
import { cellsOf, hasAtMost } from '../../table/statistics';
import type { Column, Table } from '../../table/table';
import { agreementOf, areClassNumbers, fitOf } from './agreement';
import { attempt, reasonsOf, type Assignment } from '../assignment';
import { givenFamily } from './bounds';
import { hintsOf, isNamedOutput } from '../columns/column-names';
import type { Target } from '../dataset';
import type { ModelSource } from './find-scores';
import { baselineName, columnsNamed, givenColumn } from '../columns/given';
import { idReason } from '../columns/identifiers';
import { asOutput, findModelColumns, type ModelColumns } from './model-columns';
import { constantReason } from '../columns/non-features';
import { readClasses } from './read-classes';
import { readNumbers, strayText } from './read-numbers';

const isEmpty = (column: Column): boolean => constantReason(column) === 'empty';

function isRegression({ truth, prediction, score }: Partial<ModelColumns>, options: RoleOptions): boolean {
  if (options.task !== undefined) return options.task === 'regression';
  if (!truth) return prediction?.kind === 'number' && labelCount(prediction) > 12;
  const isAmount = (column?: Column): boolean => column?.kind === 'number' && !labelsOf(column);
  if (isAmount(truth)) return true;
  const hasStrayText = [truth, prediction ?? score].some((column) => column && strayText(column) !== undefined);
  if (hasStrayText && (isAmount(prediction) || truth.kind === 'number')) return true;
  return truth.kind === 'number' && prediction?.kind === 'number' && !areClassNumbers(truth, prediction);
}

/** Bounds the work on a file with hundreds of targets or models. */
const mostOtherTargets = 10;

/** Each is read as it would be if it were audited. */
function otherTargetsOf(input: Input, { family, truth: ours }: ModelColumns): Target[] {
  const pairs = family.filter(({ truth, rival }) => truth ?? rival).slice(0, mostOtherTargets);
  return pairs.flatMap(({ column, truth = ours }) => {
    const own = { ...asOutput(column, truth, {}), truth, family: [], pool: [] };
    const read = (): Assignment =>
      isRegression(own, {}) ? readNumbers(input, truth, [column], [], {}) : readClasses(own, [own], input.table, {});
    return attempt(read)?.target ?? [];
  });
}

function baselineColumn(baselineTable: Table, columns: ModelColumns, options: RoleOptions): Column {
  const [prediction, score] = columnsNamed(baselineTable, columns.prediction?.name, columns.score?.name);
  const same = givenColumn(baselineTable, options.baseline) ?? prediction ?? score;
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
  if (!hasAtMost(Float64Array.from(cellsOf(theirs)), 1) && agreementOf(truth, theirs) < 1 - 1e-4)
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
  const inFile = baselineTable ? undefined : givenColumn(table, options.baseline);
  if (inFile && [options.truth, options.prediction, options.score].includes(inFile.name))
    throw new UserError('baselineHasRole', [inFile.name], 'baseline');
  const bounds: Column[] = givenFamily(table, options)?.bounds.map(({ column }) => column) ?? [];
  const ownPool = pool.filter((column) => column !== inFile && !bounds.includes(column));
  let columns = findModelColumns(input, ownPool, options, needsTruth);
  const output = (columns.prediction ?? columns.score) as Column;
  if (isEmpty(output)) throw new UserError('emptyOutput', [output.name], 'prediction');
  if (columns.truth && isEmpty(columns.truth)) {
    if (needsTruth) throw new UserError('emptyTruth', [columns.truth.name], 'join');
    columns = { ...columns, truth: undefined };
  }
  const { truth, family } = columns;
  if (!truth && needsTruth) {
    const isLeft = (column: Column): boolean =>
      column !== output && column.kind !== 'text' && !isNamedOutput(column) && !idReason(column, table.rowCount);
    if (!ownPool.some(isLeft)) throw new UserError('noTruthOrFeatures', [output.name], 'join');
    throw new UserError('noTruth', [output.name], 'truth').offering(columns.candidates());
  }

  const sides: ModelSource[] = [{ ...columns, pool: ownPool }];
  if (baselineTable) checkSameTruth(truth, baselineTable, input);
  const baseline = baselineTable ? baselineColumn(baselineTable, columns, options) : inFile;
  if (baseline) sides.push({ ...asOutput(baseline, truth, options), pool: baselineTable?.columns ?? ownPool });
  const outputs = sides.flatMap(({ prediction, score }) => prediction ?? score ?? []);
  const rivals = family.flatMap(({ column, rival }) => (rival ? { ...rival, column } : []));
  const read = isRegression(columns, options)
    ? readNumbers(input, truth, outputs, rivals, options)
    : readClasses(columns, sides, table, options);

  const others = rivals.filter(({ column }) => !read.reasons.has(column));
  const hasLabels = (tag: string): boolean => others.some((other) => !other.isScore && other.tag === tag);
  const otherModels = others.filter(({ isScore, tag }) => !isScore || !hasLabels(tag)).map(({ column }) => column.name);
  const targets = family
    .filter(({ column, reason }) => reason.startsWith('otherTarget') && !options.include?.includes(column.name))
    .map(({ column }) => column.name);
  return {
    ...read,
    otherTargets: otherTargetsOf(input, columns),
    roles: {
      ...read.roles,
      ...(baseline && { baseline: baselineName(input, baseline) }),
      ...(otherModels.length > 0 && { otherModels }),
    },
    reasons: reasonsOf([
      ...family.map(({ column, reason }) => [column, reason] as const),
      [columns.score, 'ownScore'],
      ...read.reasons,
      [baseline, 'baselineOutput'],
      [columns.prediction, 'thePrediction'],
      [truth, 'theTruth'],
    ]),
    notices: [
      ...(truth && columns.isByValues ? [message('truthByValues', [truth.name], 'truth')] : []),
      ...read.notices,
      ...(targets.length > 0 ? [message('otherTargets', [[...new Set(targets)]], 'include')] : []),
    ],
  };
}
