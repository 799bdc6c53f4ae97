import { greatest, shuffler } from 'd3-array';
import { asCategory } from '../../table/as-category';
import type { Unit } from '../../table/design';
import { seededRandom } from '../../table/random';
import { association, cellsOf, countCodes, sampleRows } from '../../table/statistics';
import { takeColumn, type Codes, type Column } from '../../table/table';
import type { Feature } from '../dataset';

// Where an id was left out, a person's age, sex and weight still repeat together.

/** A column, or several, as small numbers. */
interface Key {
  readonly codes: Codes;
  readonly count: number;
}

type Sampled = Key & { readonly column: Feature };
export type Pair = readonly [number, number];

const runLength = 8;
const mostColumns = 40;
const mostSeeds = 4;
const [leastPairs, mostPairs] = [20, 3000];
/** Standard errors by which rows that share some columns must also share a further one. */
const leastLift = 5;

/** Some rows share a few columns by chance, such as those of zeros. Copies in every column are no chance. */
const leastRepeatedShare = { copies: 0.05, traits: 0.3 };
/** Rows repeat this many times as often as they would if the columns had met by chance. */
const leastRepeatRatio = 3;
const [leastUnseenRatio, mostSingleShare] = [1.3, 0.1];

/** Short runs from all over the table. They hold pairs of one unit's rows, whether or not the file is sorted by it. */
export function runsOfRows(rowCount: number): Uint32Array {
  const starts = sampleRows(
    Math.floor(rowCount / runLength),
    Math.ceil(Math.max(4000, 15 * Math.sqrt(rowCount)) / runLength),
  );
  return new Uint32Array(runLength * starts.length).map(
    (_, at) => runLength * starts[Math.floor(at / runLength)] + (at % runLength),
  );
}

function keyOf(length: number, cellAt: (row: number) => number): Key {
  const codeOf = new Map<number, number>();
  const codes = new Uint32Array(length);
  for (let row = 0; row < length; row++) {
    const cell = cellAt(row);
    codes[row] = codeOf.get(cell) ?? codeOf.set(cell, codeOf.size).size - 1;
  }
  return { codes, count: codeOf.size };
}

const joint = (keys: readonly Key[]): Key =>
  keys.reduce((left, { codes, count }) => keyOf(codes.length, (row) => left.codes[row] * count + codes[row]));

/** Each row with the last one before it that has its value. */
export function pairsOf(cells: ArrayLike<number>): Pair[] {
  const last = new Map<number, number>();
  const pairs: [number, number][] = [];
  for (let row = 0; row < cells.length; row++) {
    const mate = last.get(cells[row]);
    if (mate !== undefined) pairs.push([mate, row]);
    last.set(cells[row], row);
  }
  return Array.from(sampleRows(pairs.length, mostPairs), (at) => pairs[at]);
}

/** A row with one that has nothing to do with it. */
export const farPair = (row: number, rowCount: number): Pair => [row, (row * 7919 + 13) % rowCount];

const agreementOn = ({ codes }: Key, pairs: Pair[]): number =>
  pairs.reduce((agreeing, [left, right]) => agreeing + +(codes[left] === codes[right]), 0) / pairs.length;

/** Adds the column that rows which share the others agree on most beyond chance, until there is none. */
function columnsAround(seed: Sampled, columns: readonly Sampled[], chances: ReadonlyMap<Key, number>): Sampled[] {
  const chosen = [seed];
  for (let key: Key = seed; ;) {
    const pairs = pairsOf(key.codes);
    if (pairs.length < leastPairs) return [];
    const others = columns.filter((column) => !chosen.includes(column));
    const lifts = others.map((column) => {
      const [agreement, chance] = [agreementOn(column, pairs), chances.get(column) ?? 0];
      const lift = (Math.asin(Math.sqrt(agreement)) - Math.asin(Math.sqrt(chance))) * 2 * Math.sqrt(pairs.length);
      return { column, agreement, lift };
    });
    const lifted = lifts.filter(({ lift }) => lift > leastLift);
    const constant = lifted.filter(({ agreement }) => agreement === 1);
    const best = greatest(lifted, ({ lift }) => lift);
    if (!best) return chosen;
    chosen.push(...(constant.length > 0 ? constant : [best]).map(({ column }) => column));
    if (constant.length === 0) key = joint([key, best.column]);
  }
}

