import { rollup, sum } from 'd3-array';
import { fewLabelsOf, keyedAlike, labelCount, labelsOf, type Labels } from '../../table/labels';
import { association, cellsOf, isProbability, rangeOf } from '../../table/statistics';
import { decode, isNumber, type Column, type NumberColumn } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import { confusionOf, likeliestPairing, rowsIn, shareOf, unlabelledIn } from './label-mismatch';
import { meansBy } from './separation';

/** How a column would read as a model's output for a truth, and how well it follows it: 0 is chance, 1 is perfect. */
export interface Fit {
  readonly as: 'labels' | 'numbers' | 'score';
  readonly agreement: number;
  /** It agrees only once its labels are paired anew, or it is taken for the score of no. */
  readonly isTurned?: boolean;
}

/** By row: 1 where it has this label, 0 where it has another, NaN where it has none. */
export function indicatorOf({ column, used }: Labels, wanted: string): Float64Array {
  const byCode = new Float64Array(column.levels.length).fill(NaN);
  for (const { code, key } of used) byCode[code] = +(key === wanted);
  return decode(column.codes, byCode, new Float64Array(column.codes.length));
}

export const isYesNo = (column: Column): boolean => fewLabelsOf(column, 3)?.isYesNo ?? false;

/** Words such as "setosa" do not turn up in two columns by accident, as 0 and 1 do. */
export const holdsWords = (column: Column): boolean => column.kind === 'category' && !isYesNo(column);

/** Its numbers, or 1 for yes and 0 for no. */
export function amountsOf(column: Column): Float64Array | undefined {
  const labels = column.kind === 'category' && labelsOf(column);
  return isNumber(column) ? column.values : labels && labels.isYesNo ? indicatorOf(labels, '1') : undefined;
}

/** By Cohen's kappa. Labels that mostly differ must be about as many, and are then paired at their best. */
function labelFit(...sides: [truth: Labels, output: Labels]): Fit | undefined {
  const [truth, output] = keyedAlike(sides);
  const [actual, predicted] = [truth, output].map(({ keys }) => new Set(keys));
  const mayBeCodes = actual.size === predicted.size && actual.size <= 100;
  if (!mayBeCodes && !output.keys.some((key) => actual.has(key))) return undefined;
  const cells = confusionOf(truth, output);
  const areAlike =
    shareOf(cells, (cell) => actual.has(cell.predicted)) > 0.5 &&
    shareOf(cells, (cell) => predicted.has(cell.actual)) >= 0.25;
  if (!areAlike && !mayBeCodes) return undefined;
  const pairing = areAlike ? undefined : likeliestPairing(cells, truth, output);
  const meant = (key: string): string => pairing?.get(key) ?? key;
  const actualRows = rollup(cells, rowsIn, (cell) => cell.actual);
  const byChance = sum(cells, (cell) => cell.rows * (actualRows.get(meant(cell.predicted)) ?? 0)) / rowsIn(cells) ** 2;
  const right = shareOf(cells, (cell) => meant(cell.predicted) === cell.actual);
  const agreement = byChance < 1 - 1e-12 ? (right - byChance) / (1 - byChance) : 0;
  return { as: 'labels', isTurned: !areAlike, agreement };
}

const classCount = (labels: Labels): number => labels.keys.length - +(unlabelledIn(labels) !== undefined);

/** A truth of two numbers, such as 3 and 5 stars, may still be predicted as a number between them. */
export function isScoreFor(truth: Column, output: NumberColumn): boolean {
  const labels = labelsOf(truth);
  if (!labels) return false;
  const classes = classCount(labels);
  if (classes > 2) return isProbability(output) && (truth.kind === 'category' || hintsOf(output).score > 0);
  if (classes < 2 && !labels.isYesNo) return false;
  if (isProbability(output)) return true;
  // With one more label than the truth has, a model abstains.
  const mayBeLabels = labelCount(output) <= 2 || (labelCount(output) === 3 && hintsOf(output).score === 0);
  return !mayBeLabels && (truth.kind === 'category' || labels.isYesNo || hintsOf(output).score > 0);
}

