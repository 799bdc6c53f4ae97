// A depth-first walk over subgroups that prunes with an exact bound. A child tries only what survived in its parent.
import { admits, admitsEveryRow, mayHoldWinner } from './bar';
import { addWork, callCost, depth, enter, isKnown, tally, visit, work } from './counter';
import { claimBranch, offer, pause } from './host';
import {
  definedRows,
  definedSegments,
  entryOf,
  everyRow,
  Item,
  itemAt,
  itemCount,
  leastDefined,
  leastRows,
  levelAt,
  pathAddress,
  pivot,
  segmentAt,
  slack,
  wantsRedundant,
} from './plan';

enum Fate {
  /** Nothing within the candidate's rows can win. */
  Dead,
  /** It is not refined, but a narrower item may still win. */
  Skipped,
  Alive,
}

const workBetweenPauses = 1 << 19;
let nextPause: i64, maxLength: i32, fraction: f64;

/** Since the last `resetCounts`: candidates examined, and about how many a walk one condition deeper would add. */
export let examined: f64, nextLevel: f64;

export function resetCounts(): void {
  addWork(-work);
  examined = nextLevel = fraction = 0;
  nextPause = workBetweenPauses;
}

/** Whether the item leaves the same rows as the subgroup alone, or as the wider item that was just examined. */
function addsNothing(item: Item): bool {
  const wider = isKnown(item.parent, 0) ? item.parent : everyRow;
  if (isKnown(wider, 0) && entryOf(wider, 0).count !== entryOf(item, 0).count) return false;
  for (let index = 0; index <= definedSegments; index++) {
    if (tally(wider, index).count !== tally(item, index).count) return false;
  }
  return true;
}

function examine(item: Item): Fate {
  const length = depth + 1;
  const head = tally(item, 0);
  let defined = head.count;
  let sum = head.sum + slack;

  // Undefined outcomes count toward the least size for free.
  const undefinedRows = segmentAt(definedSegments).size > 0 ? tally(item, definedSegments).count : 0;
  const least = max(leastDefined, leastRows - undefinedRows);
  if (least > definedRows || !mayHoldWinner(sum - defined * pivot, least, length)) return Fate.Dead;
  if (!wantsRedundant && addsNothing(item)) return Fate.Skipped;

  for (let index = 1; index < definedSegments; index++) {
    const ceiling = segmentAt(index).ceiling;
    const fewest = max(defined, least);
    const mayWin =
      admits(fewest, sum + (fewest - defined) * ceiling, length) ||
      admitsEveryRow(sum + (definedRows - defined) * ceiling, length);
    // With no row to spare, no part of it does better than the whole.
    if (!mayWin) return defined <= least ? Fate.Dead : Fate.Alive;
    const entry = tally(item, index);
    defined += entry.count;
    sum += entry.sum;
  }
  if (defined < least) return Fate.Dead;
  if (!admits(defined, sum, length)) return Fate.Alive;
  store<i32>(pathAddress + 4 * depth, item.number);
  return offer(length, defined + undefinedRows, defined, sum, levelAt(depth).bits, item.bits)
    ? Fate.Alive
    : Fate.Skipped;
}

/** Examines a list of items against the present subgroup, and returns where its list of survivors ends. */
function sift(list: usize, end: usize): usize {
  let survivorsEnd = levelAt(depth).survivors;
  examined += <f64>((end - list) >> 2);
  addWork(callCost * ((end - list) >> 2));
  for (; list < end; list += 4) {
    const item = load<Item>(list);
    const fate = item.parent.diedInVisit === visit ? Fate.Dead : examine(item);
    if (fate === Fate.Dead) item.diedInVisit = visit;
    store<Item>(survivorsEnd, item);
    if (fate === Fate.Alive) survivorsEnd += 4;
  }
  return survivorsEnd;
}

function descend(list: usize, end: usize, isShared: bool): bool {
  const ownDepth = depth;
  const survivors = levelAt(ownDepth).survivors;
  const survivorsEnd = sift(list, end);
  if (work > nextPause) {
    nextPause = work + workBetweenPauses;
    if (!pause(fraction)) return false;
  }
  let later = survivors;
  let claimed = -1;
  for (let next = survivors; next < survivorsEnd; next += 4) {
    const item = load<Item>(next);
    while (later < survivorsEnd && load<Item>(later).number < item.familyEnd) later += 4;
    if (later === survivorsEnd) break;
    if (ownDepth + 1 >= maxLength) {
      nextLevel += <f64>((survivorsEnd - later) >> 2);
      continue;
    }
    if (isShared) {
      // By item, not by place in the list: threads may differ in which items survive.
      while (claimed < item.number) claimed = claimBranch();
      if (claimed > item.number) continue;
    }
    if (ownDepth === 0) fraction = <f64>(next - survivors) / <f64>(survivorsEnd - survivors);
    enter(ownDepth + 1, item.number);
    if (!descend(later, survivorsEnd, false)) return false;
  }
  return true;
}

/** Lists the items of the families that the present subgroup does not use, where its survivors will go. */
function listFreeItems(): usize {
  let end = levelAt(depth).survivors;
  for (let number = 0; number < itemCount; number++) {
    let isFree = true;
    for (let above = 1; above <= depth; above++)
      if (levelAt(above).item.familyEnd === itemAt(number).familyEnd) isFree = false;
    store<Item>(end, itemAt(number));
    if (isFree) end += 4;
  }
  return end;
}

/** Walks the refinements of the present subgroup, up to this many conditions in all. Returns whether it finished. */
export function walk(length: i32, isShared: bool): bool {
  maxLength = length;
  return descend(levelAt(depth).survivors, listFreeItems(), isShared);
}
