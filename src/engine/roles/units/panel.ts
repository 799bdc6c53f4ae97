import { greatest, max, sort } from 'd3-array';
import type { Unit } from '../../table/design';
import { countCodes } from '../../table/statistics';
import { isMeasurement, mostAgreement, ranksOf, unitOfKey, type Key, type Sampled, type Traits } from './keys';

// Where the date was left out, each day's temperature still comes once for every shop, and far more evenly than by chance.

/** Chi-square over its degrees of freedom. It is 1 by chance, and 0 where every shop has every day. */
const mostUnevenness = 0.5;
/** A table of shops by values with so many more cells than rows is too empty to be even. */
const mostCellsPerRow = 2;

/** A day's value is met again and again. Of any other, a sample shows too few values, and ranking them all takes long. */
const recurs = (own: Sampled): boolean => isMeasurement(own) && 3 * own.count <= own.codes.length;

function unevennessOf({ codes, count }: Key, { cells, cellCount }: Unit): number {
  const [byValue, byUnit] = [countCodes(codes, count), countCodes(cells, cellCount)];
  const joint = new Uint32Array(count * cellCount);
  let sum = 0;
  // Adds up each cell's squared count, over its margins.
  for (let row = 0; row < codes.length; row++)
    sum += (2 * joint[codes[row] * cellCount + cells[row]]++ + 1) / byValue[codes[row]] / byUnit[cells[row]];
  return (codes.length * (sum - 1)) / ((byValue.filter((rows) => rows > 0).length - 1) * (cellCount - 1));
}

/**
 * Each row's place among its shop's days, which is about its time whether the file is sorted by shop or by day. It is
 * counted from the end, since shops open late more often than they close.
 */
function placesIn({ cells, cellCount }: Unit, { codes }: Key): Unit {
  const [steps, later] = [new Uint32Array(cellCount), new Int32Array(cellCount).fill(-1)];
  const places = new Uint32Array(cells.length);
  for (let row = cells.length - 1; row >= 0; row--) {
    places[row] = steps[cells[row]] += +(codes[row] !== later[cells[row]]);
    later[cells[row]] = codes[row];
  }
  return { ...unitOfKey({ codes: places, count: (max(steps) ?? 0) + 1 }), isTime: true };
}

/** The finest measurement whose values each come alike in all of these units. */
export function crossedWith(unit: Unit, columns: readonly Sampled[]): Traits | undefined {
  const even = columns
    .filter((own) => recurs(own) && own.count * unit.cellCount <= mostCellsPerRow * unit.cells.length)
    .flatMap(({ column }) => (column.kind === 'category' ? [] : { column, ...ranksOf(column.values) }))
    .filter(
      (key) =>
        key.count * unit.cellCount <= mostCellsPerRow * unit.cells.length && unevennessOf(key, unit) < mostUnevenness,
    );
  const finest = greatest(even, ({ count }) => count);
  if (!finest) return undefined;
  const line = unitOfKey(finest);
  return { columns: [finest.column], unit: { ...line, order: placesIn(unit, finest) }, line };
}

/** A table with so many more rows than pairs of values is no grid of shops and days. */
const mostRowsPerCell = 8;
/** Each costs a pass over the table for every finer column. */
const mostTries = 3;

/** The coarser of two measurements that are crossed so, as a shop's area is with the day's temperature. */
export function sideOfGrid(columns: readonly Sampled[], rowCount: number): Traits | undefined {
  // Two columns that are mostly 0, such as gains and losses, look even too.
  const measurements = sort(
    columns.filter((own) => recurs(own) && own.chance <= mostAgreement),
    ({ count }) => count,
  );
  let tries = 0;
  for (const [place, { column, count }] of measurements.entries()) {
    const finer = measurements
      .slice(place + 1)
      .filter(
        (own) => own.count * count >= rowCount / mostRowsPerCell && own.count * count <= mostCellsPerRow * rowCount,
      );
    const line = finer.length > 0 && column.kind !== 'category' && unitOfKey(ranksOf(column.values));
    if (line && crossedWith(line, finer)) return { columns: [column], unit: line, line };
    if (line && ++tries === mostTries) break;
  }
  return undefined;
}
