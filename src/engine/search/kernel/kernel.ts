import { UserError } from '../../../model/message';
import type { Codes } from '../../table/table';
import { kernelBytes } from './compiled';

/** See the files in `assembly`. A flag that comes back is 0 or 1. */
interface Kernel {
  countBoth(left: number, right: number, size: number): number;
  weighBoth(left: number, right: number, size: number, weights: number): number;
  sumBoth(left: number, right: number, size: number, values: number): number;
  hashBoth(left: number, right: number, size: number): number;
  intersect(left: number, right: number, size: number, target: number): void;
  unite(target: number, source: number, size: number): void;
  clear(target: number, size: number): void;

  addToCells(
    cells: number,
    codes: number,
    shift: number,
    rows: number,
    size: number,
    rowStep: number,
    definedStep: number,
    outcomes: number,
  ): void;
  runTotals(cells: number, count: number, target: number): void;
  setBits(bitsetOfCode: number, codes: number, shift: number, rows: number, slots: number, count: number): void;

  workspaceSize(items: number, depths: number): number;
  setSpace(workspace: number, items: number, depths: number, itemBits: number, stride: number): void;
  linkItem(item: number, parent: number, previousSibling: number, closesParent: number, familyEnd: number): void;
  setGoal(leastRows: number, leastDefined: number, wantsRedundant: boolean): void;
  setPivot(pivot: number, ceilings: number, defined: number, slack: number): void;
  addSegment(start: number, size: number, ceiling: number, isFlat: boolean): void;
  mayHoldWinner(excess: number, least: number, length: number): number;
  enter(depth: number, item: number): void;
  walk(maxLength: number, isShared: boolean): number;
  resetCounts(): void;
  work: { value: bigint };
  examined: { value: number };
  nextLevel: { value: number };
}

/** See `assembly/host.ts`. */
export interface KernelHost {
  fitBar(length: number, from: number, to: number, address: number): void;
  offer(length: number, rows: number, defined: number, upperSum: number, left: number, right: number): boolean;
  pause(fraction: number): boolean;
  claimBranch(): number;
}

const pageSize = 65_536;
/** Addresses must fit a signed 32-bit integer. */
const mostBytes = 2 ** 31 - pageSize;

let current: KernelHost;
const host = {
  fitBar: (length, from, to, address) => current.fitBar(length, from, to, address),
  offer: (length, rows, defined, upperSum, left, right) => current.offer(length, rows, defined, upperSum, left, right),
  pause: (fraction) => current.pause(fraction),
  claimBranch: () => current.claimBranch(),
} satisfies KernelHost;

// Shared, so that growing it leaves existing views attached and other threads can copy the bitsets.
const memory = new WebAssembly.Memory({ initial: 1, maximum: Math.ceil(mostBytes / pageSize), shared: true });
const instance = new WebAssembly.Instance(new WebAssembly.Module(kernelBytes), { env: { memory }, host });

export const kernel = instance.exports as unknown as Kernel;
export const { countBoth, weighBoth, sumBoth, hashBoth, intersect, unite, clear } = kernel;

/** The sum of squares of the last `sumBoth`. */
export const lastSquares = new Float64Array(memory.buffer, 8, 1);
export const firstFreeAddress = 64;

/** A thread has one kernel, so it runs one walk at a time. */
export function setHost(next: KernelHost): void {
  current = next;
}

let lastOwner: object | undefined;

/** The kernel's memory, at least this long. A thread has one, so each claim ends the previous one. */
export function claimMemory(bytes: number, owner?: object): ArrayBufferLike {
  if (bytes > mostBytes) throw new UserError('tooManyBits', [], 'columns');
  const missingPages = Math.ceil((bytes - memory.buffer.byteLength) / pageSize);
  if (missingPages > 0) memory.grow(missingPages);
  lastOwner = owner;
  return memory.buffer;
}

/** Whether the last claim was made in this name, so that what was written then is still there. */
export const isClaimedBy = (owner: object): boolean => owner === lastOwner;

/** What `copyIn` needs for so many bytes: whole words, with room to read a word at any of them. */
export const roomFor = (bytes: number): number => 8 * Math.ceil(bytes / 8) + 8;

/** Into claimed memory. The last word is filled up with zeros. */
export function copyIn(address: number, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
  const target = new Uint8Array(memory.buffer, address, roomFor(byteLength));
  target.set(new Uint8Array(buffer, byteOffset, byteLength));
  target.fill(0, byteLength);
}

/** Copies a column's codes in, and gives their width as the kernel takes it. */
export function copyCodesIn(address: number, codes: Codes): number {
  copyIn(address, codes);
  return Math.log2(codes.BYTES_PER_ELEMENT);
}
