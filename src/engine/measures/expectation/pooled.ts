import { binomial } from './distributions';
import type { Expectation } from './fit-line';

/** Some rows of an expectation. */
export type Pool = readonly [expectation: Expectation, rows: Uint32Array];

/** Rows whose log-odds agree to one part in so many are pooled. That moves a fit by about a hundred-thousandth. */
const steps = 64;
const slotBits = 14;
const mostPools = 1 << (slotBits - 1);

/** By pool, four numbers: its rows, and the sums of their links, levers and events. Nothing where there are too many. */
function sumPools(
  { forecast: { links: levers, observed }, links }: Expectation,
  rows: Uint32Array,
): Float64Array | undefined {
  const [keys, starts] = [new Int32Array(1 << slotBits), new Int32Array(1 << slotBits)];
  const sums = new Float64Array(4 * (mostPools + 1));
  let end = 4;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const key = (Math.floor(steps * levers[row]) << 16) + Math.floor(steps * links[row]);
    let slot = Math.imul(key, 0x9e3779b1) >>> (32 - slotBits);
    while (starts[slot] !== 0 && keys[slot] !== (key | 0)) slot = (slot + 1) & (starts.length - 1);
    if (starts[slot] === 0) {
      if (end === sums.length) return undefined;
      keys[slot] = key;
      starts[slot] = end;
      end += 4;
    }
    const start = starts[slot];
    sums[start]++;
    sums[start + 1] += links[row];
    sums[start + 2] += levers[row];
    sums[start + 3] += observed[row];
  }
  return sums.subarray(4, end);
}

/**
 * Many yes/no rows as few, each weighted by the number that it stands for, so that a fit takes an exponential for each
 * pool and not for each row. Any other rows stay as they are.
 */
export function pooled(expectation: Expectation, rows: Uint32Array): Pool {
  const { forecast } = expectation;
  const isPoolable = forecast.distribution === binomial && !forecast.design.weights && rows.length > mostPools / 2;
  const sums = isPoolable && sumPools(expectation, rows);
  if (!sums) return [expectation, rows];
  const count = sums.length / 4;
  const [weights, links, levers, observed, means] = [0, 1, 2, 3, 4].map(() => new Float64Array(count));
  const pools = new Uint32Array(count);
  for (let pool = 0; pool < count; pool++) {
    pools[pool] = pool;
    weights[pool] = sums[4 * pool];
    links[pool] = sums[4 * pool + 1] / weights[pool];
    levers[pool] = sums[4 * pool + 2] / weights[pool];
    observed[pool] = sums[4 * pool + 3] / weights[pool];
    means[pool] = binomial.mean(links[pool]);
  }
  const spreads = { ...forecast.spreads, codes: new Uint8Array(count) };
  const design = { ...forecast.design, weights };
  return [{ ...expectation, links, means, forecast: { ...forecast, links: levers, observed, spreads, design } }, pools];
}
