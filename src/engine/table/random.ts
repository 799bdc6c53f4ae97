import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Uniform in [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first numbers of neighbouring seeds are alike.
  generator.jump();
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** Moves a uniform choice of `count` entries to the front, in random order. */
export function shuffleFront(values: Uint32Array | Float64Array, count: number, random: Random): void {
  for (let index = 0; index < count; index++) {
    const other = index + Math.floor(random() * (values.length - index));
    const value = values[other];
    values[other] = values[index];
    values[index] = value;
  }
}
