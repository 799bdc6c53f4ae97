import { meanOf, tallyOf, varianceOf } from '../../table/tally';
import { sampledReach } from '../../table/reach';
import { normal } from './distributions';
import type { Forecast } from './forecasts';

/** A forecast after some recalibration. Its arrays are by row. */
export interface Expectation {
  readonly forecast: Forecast;
  readonly links: Float64Array;
  readonly means: Float64Array;
  /** By band of spread: what the distribution's variance is multiplied by. */
  readonly dispersions: Float64Array;
}

const mostSteps = 40;
/** A fit ends with a step that gains less than this in log-likelihood. */
const leastGain = 0.5;
/** Residuals are capped at this many times their 99th centile, so that a few wild values move no fit. */
const capFactor = 5;

/** The rows whose truth is zero are left out: where they are nearly all, every other row would be capped. */
export function residualCap(
  { forecast: { observed, distribution }, means }: Omit<Expectation, 'dispersions'>,
  rows: Uint32Array,
): number {
  if (!distribution.dispersion) return Infinity;
  return capFactor * sampledReach(rows, (row) => observed[row] && observed[row] - means[row]);
}

/** A wild prediction would otherwise hold the slope on its own. */
function leverOf({ links, bands, distribution }: Forecast): (row: number) => number {
  if (distribution !== normal || bands.cuts.length < 2) return (row) => links[row];
  const [first, last] = [bands.cuts[0], bands.cuts[bands.cuts.length - 1]];
  const [least, most] = [2 * first - last, 2 * last - first];
  return (row) => Math.max(least, Math.min(most, links[row]));
}

/**
 * The shift and the slope on the link that fit these rows best, as each row's corrected link. It is Newton's method
 * with a longest step, which halves whenever a step has gone too far.
 */
export function fitLine(start: Expectation, rows: Uint32Array, hasSlope = true): (row: number) => number {
  const { forecast, links, dispersions } = start;
  const {
    observed,
    distribution,
    spreads: { codes },
    design: { weights },
  } = forecast;
  const [cap, lever] = [residualCap(start, rows), leverOf(forecast)];
  const levers = Float64Array.from(rows);
  for (let index = 0; index < rows.length; index++) levers[index] = lever(rows[index]);
  const centre = meanOf(tallyOf(levers)) ?? 0;
  for (let index = 0; index < rows.length; index++) levers[index] -= centre;
  const width = Math.sqrt(varianceOf(tallyOf(levers)));

  function sumsAt(shift: number, slope: number): number[] {
    let weight = 0, weightX = 0, weightXX = 0, pull = 0, pullX = 0; // prettier-ignore
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const x = levers[index];
      const mean = distribution.mean(links[row] + shift + slope * x);
      const share = (weights ? weights[row] : 1) / dispersions[codes[row]];
      const own = distribution.variance(mean) * share;
      const residual = Math.max(-cap, Math.min(cap, observed[row] - mean)) * share;
      weight += own;
      weightX += own * x;
      weightXX += own * x * x;
      pull += residual;
      pullX += residual * x;
    }
    return [weight, weightX, weightXX, pull, pullX];
  }

  let [shift, slope, longest] = [0, 0, distribution.longestStep];
  for (let step = 0, last = [0, 0]; step < mostSteps; step++) {
    const [weight, weightX, weightXX, pull, pullX] = sumsAt(shift, slope);
    const spread = weightXX - weightX ** 2 / weight;
    const turn =
      hasSlope && width > 1e-9 * Math.abs(centre) && spread > 1e-9 * weightXX
        ? (pullX - (pull * weightX) / weight) / spread
        : 0;
    const move = (pull - turn * weightX) / weight;
    const gain = (move * pull + turn * pullX) / 2;
    if (!Number.isFinite(gain)) break;
    if (last[0] * pull + last[1] * pullX < 0) longest /= 2;
    const share = Math.min(1, longest / (Math.abs(move) + Math.abs(turn) * width));
    last = [share * move, share * turn];
    [shift, slope] = [shift + last[0], slope + last[1]];
    if (gain < leastGain) break;
  }
  return (row) => links[row] + shift + slope * (lever(row) - centre);
}
