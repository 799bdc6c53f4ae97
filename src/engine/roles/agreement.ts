import { keysAgainst, labelsOf, type Labels } from '../table/labels';
import { association, hasAtMost, isProbability, levelCounts, rangeOf } from '../table/statistics';
import type { Codes, Column, NumberColumn } from '../table/table';
import { hintsOf } from './column-names';

/** How a column would read as a model's output for a truth, and how well it follows it: 0 is chance, 1 is perfect. */
export interface Fit {
  readonly as: 'labels' | 'numbers' | 'score';
  /** Costs a pass over the rows when first read. */
  readonly agreement: number;
}

function fitAs(as: Fit['as'], measure: () => number): Fit {
  let known: number | undefined;
  return {
    as,
    get agreement() {
      return (known ??= measure());
    },
  };
}

/** By row, `byCode` of its code. */
export function decode(codes: ArrayLike<number>, byCode: ArrayLike<number>): Float64Array {
  const values = new Float64Array(codes.length);
  for (let row = 0; row < values.length; row++) values[row] = byCode[codes[row]];
  return values;
}

function indexByCode({ column, codes }: Labels, keys: readonly string[], indexOf: Map<string, number>): Float64Array {
  const indices = new Float64Array(column.levels.length).fill(NaN);
  codes.forEach((code, at) => {
    if (!indexOf.has(keys[at])) indexOf.set(keys[at], indexOf.size);
    indices[code] = indexOf.get(keys[at]) ?? NaN;
  });
  return indices;
}

/** For a column of two labels: 0 or 1 by row, NaN where missing. Yes is 1. */
export function indicatorOf(labels: Labels): Float64Array {
  const order = new Map(
    [...new Set(labels.isYesNo ? ['0', '1'] : labels.keys)].sort().map((key, index) => [key, index]),
  );
  return decode(labels.column.codes, indexByCode(labels, labels.keys, order));
}

function shareEqual(actual: Codes, predicted: Codes, [actualOf, predictedOf]: readonly Float64Array[]): number {
  let rows = 0;
  let same = 0;
  for (let row = 0; row < actual.length; row++) {
    rows += +(actual[row] !== 0) & +(predicted[row] !== 0);
    same += +(actualOf[actual[row]] === predictedOf[predicted[row]]);
  }
  return same / rows;
}

/** By Cohen's kappa; nothing where most rows of either column have a label that the other never uses. */
function labelFit(truth: Labels, output: Labels): Fit | undefined {
  const indexOf = new Map<string, number>();
  const indices = [truth, output].map((side) => indexByCode(side, keysAgainst(side, [truth, output]), indexOf));
  const [truthShares, outputShares] = [truth, output].map(({ column, codes }, side) => {
    const counts = levelCounts(column);
    const shares = new Float64Array(indexOf.size);
    for (const code of codes) shares[indices[side][code]] += counts[code] / (column.codes.length - counts[0]);
    return shares;
  });
  const sharedPart = (shares: Float64Array, other: Float64Array): number =>
    shares.reduce((sum, share, index) => sum + (other[index] > 0 ? share : 0), 0);
  if (sharedPart(outputShares, truthShares) <= 0.5 || sharedPart(truthShares, outputShares) < 0.25) return undefined;

  const byChance = truthShares.reduce((sum, share, index) => sum + share * outputShares[index], 0);
  const kappa = (): number =>
    (shareEqual(truth.column.codes, output.column.codes, indices) - byChance) / (1 - byChance);
  return fitAs('labels', () => (byChance > 1 - 1e-12 ? 0 : kappa() || 0));
}

/** A truth of two numbers, such as 3 and 5 stars, may still be predicted as a number between them. */
export function isScoreFor(truth: Column, output: NumberColumn): boolean {
  const labels = labelsOf(truth);
  if (!labels || labels.count > 2 || (labels.count < 2 && !labels.isYesNo)) return false;
  if (isProbability(output)) return true;
  const isLabel = (labelsOf(output)?.count ?? Infinity) <= 2;
  return !isLabel && (truth.kind === 'category' || labels.isYesNo || hintsOf(output).score > 0);
}

/** Nothing where the two columns cannot be a truth and its prediction.  */
export function fitOf(truth: Column, output: Column): Fit | undefined {
  const outputLabels = labelsOf(output);
  // Against real amounts, whole ones need no labels worked out.
  const isAmount = !outputLabels && truth.kind === 'number' && !hasAtMost(truth.values.subarray(0, 100), 2);
  const truthLabels = isAmount ? undefined : labelsOf(truth);
  if (truthLabels && output.kind === 'number' && isScoreFor(truth, output))
    return fitAs('score', () => Math.abs(association(indicatorOf(truthLabels), output.values).correlation) || 0);
  const asLabels = truthLabels && outputLabels && labelFit(truthLabels, outputLabels);
  if (truth.kind !== 'number' || output.kind !== 'number') return asLabels;
  if (outputLabels && outputLabels.count <= 2) return truthLabels && truthLabels.count <= 20 ? asLabels : undefined;
  // A probability says nothing of the numbers that stand for many classes.
  if (hintsOf(output).score === 2 && isProbability(output) && rangeOf(truth).most > 1) return undefined;
  const concordance = (): number => association(truth.values, output.values).concordance;
  return fitAs('numbers', () => Math.max(concordance(), asLabels?.agreement ?? -1));
}

/**
 * Whether two columns of numbers are class labels. Among many whole numbers, a classifier is often exactly right and
 * otherwise far off, while a rounded regression is near.
 */
export function areClassNumbers(truth: NumberColumn, prediction: NumberColumn): boolean {
  const [actual, predicted] = [labelsOf(truth), labelsOf(prediction)];
  if (!actual || !predicted) return false;
  if (actual.count <= 2 && predicted.count <= 2) return true;
  const { least, most } = rangeOf(truth);
  const count = new Set([...actual.keys, ...predicted.keys]).size;
  if (count <= 12 && most - least < 12) return true;
  const kappa = labelFit(actual, predicted)?.agreement ?? 0;
  if (kappa < 0.2 || actual.count > truth.values.length / 2) return false;
  if ([truth, prediction].some((column) => hintsOf(column).words.includes('class'))) return true;
  const wrong = prediction.values.map((value, row) => (value === truth.values[row] ? NaN : value));
  const { correlation, rows } = association(truth.values, wrong);
  if (rows < 10) return actual.count <= 20 || most - least + 1 === actual.count;
  return !(correlation >= 0.5) && (actual.count <= 20 || kappa >= 0.4);
}
