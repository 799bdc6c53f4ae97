import { UserError } from '../../../model/user-error';
import { kernelBytes } from './compiled';

/** See `assembly/bits.ts`. */
interface Kernel {
  countBoth(left: number, right: number, size: number): number;
  weighBoth(left: number, right: number, size: number, weights: number): number;
  sumBoth(left: number, right: number, size: number, values: number): number;
  hashBoth(left: number, right: number, size: number): number;
  intersect(left: number, right: number, size: number, target: number): void;
  unite(target: number, source: number, size: number): void;
}

const pageSize = 65_536;
/** Addresses must fit a signed 32-bit integer. */
const mostBytes = 2 ** 31 - pageSize;

// Shared memory only so that growing it leaves existing views attached.
const memory = new WebAssembly.Memory({ initial: 1, maximum: 65_536, shared: true });
const instance = new WebAssembly.Instance(new WebAssembly.Module(kernelBytes), { env: { memory } });

export const { countBoth, weighBoth, sumBoth, hashBoth, intersect, unite } = instance.exports as unknown as Kernel;

/** The count of the last `weighBoth`, and the sum of squares of the last `sumBoth`. */
export const lastCount = new Int32Array(memory.buffer, 0, 1);
export const lastSquares = new Float64Array(memory.buffer, 8, 1);
export const firstFreeAddress = 64;

/** The kernel's memory, at least this long. A thread has one, so each claim ends the previous one. */
export function claimMemory(bytes: number): ArrayBufferLike {
  if (bytes > mostBytes) {
    throw new UserError(
      'The table has too many rows times conditions to search: over 2 GB of bits. ' +
        'Name fewer features with --columns, raise --support, or audit a random sample of the rows.',
    );
  }
  const missingPages = Math.ceil((bytes - memory.buffer.byteLength) / pageSize);
  if (missingPages > 0) memory.grow(missingPages);
  return memory.buffer;
}