/** The correlation ratio, which for two classes is the size of Pearson's r. Chance alone gives many classes some. */
function scoreFit({ column: { codes, levels }, used, isYesNo }: Labels, { values }: NumberColumn): Fit {
  const means = meansBy(codes, values, levels.length).means.fill(NaN, 0, 1);
  const { correlation, rows } = association(decode(codes, means, new Float64Array(codes.length)), values);
  const [no, yes] = ['0', '1'].map((key) => means[used.find((level) => level.key === key)?.code ?? 0]);
  const agreement = Math.sqrt(correlation ** 2 - Math.max(0, levels.length - 3) / rows) || 0;
  return { as: 'score', isTurned: isYesNo && yes < no, agreement };
}

/** Nothing where the two columns cannot be a truth and its prediction. A score may be one of a set for many classes. */
export function fitOf(truth: Column, output: Column, scoredClasses = 2): Fit | undefined {
  const [actual, predicted] = [labelsOf(truth), labelsOf(output)];
  if (actual && isNumber(output) && (scoredClasses > 2 || isScoreFor(truth, output)))
    return classCount(actual) > scoredClasses ? undefined : scoreFit(actual, output);
  const asLabels = actual && predicted && labelFit(actual, predicted);
  if (!isNumber(truth) || !isNumber(output)) return asLabels;
  if (labelCount(output) <= 2) return labelCount(truth) <= 20 ? asLabels : undefined;
  const { concordance } = association(truth.values, output.values);
  return asLabels && !(concordance > asLabels.agreement) ? asLabels : { as: 'numbers', agreement: concordance };
}

export const agreementOf = (truth: Column, output: Column, scoredClasses?: number): number =>
  fitOf(truth, output, scoredClasses)?.agreement || 0;

/** Whether they are one thing in two spellings: numbers in two units, or labels that pair off. */
export function areTwins(left: Column, right: Column): boolean {
  if (left.kind === 'text' || right.kind === 'text') return false;
  if (isNumber(left) && isNumber(right) && labelCount(left) > 20)
    return association(left.values, right.values).correlation > 1 - 1e-9;
  const [own, other] = [cellsOf(left), cellsOf(right)];
  const [forth, back] = [new Map<number, number>(), new Map<number, number>()];
  const clashes = (pairing: Map<number, number>, from: number, to: number): boolean =>
    !Object.is(pairing.get(from) ?? pairing.set(from, to).get(from), to);
  for (let row = 0; row < own.length; row++)
    if (clashes(forth, own[row], other[row]) || clashes(back, other[row], own[row])) return false;
  return forth.size > 1 && forth.size <= own.length / 3;
}

/**
 * Whether two columns of numbers are class labels. Among many whole numbers, a classifier is often exactly right and
 * otherwise far off, while a rounded regression is near.
 */
export function areClassNumbers(truth: NumberColumn, prediction: NumberColumn): boolean {
  const [actual, predicted] = [labelsOf(truth), labelsOf(prediction)];
  if (!actual || !predicted) return false;
  const classes = actual.keys.length;
  if (classes <= 2 && predicted.keys.length <= 2) return true;
  const { least, most } = rangeOf(truth);
  const count = new Set([...actual.keys, ...predicted.keys]).size;
  if (count <= 12 && most - least < 12) return true;
  const kappa = labelFit(actual, predicted)?.agreement ?? 0;
  if (kappa < 0.2 || classes > truth.values.length / 2) return false;
  if ([truth, prediction].some((column) => hintsOf(column).words.includes('class'))) return true;
  const wrong = prediction.values.map((value, row) => (value === truth.values[row] ? NaN : value));
  const { correlation, rows } = association(truth.values, wrong);
  if (rows < 10) return classes <= 20 || most - least + 1 === classes;
  return !(correlation >= 0.5) && (classes <= 20 || kappa >= 0.4);
}
