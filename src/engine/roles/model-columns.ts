import { group as groupBy } from 'd3-array';
import { message, UserError } from '../../model/message';
import type { AuditOptions, RoleOptions } from '../../model/options/table';
import type { Input } from '../table/input';
import { labelCount, labelsOf } from '../table/labels';
import { byName } from '../table/order';
import { isProbability } from '../table/statistics';
import { columnNamed, namesOf, type Column, type Table } from '../table/table';
import { fitOf, isScoreFor } from './agreement';
import { hasPlainName, hintsOf, isNamedOutput, modelTag } from './column-names';
import { areRivals, isSurelyOutput, namedOutputs, outputsFor, type Output } from './find-outputs';
import { findTruth, type TruthSearch } from './find-truth';
import { joinedNamesakes, labelAsPrediction, mirrorAsPrediction, noPrediction } from './unnamed-predictions';

/** One model's columns; it has at least one of the two. */
export interface OutputColumns {
  readonly prediction?: Column;
  readonly score?: Column;
}

export interface ModelColumns extends OutputColumns, TruthSearch {
  /** Other models' outputs, and this one's in other forms. */
  readonly others: readonly (Output & { readonly isRival: boolean })[];
}

/** As the truth, where no column has this name. */
export const noTruth = 'none';

export function optionalColumn(table: Table, name: string | undefined): Column | undefined {
  return name === undefined ? undefined : columnNamed(table, name);
}

/** A column given as the prediction may hold probabilities, and is then the score. */
export function asOutput(column: Column, truth: Column | undefined, options: AuditOptions): OutputColumns {
  if (options.task === 'regression' || column.kind !== 'number') return { prediction: column };
  const isScore = truth
    ? isScoreFor(truth, column) ||
      (hintsOf(column).score > 0 && isProbability(column) && !isProbability(truth) && labelsOf(truth) !== undefined)
    : isProbability(column) &&
      (hintsOf(column).score > 0 ||
        options.task === 'classification' ||
        (options.threshold ?? options.metric) !== undefined);
  return isScore ? { score: column } : { prediction: column };
}

/** `predicted_width` and `predicted_height`, each with its own truth, are two audits. */
function checkOneTarget(outputs: readonly Column[], pool: readonly Column[]): void {
  const subjectOf = (column: Column): string => hintsOf(column).subject.join(' ');
  const truths = pool.filter((column) => !isNamedOutput(column) && !hintsOf(column).isDerived);
  const subjects = new Set(truths.map(subjectOf));
  const paired = outputs.filter((column) => isNamedOutput(column) && subjects.has(subjectOf(column)));
  const firstOfEach = [...groupBy(paired, subjectOf).values()].map(([first]) => first).sort(byName);
  const hasRoleName = (column: Column): boolean => isNamedOutput(column) || hintsOf(column).truth >= 2;
  if (firstOfEach.length < 2 || pool.filter(hasPlainName).some(hasRoleName)) return;
  throw new UserError('severalTargets', [], 'prediction').offering(namesOf(firstOfEach));
}

function searchTruth(outputs: readonly Column[], pool: readonly Column[], input: Input): TruthSearch {
  let first: TruthSearch | undefined;
  // A model that always says the same follows nothing, but its score may.
  const varied = outputs.slice(0, 3).filter((output) => labelCount(output) !== 1);
  for (const output of varied.length > 0 ? varied : outputs.slice(0, 1)) {
    const search = findTruth(output, pool, input.joinedColumns ?? []);
    if (search.truth || search.isInDoubt) return search;
    first ??= search;
    if (hasPlainName(output)) break;
  }
  const sure = pool.filter((column) => hintsOf(column).truth === 3);
  return first ?? { truth: sure.length === 1 ? sure[0] : undefined, candidates: [] };
}

function pickOutput(outputs: readonly Output[], truth: Column, pool: readonly Column[], isByValues = false): Column {
  if (outputs.length === 0) return mirrorAsPrediction(truth, pool);
  const [best] = outputs;
  if (!isSurelyOutput(best)) throw noPrediction(pool, truth);
  const isChance = best.isScore ? hintsOf(truth).truth === 0 : labelsOf(truth)?.isYesNo;
  if (!isNamedOutput(best.column) && isByValues && isChance) throw noPrediction(pool);
  const rivals = outputs.filter((other) => other === best || (other.rank === best.rank && areRivals(best, other)));
  if (rivals.length === 1) return best.column;
  throw new UserError('severalModels', [], 'prediction').offering(rivals.map(({ column }) => column.name));
}

