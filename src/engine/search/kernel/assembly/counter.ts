// Counts, segment by segment, the rows that an item shares with the present subgroup. It touches as few words as it
// can: a segment of the subgroup is intersected only when asked for, and the last of some siblings gets what is left
// of their parent.
import { countBoth, intersect, weighBoth } from './bits';
import { ceilingsAddress, Entry, entryOf, everyRow, Item, itemAt, levelAt, pathAddress, segmentAt } from './plan';

/** What a call costs beside its words, in the work budget's unit of one counted word. */
export const callCost = 16;
const weighingCost = 2;

export let work: i64 = 0;
export let depth: i32 = 0;
/** Marks the entries that belong to the present subgroup. */
export let visit: u32 = 0;

export function addWork(amount: i64): void {
  work += amount;
}

/** Makes the subgroup the first `newDepth - 1` items of the present one and then this item; at depth 0, all rows. */
export function enter(newDepth: i32, number: i32): void {
  depth = newDepth;
  visit++;
  const level = levelAt(depth);
  level.readySegments = depth < 2 ? ~0 : 0;
  if (depth === 0) return;
  level.item = itemAt(number);
  if (depth === 1) level.bits = level.item.bits;
  store<i32>(pathAddress + 4 * (depth - 1), number);
}

function prepare(atDepth: i32, index: i32): void {
  const level = levelAt(atDepth);
  const above = levelAt(atDepth - 1);
  if (!(above.readySegments & (1 << index))) prepare(atDepth - 1, index);
  const segment = segmentAt(index);
  intersect(above.bits + segment.start, level.item.bits + segment.start, segment.size, level.bits + segment.start);
  level.readySegments |= 1 << index;
  work += callCost + (segment.size >> 3);
}

function measure(item: Item, index: i32, entry: Entry): void {
  const level = levelAt(depth);
  if (!(level.readySegments & (1 << index))) prepare(depth, index);
  const segment = segmentAt(index);
  const start = segment.start;
  if (segment.isFlat) {
    entry.count = countBoth(level.bits + start, item.bits + start, segment.size);
    entry.sum = entry.count * segment.ceiling;
    work += callCost + (segment.size >> 3);
  } else {
    entry.sum = weighBoth(level.bits + start, item.bits + start, segment.size, ceilingsAddress + start);
    entry.count = load<i32>(0);
    work += callCost + weighingCost * (segment.size >> 3);
  }
}

export function isKnown(item: Item, index: i32): bool {
  return entryOf(item, index).visit === visit;
}

function derive(item: Item, index: i32, entry: Entry): bool {
  if (item.parent !== everyRow && !isKnown(item.parent, index)) return false;
  let count = 0;
  let sum: f64 = 0;
  for (let sibling = item.previousSibling; sibling !== everyRow; sibling = sibling.previousSibling) {
    if (!isKnown(sibling, index)) return false;
    count += entryOf(sibling, index).count;
    sum += entryOf(sibling, index).sum;
  }
  const whole = isKnown(item.parent, index) ? entryOf(item.parent, index) : tally(everyRow, index);
  entry.count = whole.count - count;
  entry.sum = whole.sum - sum;
  return true;
}

export function tally(item: Item, index: i32): Entry {
  const entry = entryOf(item, index);
  if (entry.visit === visit) return entry;
  entry.visit = visit;
  if (!item.closesParent || !derive(item, index, entry)) measure(item, index, entry);
  return entry;
}
