import { greatest, shuffler } from 'd3-array';
import { seededRandom } from '../../table/random';
import { association, countCodes, sampleRows } from '../../table/statistics';
import {
  agreementOn,
  isMeasurement,
  joint,
  leastLift,
  leastPairs,
  liftOf,
  mostPairs,
  unitOfColumns,
  type Key,
  type Pair,
  type Sampled,
  type Traits,
} from './keys';

// Where an id was left out, a person's age, sex and weight still repeat together.

const mostSeeds = 4;
/** Some rows share a few columns by chance, such as those of zeros. Copies in every column are no chance. */
const leastRepeatedShare = { copies: 0.05, traits: 0.3 };
/** Rows repeat this many times as often as they would if the columns had met by chance. */
const leastRepeatRatio = 3;
const [leastUnseenRatio, mostSingleShare] = [1.3, 0.1];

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

/** In a sorted file, rows that share any column are close, and so share the traits. That makes it no trait itself. */
function isSharedWith(column: Sampled, others: readonly Sampled[]): boolean {
  const pairs = pairsOf(joint(others).codes);
  return liftOf(column, agreementOn(column, pairs), pairs) > leastLift;
}

/** Adds the column that rows which share the others agree on most beyond chance, until there is none. */
function columnsAround(seed: Sampled, columns: readonly Sampled[]): Sampled[] {
  const chosen = [seed];
  for (let key: Key = seed; ;) {
    const pairs = pairsOf(key.codes);
    if (pairs.length < leastPairs) return [];
    const others = columns.filter((column) => !chosen.includes(column));
    const lifts = others.map((column) => {
      const agreement = agreementOn(column, pairs);
      return { column, agreement, lift: liftOf(column, agreement, pairs) };
    });
    const lifted = lifts.filter(({ lift }) => lift > leastLift);
    const constant = lifted.filter(({ agreement }) => agreement === 1);
    const best = greatest(lifted, ({ lift }) => lift);
    if (!best) return chosen.length > 1 && isSharedWith(seed, chosen.slice(1)) ? chosen : [];
    chosen.push(...(constant.length > 0 ? constant : [best]).map(({ column }) => column));
    if (constant.length === 0) key = joint([key, best.column]);
  }
}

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
export function sharedValues(columns: readonly Sampled[], rowCount: number): Traits | undefined {
  const seeds = columns.toSorted((left, right) => right.count - left.count);
  for (const seed of [...new Set([...seeds.slice(0, mostSeeds), ...columns.slice(0, mostSeeds)])]) {
    const shared = columnsAround(seed, columns);
    if (shared.length === 0 || !areTraits(shared)) continue;
    const found = columns.filter((column) => shared.includes(column)).map(({ column }) => column);
    const unit = unitOfColumns(found);
    const least = leastRepeatedShare[found.length === columns.length ? 'copies' : 'traits'];
    if (unit.cellCount <= (1 - least) * rowCount) return { columns: found, unit };
  }
  return undefined;
}