const isMeasurement = ({ column, count }: Sampled): boolean => column.kind === 'number' && count > 12;

/** A measurement that is not the other column in another unit. */
function isMeasuredApart(own: Sampled, { column: other }: Sampled): boolean {
  const { column } = own;
  if (column.kind !== 'number' || !isMeasurement(own)) return false;
  return other.kind !== 'number' || Math.abs(association(column.values, other.values).correlation) < 0.9;
}

/** Whether these columns repeat together as the traits of a unit do, and not as a hierarchy or correlated features do. */
function areTraits(columns: readonly Sampled[]): boolean {
  const [finest, ...others] = columns.toSorted((left, right) => right.count - left.count);
  if (others.length === 0) return false;
  const free = others.filter((other) => joint([finest, other]).count > finest.count);
  // One column is an id by another name. What follows from it must be several things, not its own coarser levels.
  if (free.length === 0)
    return joint(others).count > 1.5 * others[0].count || others.some((other) => isMeasuredApart(other, finest));
  const { count, codes } = joint([finest, ...free]);
  if (free.length === 1 && count > 1.5 * finest.count) return false;
  const shuffled = Uint32Array.from(shuffler(seededRandom(0))([...finest.codes]));
  const byChance = joint([{ ...finest, codes: shuffled }, ...free]).count;
  const repeatsOf = (keys: number): number => (codes.length - keys) / keys;
  if (repeatsOf(count) > leastRepeatRatio * repeatsOf(byChance)) return true;
  // Few traits make few combinations. Where those that never occur are merely rare, many others occur just once.
  const once = countCodes(codes, count).filter((rows) => rows === 1).length;
  return (
    isMeasurement(finest) && free.length > 1 && byChance > leastUnseenRatio * count && once < mostSingleShare * count
  );
}

/** The columns that always repeat together, with the units that they make; nothing where rows are not repeated so. */
export function sharedValues(all: readonly Column[], rowCount: number): { columns: Feature[]; unit: Unit } | undefined {
  const rows = runsOfRows(rowCount);
  const columns = all
    .filter((column): column is Feature => column.kind === 'category' || column.kind === 'number')
    .slice(0, mostColumns)
    .flatMap((column) => {
      const cells = cellsOf(takeColumn(column, rows));
      return { column, ...keyOf(rows.length, (row) => cells[row]) };
    })
    .filter(({ count }) => count > 1 && count <= rows.length - leastPairs);
  const far = Array.from(sampleRows(rows.length, mostPairs), (row) => farPair(row, rows.length));
  const chances = new Map(columns.map((column) => [column, agreementOn(column, far)]));
  const seeds = columns.toSorted((left, right) => right.count - left.count);
  for (const seed of [...new Set([...seeds.slice(0, mostSeeds), ...columns.slice(0, mostSeeds)])]) {
    const shared = columnsAround(seed, columns, chances);
    if (shared.length < 2 || !areTraits(shared)) continue;
    const found = columns.filter((column) => shared.includes(column)).map(({ column }) => column);
    const unit = unitOfColumns(found);
    const least = leastRepeatedShare[found.length === columns.length ? 'copies' : 'traits'];
    if (unit.cellCount <= (1 - least) * rowCount) return { columns: found, unit };
  }
  return undefined;
}

/** Rows that agree in all of these columns are one unit. */
export function unitOfColumns(columns: readonly Column[]): Unit {
  const keys = columns.map(asCategory).map(({ codes, levels }) => ({ codes, count: levels.length }));
  const [{ codes }] = keys;
  // A row with no id belongs with no other.
  const { codes: cells, count } = keys.length > 1 ? joint(keys) : keyOf(codes.length, (row) => codes[row] || -row - 1);
  return { cells, cellCount: count, depth: 0, reach: 0, isTime: false };
}
