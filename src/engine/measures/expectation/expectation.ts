import { max, maxIndex, sum } from 'd3-array';
import { RowSet } from '../../table/row-set';
import { medianOf, memoised } from '../../table/statistics';
import type { Bands } from './bands';
import { fitLine, movedBy, residualCap, type Expectation } from './fit-line';
import type { Forecast } from './forecasts';
import { pooled } from './pooled';

/** What a row that is left out of a fit still counts for in the spread of its band, which may hold no other. */
const leftOutWeight = 0.02;
/** Of the middle band's. Rows that are predicted exactly would otherwise have no spread to be judged by. */
const leastDispersionShare = 4e-4;

/** The rows that have a truth and a forecast. */
export const judgedRows = memoised(({ observed }: Forecast) => RowSet.between(observed, -Infinity, Infinity));

/** A band's dispersion over that of any other: twice the spread. */
const mostLead = 4;

/**
 * Broken rows with a prediction of their own, such as 0, fill a band and would be excused by its spread. So only the band
 * furthest from zero, where errors grow with size, may be far wider than all others.
 */
function withoutLoneWidth(dispersions: Float64Array, { cuts }: Bands): Float64Array {
  const widest = maxIndex(dispersions);
  const furthest = Math.abs(cuts[0]) > Math.abs(cuts[cuts.length - 1]) ? 1 : dispersions.length - 1;
  const next = max(dispersions, (own, band) => (band === widest ? NaN : own)) ?? Infinity;
  return widest !== furthest && dispersions[widest] > mostLead * next ? dispersions.with(widest, next) : dispersions;
}

function dispersionsOf(start: Omit<Expectation, 'dispersions'>, rows: RowSet): Float64Array {
  const {
    forecast: {
      observed,
      distribution,
      spreads: { codes, count },
      design: { weights },
    },
    means,
  } = start;
  const { dispersion } = distribution;
  if (!dispersion) return new Float64Array(count).fill(1);
  const cap = residualCap(start, rows.indices());
  const sums = Array.from({ length: count }, () => ({ rows: 0, sizes: 0, squares: 0, variance: 0 }));
  for (let row = 0; row < observed.length; row++) {
    if (Number.isNaN(observed[row])) continue;
    const band = sums[codes[row]];
    const weight = (rows.has(row) ? 1 : leftOutWeight) * (weights ? weights[row] : 1);
    const size = Math.min(cap, Math.abs(observed[row] - means[row]));
    band.rows += weight;
    band.sizes += weight * size;
    band.squares += weight * size * size;
    band.variance += weight * distribution.variance(means[row]);
  }
  const dispersions = withoutLoneWidth(Float64Array.from(sums, dispersion), start.forecast.spreads);
  const least = leastDispersionShare * (medianOf(dispersions.filter((own) => own > 0)) || 1);
  return dispersions.map((own) => Math.max(least, own || 0));
}

export function withLinks(forecast: Forecast, linkOf: (row: number) => number, rows: RowSet): Expectation {
  const [links, means] = [new Float64Array(rows.rowCount), new Float64Array(rows.rowCount)];
  for (let row = 0; row < links.length; row++) means[row] = forecast.distribution.mean((links[row] = linkOf(row)));
  return { forecast, links, means, dispersions: dispersionsOf({ forecast, links, means }, rows) };
}

/** The model's own output, taken at its word. */
export const asPredicted = memoised((forecast: Forecast) =>
  withLinks(forecast, (row) => forecast.links[row], judgedRows(forecast)),
);

/** After one shift and one slope, fitted to `among`. It is stiff, since a curve would absorb a fault in a model's main input. */
export function recalibrated(start: Expectation, among: RowSet, hasSlope = true): Expectation {
  const rows = among.and(judgedRows(start.forecast));
  return withLinks(start.forecast, movedBy(start, fitLine(...pooled(start, rows.indices()), hasSlope)), rows);
}

/** After a shift alone, fitted to every row. */
export const levelled = memoised((forecast: Forecast): Expectation => {
  const { startLinks } = forecast;
  const start = startLinks
    ? withLinks(forecast, (row) => startLinks[row], judgedRows(forecast))
    : asPredicted(forecast);
  return recalibrated(start, judgedRows(forecast), false);
});

/** After a shift and a slope, fitted to every row. */
export const jointFit = memoised((forecast: Forecast) => recalibrated(levelled(forecast), judgedRows(forecast)));

/** The loss between the model's own output and an expectation, on some rows. */
export function distanceFromOutput({ forecast, means }: Expectation, among: RowSet): number {
  const output = asPredicted(forecast).means;
  return sum(among.indices(), (row) => forecast.distribution.divergence(means[row], output[row]));
}
