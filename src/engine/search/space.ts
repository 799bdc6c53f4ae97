import type { Codes } from '../table/table';
import type { Tally } from '../table/tally';
import {
  claimMemory,
  clear,
  copyCodesIn,
  copyIn,
  countBoth,
  firstFreeAddress,
  intersect,
  kernel,
  lastSquares,
  roomFor,
  sumBoth,
  unite,
  weighBoth,
} from './kernel/kernel';
import { layOutRows, type RowLayout, type Sample } from './row-layout';

/** Nested conditions ("items") over one column's codes, numbered in preorder. */
export interface ItemTree {
  /** A subgroup has at most one item of a family. The trees of a family must be neighbours. */
  readonly family: string;
  /** By row of the table. */
  readonly codes: Codes;
  /** By code, the innermost item that holds it, or -1. */
  readonly itemOfCode: Int32Array;
  /** By item, the item that directly contains it, or -1. */
  readonly parents: readonly number[];
}

/** Items are numbered through all trees in order. The number after the last one stands for all rows. */
export interface ItemLinks {
  readonly count: number;
  readonly parent: Int32Array;
  /** The item before it under the same parent, or -1. */
  readonly previousSibling: Int32Array;
  /** 1 where an item and the siblings before it hold exactly their parent's rows. */
  readonly closesParent: Uint8Array;
  /** The first item of the next family. It also identifies the family. */
  readonly familyEnd: Int32Array;
}

/** One bitset for each item, in the kernel's memory. It is valid until this thread builds another, or a histogram. */
export interface SearchSpace extends Omit<RowLayout, 'slots'> {
  readonly items: ItemLinks;
  readonly all: Tally;
  /** In bytes; the bitset of an item is at `itemsAddress + item * stride`. */
  readonly stride: number;
  readonly itemsAddress: number;
  readonly ceilingsAddress: number;
  readonly valuesAddress: number;
  /** After the bitset of all rows, one for each further depth of a walk. Depth 1 needs none, so the first is spare. */
  readonly scratchAddress: number;
  readonly familyCount: number;
  readonly byteLength: number;
}

function linkItems(trees: readonly ItemTree[]): ItemLinks {
  const count = trees.reduce((total, tree) => total + tree.parents.length, 0);
  const [parent, previousSibling, familyEnd] = [0, 1, 2].map(() => new Int32Array(count));
  let [first, familyStart] = [0, 0];
  trees.forEach(({ family, parents }, index) => {
    const lastChild = new Map<number, number>();
    parents.forEach((localParent, item) => {
      parent[first + item] = localParent < 0 ? count : first + localParent;
      previousSibling[first + item] = lastChild.get(localParent) ?? -1;
      lastChild.set(localParent, first + item);
    });
    first += parents.length;
    if (trees[index + 1]?.family === family) return;
    familyEnd.fill(first, familyStart, first);
    familyStart = first;
  });
  return { count, parent, previousSibling, closesParent: new Uint8Array(count), familyEnd };
}

function fillBitsets(space: SearchSpace, trees: readonly ItemTree[], rows: Uint32Array, slots: Uint32Array): void {
  const { items, stride, itemsAddress, scratchAddress, byteLength: rowsAt } = space;
  const slotsAt = rowsAt + roomFor(rows.byteLength);
  const codesAt = slotsAt + roomFor(slots.byteLength);
  const addressOf = (item: number): number => itemsAddress + item * stride;
  const everyRow = new Int32Array(claimMemory(codesAt), addressOf(items.count), stride / 4);
  clear(itemsAddress, (items.count + 1) * stride);
  for (let index = 0; index < slots.length; index++) everyRow[slots[index] >>> 5] |= 1 << slots[index];
  copyIn(rowsAt, rows);
  copyIn(slotsAt, slots);

  let first = 0;
  for (const { codes, itemOfCode, parents } of trees) {
    if (parents.length === 0) continue;
    const bitsetsAt = codesAt + roomFor(codes.byteLength);
    const bitsetOfCode = new Int32Array(claimMemory(bitsetsAt + itemOfCode.byteLength), bitsetsAt, itemOfCode.length);
    // Rows in no item go to the spare bitset, which keeps a branch out of the loop.
    for (let code = 0; code < itemOfCode.length; code++)
      bitsetOfCode[code] = itemOfCode[code] < 0 ? scratchAddress : addressOf(first + itemOfCode[code]);
    kernel.setBits(bitsetsAt, codesAt, copyCodesIn(codesAt, codes), rowsAt, slotsAt, rows.length);
    first += parents.length;
  }
  for (let item = items.count - 1; item >= 0; item--) {
    if (items.parent[item] < items.count) unite(addressOf(items.parent[item]), addressOf(item), stride);
  }

  const sizeOf = (item: number): number => countBoth(addressOf(item), addressOf(item), stride);
  const sizes = Int32Array.from({ length: items.count + 1 }, (_, item) => sizeOf(item));
  const sizeWithSiblings = new Int32Array(items.count);
  for (let item = 0; item < items.count; item++) {
    const previous = items.previousSibling[item];
    sizeWithSiblings[item] = sizes[item] + (previous < 0 ? 0 : sizeWithSiblings[previous]);
    items.closesParent[item] = Number(sizeWithSiblings[item] === sizes[items.parent[item]]);
  }
}