function pickWithoutTruth(named: readonly Column[], pool: readonly Column[]): Column {
  const sure = named.filter(isNamedOutput);
  if (sure.length === 0) throw noPrediction(pool);
  const [best] = sure;
  const isLike = (column: Column): boolean =>
    hintsOf(column).score === hintsOf(best).score && isProbability(column) === isProbability(best);
  const rivals = hasPlainName(best) ? [best] : sure.filter(isLike);
  if (rivals.length === 1) return best;
  throw new UserError('severalPredictions', [], 'prediction').offering(namesOf(rivals));
}

function outputsWithoutTruth(own: Column, pool: readonly Column[]): Output[] {
  return namedOutputs(pool)
    .filter((column) => isNamedOutput(column) && (column === own || (fitOf(own, column)?.agreement ?? 0) >= 0.2))
    .map((column) => ({ column, isScore: hintsOf(column).score === 2, rank: Infinity, tag: modelTag(column) }));
}

/** Flags first; then names suggest, and values confirm or refuse. `pool` holds the columns that may have a role. */
export function findModelColumns(
  input: Input,
  pool: readonly Column[],
  options: RoleOptions,
  needsTruth: boolean,
): ModelColumns {
  const { table } = input;
  const isTruthDenied = options.truth === noTruth && !table.columns.some(({ name }) => name === noTruth);
  const namesakes = (options.prediction ?? options.score) === undefined ? joinedNamesakes(input, pool) : undefined;
  const givenTruth = isTruthDenied ? undefined : (optionalColumn(table, options.truth) ?? namesakes?.truth);
  const givenScore = optionalColumn(table, options.score);
  const free = pool.filter((column) => column !== givenTruth);
  const given =
    optionalColumn(table, options.prediction) ??
    (givenScore ? undefined : (namesakes?.prediction ?? labelAsPrediction(free)));
  if (givenTruth && (givenTruth === given || givenTruth === givenScore))
    throw new UserError('truthIsOutput', [givenTruth.name], 'truth');

  const named = given ? [given] : [...(givenScore ? [givenScore] : []), ...namedOutputs(free)];
  if (!given && !givenScore && !givenTruth) checkOneTarget(named, free);
  const truthPool = free.filter((column) => column !== given && column !== givenScore);
  const search: TruthSearch =
    givenTruth || isTruthDenied ? { truth: givenTruth, candidates: [] } : searchTruth(named, truthPool, input);
  const { truth, candidates } = search;
  if (search.isInDoubt) {
    if (!given && !givenScore && !named.some(isNamedOutput)) throw noPrediction(pool);
    const orNone = needsTruth ? [] : [{ value: noTruth, detail: message('withoutTruth') }];
    const listed = [...candidates.slice(0, 4), ...orNone, ...candidates.slice(4)];
    throw new UserError('truthInDoubt', [], 'truth').offering(listed);
  }

  let outputs = truth ? outputsFor(truth, free) : [];
  let own = given;
  if (!own && givenScore) {
    const tags = ['', modelTag(givenScore, truth)];
    const labels = outputs.filter(
      (output) => !output.isScore && isNamedOutput(output.column) && output.column !== givenScore,
    );
    own = (labels.find(({ tag }) => tag === tags[1]) ?? labels.find(({ tag }) => tag === tags[0]))?.column;
  } else own ??= truth ? pickOutput(outputs, truth, free, search.isByValues) : pickWithoutTruth(named, free);
  if (!truth) outputs = outputsWithoutTruth(own ?? named[0], free);

  const chosen = outputs.find(({ column }) => column === (own ?? givenScore));
  const columns =
    own && (chosen?.isScore && options.task !== 'regression' ? { score: own } : asOutput(own, truth, options));
  const others = outputs
    .filter((output) => output !== chosen && output.column !== givenScore && isSurelyOutput(output))
    .map((output) => ({ ...output, isRival: !chosen || areRivals(chosen, output) }));
  return { ...search, ...columns, ...(givenScore && { score: givenScore }), others };
}
