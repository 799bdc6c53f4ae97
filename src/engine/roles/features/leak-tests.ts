import { groups, max, mean, pairs, sum } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { ascendingDistinct, cellsOf, sampleRows } from '../../table/statistics';
import type { Feature } from '../dataset';

/** A number a row that comes from the model, such as its score or its residual. */
export interface Quantity {
  readonly name: PlainCode;
  readonly at: (row: number) => number;
  /** Whether rounding in the file may have disturbed its order. */
  readonly isComputed: boolean;
}

/** A quantity with a sample of rows in its rising order, one row for each value. */
export interface Ordered extends Quantity {
  readonly rows: readonly number[];
}

export const mostBands = 24;
/** So few values may be the steps of a scale. */
const mostOnScale = 32;
const fewestSteps = 15;
const [neighbours, mostAtEdge] = [10, 100];

export function inOrder(quantity: Quantity, sample: Uint32Array): Ordered {
  const rowOf = new Map<number, number>();
  for (const row of sample) rowOf.set(quantity.at(row), row);
  const values = ascendingDistinct(rowOf.keys()).filter(Number.isFinite);
  return { ...quantity, rows: values.map((value) => rowOf.get(value) ?? 0) };
}

/**
 * Whether rows with one key always have one value, which the first row that differs refutes. Keys that occur once
 * prove nothing, nor does a column that nearly always has one value.
 */
export function isFunctionOf(cells: ArrayLike<number>, keyAt: (row: number) => number, mostKeys = Infinity): boolean {
  const seen = new Map<number, { value: number; repeats: number }>();
  for (let row = 0; row < cells.length; row++) {
    const key = keyAt(row);
    if (key !== key) continue;
    const known = seen.get(key);
    if (!known && seen.set(key, { value: cells[row], repeats: 0 }).size > mostKeys) return false;
    if (known && known.value !== cells[row] && !Object.is(known.value, cells[row])) return false;
    if (known) known.repeats++;
  }
  const repeatsOf = new Map<number, number>();
  for (const { value, repeats } of seen.values()) repeatsOf.set(value, (repeatsOf.get(value) ?? 0) + repeats);
  const total = sum(repeatsOf.values());
  return total >= 10 && total - Number(max(repeatsOf.values())) >= 2;
}

/** Whether the column only rises, or only falls, with the quantity. Most columns fail within a few rows. */
export function movesWith(values: Float64Array, { rows, isComputed }: Ordered): boolean {
  const stride = isComputed ? Math.ceil(rows.length / 50) : 1;
  const tolerated = Math.floor(rows.length / 100);
  let [rises, falls] = [0, 0];
  for (let at = stride; at < rows.length && Math.min(rises, falls) <= tolerated; at++) {
    const step = values[rows[at]] - values[rows[at - stride]];
    if (step > 0) rises++;
    else if (step < 0) falls++;
  }
  const steps = Math.max(rises, falls);
  return steps >= fewestSteps * stride && Math.min(rises, falls) <= Math.min(tolerated, steps / 50);
}

const isMissing = ({ kind }: Feature, cell: number): boolean => cell !== cell || (cell === 0 && kind === 'category');

function neverReturns(feature: Feature, { rows }: Ordered): boolean {
  const cells = cellsOf(feature);
  const met: number[] = [];
  for (const row of rows) {
    const cell = cells[row];
    if (cell === met[met.length - 1] || isMissing(feature, cell)) continue;
    if (met.includes(cell) || met.push(cell) > mostBands) return false;
  }
  return met.length >= 2;
}

const gapsOf = (sorted: readonly number[]): number[] => pairs(sorted, (low, high) => high - low);

/** A feature that rules the prediction, as smoking does a premium, also sorts its values, but leaves a gap. */
const leavesNoGap = (low: number[], high: number[]): boolean =>
  !(
    high[0] - low[low.length - 1] >
    4 * Math.max(...gapsOf(low.slice(-neighbours - 1)), ...gapsOf(high.slice(0, neighbours + 1)))
  );

