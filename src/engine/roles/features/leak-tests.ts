import { groups, max, pairs, sort, sum } from 'd3-array';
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
export const mostOnScale = 32;
const fewestSteps = 15;
const neighbours = 5;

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

/**
 * A band is cut where the quantity's values lie as close as anywhere near. A feature that rules the prediction, as
 * smoking does a premium, also sorts its values, but leaves a gap.
 */
function isCutAtWill(edges: readonly number[], values: Float64Array, quantity: Ordered): boolean {
  const gapsOf = (sorted: readonly number[]): number[] => sorted.slice(1).map((value, at) => value - sorted[at]);
  const sampled = quantity.rows.map(quantity.at);
  if (sampled.length <= mostOnScale) {
    // Few values can be banded only where they are the steps of a scale.
    const gaps = gapsOf(sampled);
    const steps = gaps.map((gap) => gap / Math.min(...gaps));
    return sampled.length >= 5 && steps.every((step) => step < 3.5 && Math.abs(step - Math.round(step)) < 1e-3);
  }
  const natural = edges.filter((edge) => {
    const place = sampled.findLastIndex((value) => value <= edge);
    const [from, to] = [sampled[place - neighbours] ?? -Infinity, sampled[place + neighbours + 1] ?? Infinity];
    const distinct = ascendingDistinct(values.filter((value) => value >= from && value <= to));
    const [gaps, at] = [gapsOf(distinct), distinct.indexOf(edge)];
    const others = [...gaps.slice(Math.max(0, at - neighbours), at), ...gaps.slice(at + 1, at + neighbours + 1)];
    return !(gaps[at] > 4 * Math.max(...others));
  });
  return natural.length >= 0.8 * edges.length;
}

/** Whether each of the column's few values has a stretch of the quantity to itself. The sample only rules out. */
export function isBandOf(feature: Feature, quantity: Ordered): boolean {
  if (!neverReturns(feature, quantity)) return false;
  const cells = cellsOf(feature);
  const bands = new Map<number, { least: number; most: number; rows: number }>();
  const values = new Float64Array(cells.length).fill(NaN);
  for (let row = 0; row < cells.length; row++) {
    const value = quantity.at(row);
    if (!Number.isFinite(value) || isMissing(feature, cells[row])) continue;
    values[row] = value;
    const band = bands.get(cells[row]) ?? { least: value, most: value, rows: 0 };
    if (band.rows++ === 0 && bands.set(cells[row], band).size > mostBands) return false;
    if (value < band.least) band.least = value;
    if (value > band.most) band.most = value;
  }
  const sorted = [...bands.values()].sort((a, b) => a.least - b.least || a.most - b.most);
  const rows = sum(sorted, (band) => band.rows);
  if (rows < 3 * sorted.length || rows - Math.max(...sorted.map((band) => band.rows)) < 5) return false;
  // A value on an edge may have been rounded after it was banded.
  const mayTouch = (at: number): boolean =>
    quantity.rows.length > 20 && [at, at - 1].every((index) => sorted[index].least < sorted[index].most);
  const slack = quantity.isComputed ? 1e-9 : 0;
  const areApart = sorted.every(
    (band, at) =>
      at === 0 || band.least > sorted[at - 1].most || (band.least >= sorted[at - 1].most - slack && mayTouch(at)),
  );
  const edges = sorted.slice(0, -1).map((band) => band.most);
  return areApart && isCutAtWill(edges, values, quantity);
}

/** The mean gap between neighbours. */
const spacing = (sorted: readonly number[]): number =>
  (sorted[sorted.length - 1] - sorted[0]) / (sorted.length - 1) || 0;
const middleHalf = (sorted: readonly number[]): number[] =>
  sorted.slice(sorted.length / 4, sorted.length - Math.floor(sorted.length / 4));

/**
 * For a column of bands. A cut falls where values lie about as thick as beside it, and as amid one of its bands. A cause that sorts them
 * leaves a thin stretch between its groups.
 */
export function isThickAtCuts(feature: Feature, { at }: Quantity): boolean {
  const cells = cellsOf(feature);
  const rows = sampleRows(cells.length, 20_000).filter(
    (row) => Number.isFinite(at(row)) && !isMissing(feature, cells[row]),
  );
  const bands = groups(rows, (row) => cells[row]).map(([, own]) => ascendingDistinct(own.map(at)));
  const edges = pairs(
    sort(bands, ([least]) => least),
    (low, high) => {
      const reach = Math.ceil(Math.min(30, low.length, high.length) / 3);
      const across = spacing([...low.slice(-reach), ...high.slice(0, reach)]);
      const beside = spacing(high.length > low.length ? high.slice(reach, 4 * reach) : low.slice(-4 * reach, -reach));
      return across <= 4.5 * beside && across <= 2.5 * Math.max(spacing(middleHalf(low)), spacing(middleHalf(high)));
    },
  );
  return edges.filter(Boolean).length > edges.length / 2;
}