/** Costs one pass over the sample for each tree. */
export function buildSpace(trees: readonly ItemTree[], sample: Sample): SearchSpace {
  const { slots, ...layout } = layOutRows(sample);
  const items = linkItems(trees);
  const familyCount = new Set(items.familyEnd).size;
  const stride = layout.words * 8;
  const ceilingsAddress = firstFreeAddress;
  const valuesAddress = ceilingsAddress + stride;
  const itemsAddress = valuesAddress + (layout.isExact ? 0 : stride * 64);
  const scratchAddress = itemsAddress + (items.count + 1) * stride;
  const byteLength = scratchAddress + (familyCount + 1) * stride;

  const numbers = new Float64Array(claimMemory(byteLength), 0, byteLength / 8);
  numbers.set(layout.ceilings, ceilingsAddress / 8);
  if (!layout.isExact)
    for (let index = 0; index < slots.length; index++) numbers[valuesAddress / 8 + slots[index]] = sample.values[index];

  const addresses = { stride, itemsAddress, ceilingsAddress, valuesAddress, scratchAddress, byteLength };
  const space = { ...layout, ...addresses, items, familyCount, all: { rows: 0, defined: 0, sum: 0, squares: 0 } };
  fillBitsets(space, trees, sample.rows, slots);
  return { ...space, all: tallyItems(space, []) };
}

/** The sum and the sum of squares of the outcomes of the rows in both bitsets. */
export function momentsOfBoth(space: SearchSpace, left: number, right: number): [sum: number, squares: number] {
  const { ceilings } = space;
  const size = ceilings.length * 8;
  if (!space.isExact) return [sumBoth(left, right, size, space.valuesAddress), lastSquares[0]];
  const sum = weighBoth(left, right, size, space.ceilingsAddress);
  const ones = countBoth(left, right, (ceilings.lastIndexOf(1) + 1) * 8);
  return [sum, 2 * ones - sum];
}

/** The sum of all rows, each at the ceiling of its word. */
export function upperSumOf(space: SearchSpace): number {
  const everyRow = bitsOf(space, []);
  return weighBoth(everyRow, everyRow, space.ceilings.length * 8, space.ceilingsAddress);
}

/** The address of the bitset of the rows that meet every item. With two items or more, the next call overwrites it. */
export function bitsOf(space: SearchSpace, items: readonly number[]): number {
  const { itemsAddress, stride, scratchAddress } = space;
  let bits = itemsAddress + (items[0] ?? space.items.count) * stride;
  for (let index = 1; index < items.length; index++) {
    intersect(bits, itemsAddress + items[index] * stride, stride, scratchAddress);
    bits = scratchAddress;
  }
  return bits;
}

/** For single subgroups; a walk is far cheaper for many. */
export function tallyItems(space: SearchSpace, items: readonly number[]): Tally {
  const bits = bitsOf(space, items);
  const [sum, squares] = momentsOfBoth(space, bits, bits);
  const [rows, defined] = [space.words, space.ceilings.length].map((words) => countBoth(bits, bits, 8 * words));
  return { rows, defined, sum, squares };
}