/**
 * Or each group thins out towards the other. A gap between neighbours is exponential, with the density there as its rate,
 * and a bell's density at its quantile p is close to (p (1 - p)) ^ 0.8. This is the log likelihood ratio of a bell that
 * was cut short of the rows `beyond` its edge, against a whole one.
 */
function cutEvidence(gapsFromEdge: readonly number[], beyond: number): number {
  const gaps = gapsFromEdge.slice(0, Math.min(mostAtEdge, gapsFromEdge.length / 2));
  const likelihood = (lost: number): number => {
    const densities = gaps.map((_, at) => ((at + 1 + lost) * (gapsFromEdge.length - at)) ** 0.8);
    return sum(densities, Math.log) - gaps.length * Math.log(sum(gaps, (gap, at) => gap * densities[at]));
  };
  return likelihood(beyond) - likelihood(0) || 0;
}

/** Whether neighbouring stretches of values were cut apart. What `mayCause` them must also leave sharp edges. */
export function areCuts(edges: readonly (readonly number[][])[], mayCause: boolean): boolean {
  const evidence = ([low, high]: readonly number[][]): number =>
    cutEvidence(gapsOf(low).reverse(), high.length) + cutEvidence(gapsOf(high), low.length);
  return Number(mean(edges, ([low, high]) => +leavesNoGap(low, high))) > 0.5 && (!mayCause || sum(edges, evidence) > 0);
}

/** Few values can be banded only where they are the steps of a scale. */
function isScale(sorted: readonly number[]): boolean {
  const gaps = gapsOf(sorted);
  const steps = gaps.map((gap) => gap / Math.min(...gaps));
  return sorted.length >= 5 && steps.every((step) => Math.abs(step - Math.round(step)) < 1e-3);
}

/** Whether each of the column's few values has a stretch of the quantity to itself. */
export function isBandOf(feature: Feature, quantity: Ordered, mayCause = false): boolean {
  if (!neverReturns(feature, quantity)) return false;
  const { at, isComputed, rows: ordered } = quantity;
  const cells = cellsOf(feature);
  const rows = sampleRows(cells.length, 20_000).filter(
    (row) => Number.isFinite(at(row)) && !isMissing(feature, cells[row]),
  );
  const members = groups(rows, (row) => cells[row]).map(([, own]) => own);
  const others = rows.length - Number(max(members, ({ length }) => length));
  if (members.length > Math.min(mostBands, rows.length / 3) || others < 5) return false;
  const bands = members.map((own) => ascendingDistinct(own.map(at))).sort((a, b) => a[0] - b[0] || a.length - b.length);
  const areApart = pairs(bands).every(([low, high]) => {
    const gap = high[0] - low[low.length - 1];
    // A value on an edge may have been rounded after it was banded.
    return gap > 0 || (gap >= (isComputed ? -1e-9 : 0) && ordered.length > 20 && Math.min(low.length, high.length) > 1);
  });
  const isFew = ordered.length <= mostOnScale;
  return areApart && (!isFew || isScale(ordered.map(at))) && areCuts(pairs(bands), mayCause && !isFew);
}

/** Whether its values part at a cut of the quantity, as segments do that rest on a band of the score and on a feature. */
export function holdsBandOf(feature: Feature, quantity: Ordered, mayCause: boolean): boolean {
  const { rows } = quantity;
  if (feature.kind !== 'category' || feature.levels.length > mostBands) return false;
  const { codes } = feature;
  const lastPlace = new Map(rows.map((row, place) => [codes[row], place]));
  let end = 0;
  return rows.some((row, place) => {
    end = Math.max(end, lastPlace.get(codes[row]) ?? 0);
    if (end > place || Math.min(place, rows.length - place) < fewestSteps) return false;
    const values = Float64Array.from(codes, (code) => +((lastPlace.get(code) ?? NaN) > place));
    return isBandOf({ kind: 'number', name: feature.name, values }, quantity, mayCause);
  });
}
