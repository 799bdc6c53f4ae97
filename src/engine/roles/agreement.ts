import { keyedAlike, labelCount, labelsOf, type Labels } from '../table/labels';
import { association, hasAtMost, isProbability, levelCounts, rangeOf } from '../table/statistics';
import { decode, missingCode, type Column, type NumberColumn } from '../table/table';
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

/** By code, the number that stands for its key. */
function numbersByCode({ column, used }: Labels, numberOf: (key: string) => number): Float64Array {
  const numbers = new Float64Array(column.levels.length).fill(NaN);
  for (const { code, key } of used) numbers[code] = numberOf(key);
  return numbers;
}

/** By row: 1 where it has this label, 0 where it has another, NaN where it has none. */
export function indicatorOf(labels: Labels, wanted: string): Float64Array {
  const { codes } = labels.column;
  const byCode = numbersByCode(labels, (key) => +(key === wanted));
  return decode(codes, byCode, new Float64Array(codes.length));
}

function shareEqual(truth: Labels, output: Labels): number {
  const indexOf = new Map(truth.keys.map((key, index) => [key, index]));
  const [actualOf, predictedOf] = [truth, output].map((side) => numbersByCode(side, (key) => indexOf.get(key) ?? NaN));
  const [actual, predicted] = [truth.column.codes, output.column.codes];
  let rows = 0;
  let same = 0;
  for (let row = 0; row < actual.length; row++) {
    rows += +(actual[row] !== 0) & +(predicted[row] !== 0);
    same += +(actualOf[actual[row]] === predictedOf[predicted[row]]);
  }
  return same / rows;
}

/** By key, its share of the rows that have a label. */
function sharesByKey({ column, used }: Labels): Map<string, number> {
  const present = column.codes.length - levelCounts(column)[missingCode];
  const shares = new Map<string, number>();
  for (const { key, rows } of used) shares.set(key, (shares.get(key) ?? 0) + rows / present);
  return shares;
}

/** By Cohen's kappa; nothing where most rows of either column have a label that the other never uses. */
function labelFit(...sides: [truth: Labels, output: Labels]): Fit | undefined {
  const [truth, output] = keyedAlike(sides);
  const [truthShares, outputShares] = [truth, output].map(sharesByKey);
  const sharedPart = (shares: Map<string, number>, other: Map<string, number>): number =>
    [...shares].reduce((sum, [key, share]) => sum + (other.has(key) ? share : 0), 0);
  if (sharedPart(outputShares, truthShares) <= 0.5 || sharedPart(truthShares, outputShares) < 0.25) return undefined;

  const byChance = [...truthShares].reduce((sum, [key, share]) => sum + share * (outputShares.get(key) ?? 0), 0);
  const kappa = (): number => (shareEqual(truth, output) - byChance) / (1 - byChance);
  return fitAs('labels', () => (byChance > 1 - 1e-12 ? 0 : kappa() || 0));
}

/** A truth of two numbers, such as 3 and 5 stars, may still be predicted as a number between them. */
export function isScoreFor(truth: Column, output: NumberColumn): boolean {
  const labels = labelsOf(truth);
  if (!labels || labels.keys.length > 2 || (labels.keys.length < 2 && !labels.isYesNo)) return false;
  if (isProbability(output)) return true;
  return labelCount(output) > 2 && (truth.kind === 'category' || labels.isYesNo || hintsOf(output).score > 0);
}

/** Nothing where the two columns cannot be a truth and its prediction.  */
export function fitOf(truth: Column, output: Column): Fit | undefined {
  const outputLabels = labelsOf(output);
  // Against real amounts, whole ones need no labels worked out.
  const isAmount = !outputLabels && truth.kind === 'number' && !hasAtMost(truth.values.subarray(0, 100), 2);
  const truthLabels = isAmount ? undefined : labelsOf(truth);
  if (truthLabels && output.kind === 'number' && isScoreFor(truth, output))
    return fitAs(
      'score',
      () => Math.abs(association(indicatorOf(truthLabels, truthLabels.keys[0]), output.values).correlation) || 0,
    );
  const asLabels = truthLabels && outputLabels && labelFit(truthLabels, outputLabels);
  if (truth.kind !== 'number' || output.kind !== 'number') return asLabels;
  if (labelCount(output) <= 2) return labelCount(truth) <= 20 ? asLabels : undefined;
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
  const classCount = actual.keys.length;
  if (classCount <= 2 && predicted.keys.length <= 2) return true;
  const { least, most } = rangeOf(truth);
  const count = new Set([...actual.keys, ...predicted.keys]).size;
  if (count <= 12 && most - least < 12) return true;
  const kappa = labelFit(actual, predicted)?.agreement ?? 0;
  if (kappa < 0.2 || classCount > truth.values.length / 2) return false;
  if ([truth, prediction].some((column) => hintsOf(column).words.includes('class'))) return true;
  const wrong = prediction.values.map((value, row) => (value === truth.values[row] ? NaN : value));
  const { correlation, rows } = association(truth.values, wrong);
  if (rows < 10) return classCount <= 20 || most - least + 1 === classCount;
  return !(correlation >= 0.5) && (classCount <= 20 || kappa >= 0.4);
}
