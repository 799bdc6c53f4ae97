// What a walk is about, and where its tables lie. The host sets it in the order of this file.

export const mostSegments = 8;
/** A piece of the bar covers a quarter of an octave of sizes. The last one is for all rows. */
export const piecesPerLength = 128;

@unmanaged
export class Segment {
  /** In bytes, within a bitset. */
  start: usize;
  size: usize;
  ceiling: f64;
  isFlat: bool;
}

/** What an item shares with the present subgroup in one segment. The sum is an upper bound unless the space is exact. */
@unmanaged
export class Entry {
  sum: f64;
  count: i32;
  /** The visit in which it was counted. */
  visit: u32;
}

/** Each is followed by an `Entry` for every segment. */
@unmanaged
export class Item {
  number: i32;
  bits: usize;
  parent: Item;
  /** `everyRow` where there is none. */
  previousSibling: Item;
  closesParent: bool;
  familyEnd: i32;
  diedInVisit: u32;
}

/** One for each depth of the walk. */
@unmanaged
export class Level {
  /** The subgroup's last item, and its rows. */
  item: Item;
  bits: usize;
  /** A bit for each segment of `bits` that is up to date. */
  readySegments: u32;
  /** The address of a list of items. */
  survivors: usize;
}

@unmanaged
export class Piece {
  slope: f64;
  intercept: f64;
  /** The piece is stale unless this is the bar's present version. */
  version: u32;
}

/** Bytes set aside for each of the records above. */
const slot = 32;
const itemSize = slot + mostSegments * 16;
let segments: usize, levels: usize, pieces: usize, items: usize;

export let itemCount: i32, definedRows: i32, definedSegments: i32;
export let ceilingsAddress: usize, pathAddress: usize;
export let highest: f64, pivot: f64, slack: f64;
export let leastRows: i32, leastDefined: i32, wantsRedundant: bool;
export let barVersion: u32 = 1;
/** Stands for all rows, and is the parent of the outermost items. */
export let everyRow = changetype<Item>(0);

export function segmentAt(index: i32): Segment {
  return changetype<Segment>(segments + index * slot);
}

export function levelAt(depth: i32): Level {
  return changetype<Level>(levels + depth * slot);
}

export function pieceAt(length: i32, index: i32): Piece {
  return changetype<Piece>(pieces + (length * piecesPerLength + index) * slot);
}

export function itemAt(number: i32): Item {
  return changetype<Item>(items + number * itemSize);
}

export function entryOf(item: Item, segment: i32): Entry {
  return changetype<Entry>(changetype<usize>(item) + slot + segment * 16);
}

function tablesSize(count: i32, depths: i32): usize {
  return slot * (mostSegments + depths * (2 + piecesPerLength)) + (count + 1) * itemSize;
}

export function workspaceSize(count: i32, depths: i32): usize {
  return tablesSize(count, depths) + depths * count * 4;
}

/** The workspace starts with the path: the numbers of a candidate's items. */
export function setSpace(workspace: usize, count: i32, depths: i32, itemBits: usize, stride: usize): void {
  memory.fill(workspace, 0, tablesSize(count, depths));
  pathAddress = workspace;
  segments = workspace + depths * slot;
  levels = segments + mostSegments * slot;
  pieces = levels + depths * slot;
  items = pieces + depths * piecesPerLength * slot;
  itemCount = count;
  everyRow = itemAt(count);
  definedSegments = -1;
  for (let number = 0; number <= count; number++) {
    itemAt(number).number = number;
    itemAt(number).bits = itemBits + number * stride;
  }
  for (let depth = 0; depth < depths; depth++) {
    levelAt(depth).bits = everyRow.bits + depth * stride;
    levelAt(depth).survivors = workspace + tablesSize(count, depths) + depth * count * 4;
  }
}

export function linkItem(number: i32, parent: i32, previousSibling: i32, closesParent: bool, familyEnd: i32): void {
  const item = itemAt(number);
  item.parent = itemAt(parent);
  item.previousSibling = previousSibling < 0 ? everyRow : itemAt(previousSibling);
  item.closesParent = closesParent;
  item.familyEnd = familyEnd;
}

/** Also for when the goal's bar has risen. A stale bar is still right; it only prunes less. */
export function setGoal(rows: i32, defined: i32, isRedundantWanted: bool): void {
  leastRows = rows;
  leastDefined = defined;
  wantsRedundant = isRedundantWanted;
  barVersion++;
}

export function setPivot(value: f64, ceilings: usize, defined: i32, roundingSlack: f64): void {
  pivot = value;
  ceilingsAddress = ceilings;
  highest = load<f64>(ceilings);
  definedRows = defined;
  slack = roundingSlack;
}

/** The head first, and the undefined outcomes last. */
export function addSegment(start: usize, size: usize, ceiling: f64, isFlat: bool): void {
  const segment = segmentAt(++definedSegments);
  segment.start = start;
  segment.size = size;
  segment.ceiling = ceiling;
  segment.isFlat = isFlat;
}
