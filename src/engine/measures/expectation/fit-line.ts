import { memoised } from '../../table/statistics';
import { meanOf, varianceOf } from '../../table/tally';
import { sampledReach } from '../../table/reach';
import { pairOutcomes } from '../row-outcomes';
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
const negligibleGain = 0.02;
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

/** By row, its link within bounds. A wild prediction would otherwise hold the slope on its own. */
const leversOf = memoised(({ links, bands, distribution }: Forecast): Float64Array => {
  if (distribution !== normal || bands.cuts.length < 2) return links;
  const [first, last] = [bands.cuts[0], bands.cuts[bands.cuts.length - 1]];
  const [least, most] = [2 * first - last, 2 * last - first];
  return pairOutcomes(links, links, (link) => Math.max(least, Math.min(most, link)));
});

/** A move of each row's link by `shift + slope * (lever - centre)`. */
export interface Line {
  readonly shift: number;
  readonly slope: number;
  readonly centre: number;
}

/** The log-likelihood's curvature (`weight`) and gradient (`pull`), plain and times the powers of the lever. */
function sumsAt(start: Expectation, rows: Uint32Array, cap: number, { shift, slope, centre }: Line): number[] {
  const { forecast, links, means, dispersions } = start;
  const { observed, distribution } = forecast;
  const [levers, codes, weights] = [leversOf(forecast), forecast.spreads.codes, forecast.design.weights];
  const isUnmoved = shift === 0 && slope === 0;
  let weight = 0, weightX = 0, weightXX = 0, pull = 0, pullX = 0; // prettier-ignore
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const x = levers[row] - centre;
    const mean = isUnmoved ? means[row] : distribution.mean(links[row] + shift + slope * x);
    const share = (weights ? weights[row] : 1) / dispersions[codes[row]];
    const own = distribution.variance(mean) * share;
    const gap = observed[row] - mean;
    const residual = (gap > cap ? cap : gap < -cap ? -cap : gap) * share;
    weight += own;
    weightX += own * x;
    weightXX += own * x * x;
    pull += residual;
    pullX += residual * x;
  }
  return [weight, weightX, weightXX, pull, pullX];
}

function centreAndWidthOf(forecast: Forecast, rows: Uint32Array): [number, number] {
  const [levers, weights] = [leversOf(forecast), forecast.design.weights];
  // From one of the values, so that a large common part does not cancel their digits.
  const origin = levers[rows[0]] ?? 0;
  let defined = 0, sum = 0, squares = 0; // prettier-ignore
  for (let index = 0; index < rows.length; index++) {
    const x = levers[rows[index]] - origin;
    const weight = weights ? weights[rows[index]] : 1;
    defined += weight;
    sum += weight * x;
    squares += weight * x * x;
  }
  const tally = { rows: rows.length, defined, sum, squares };
  return [origin + (meanOf(tally) ?? 0), Math.sqrt(varianceOf(tally))];
}

/**
 * The shift and the slope on the link that fit these rows best. It is Newton's method with
 * a longest step, which halves whenever a step has gone too far.
 */
export function fitLine(start: Expectation, rows: Uint32Array, hasSlope = true): Line {
  const { forecast } = start;
  const cap = residualCap(start, rows);
  const [centre, width] = centreAndWidthOf(forecast, rows);
  let [line, longest] = [{ shift: 0, slope: 0, centre }, forecast.distribution.longestStep];
  for (let step = 0, last = [0, 0]; step < mostSteps; step++) {
    const [weight, weightX, weightXX, pull, pullX] = sumsAt(start, rows, cap, line);
    const spread = weightXX - weightX ** 2 / weight;
    const turn =
      hasSlope && width > 1e-9 * Math.abs(centre) && spread > 1e-9 * weightXX
        ? (pullX - (pull * weightX) / weight) / spread
        : 0;
    const move = (pull - turn * weightX) / weight;
    const gain = (move * pull + turn * pullX) / 2;
    if (!Number.isFinite(gain)) break;
    if (last[0] * pull + last[1] * pullX < 0) longest /= 2;
    const length = Math.abs(move) + Math.abs(turn) * width;
    const share = Math.min(1, longest / length);
    last = [share * move, share * turn];
    line = { shift: line.shift + last[0], slope: line.slope + last[1], centre };
    // With no cap the curvature changes slowly, and the next step would gain about `length` squared times as much.
    if (gain < leastGain || (cap === Infinity && share === 1 && gain * length ** 2 < negligibleGain)) break;
  }
  return line;
}

/** Each row's link after the move. */
export function movedBy({ forecast, links }: Expectation, { shift, slope, centre }: Line): (row: number) => number {
  const levers = leversOf(forecast);
  return (row) => links[row] + shift + slope * (levers[row] - centre);
}
