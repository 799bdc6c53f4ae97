import { greatest } from 'd3-array';
import { isShift, type Miscalibration, type Outturn } from '../../../model/fault';
import { designEffectOf } from '../../table/design';
import type { RowSet } from '../../table/row-set';
import { memoised } from '../../table/statistics';
import { meanOf, weightedTally } from '../../table/tally';
import { pairOutcomes } from '../row-outcomes';
import { asPredicted, jointFit, judgedRows } from './expectation';
import { fitLine, movedBy, residualCap, type Expectation } from './fit-line';
import type { Forecast } from './forecasts';
import { pooled } from './pooled';

/** What a shift and a slope of their own would do for some rows. */
export interface Correction {
  readonly expectation: Expectation;
  readonly rows: Uint32Array;
  /** The log-likelihood ratio at the expected spread, and at the spread that these rows have. */
  readonly gain: number;
  readonly evidence: number;
  /** The mean change: for a rare event or a count as a share of what was expected, for a number of its spread. */
  readonly size: number;
  /** The loss that it saves on these rows, which flatter it. */
  readonly saving: number;
  readonly shape: Miscalibration['shape'];
  /** The sum of the changes. */
  readonly net: number;
  linkOf(row: number): number;
}

/** Two parameters gain this by chance about once in a thousand times. */
export const leastEvidence = 7;
/** A correction is a shift where at least this share of it goes one way. */
const oneWayShare = 0.6;

export function correctionOf(expectation: Expectation, among: RowSet): Correction {
  const judged = among.and(judgedRows(expectation.forecast)).indices();
  const [start, rows] = pooled(expectation, judged);
  const { forecast, means, dispersions } = start;
  const {
    observed,
    distribution,
    spreads,
    design: { weights },
  } = forecast;
  const line = fitLine(start, rows);
  const [linkOf, cap] = [movedBy(start, line), residualCap(start, rows)];

  let gain = 0, saving = 0, squares = 0, variance = 0, net = 0, moved = 0, spread = 0, room = 0, tilt = 0, level = 0; // prettier-ignore
  let mass = 0, misfit = 0, weighedMisfit = 0; // prettier-ignore
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const mean = means[row];
    const corrected = distribution.mean(linkOf(row));
    const dispersion = dispersions[spreads.codes[row]];
    const weight = weights ? weights[row] : 1;
    const divergence = weight * distribution.divergence(corrected, mean);
    saving += divergence;
    gain += divergence / dispersion;
    squares += (weight * Math.min(cap, Math.abs(observed[row] - corrected)) ** 2) / dispersion;
    variance += weight * distribution.variance(corrected);
    net += weight * (corrected - mean);
    moved += weight * Math.abs(corrected - mean);
    spread += weight * Math.sqrt(dispersion * distribution.variance(mean));
    room += weight * distribution.room(mean);
    tilt += weight * (corrected - mean) * mean;
    level += weight * mean;
    mass += weight;
    const own = (weight * Math.min(cap, Math.abs(observed[row] - mean)) ** 2) / dispersion;
    misfit += own;
    weighedMisfit += weight * own;
  }
  // A weight is no evidence, so the gain is over the weight that the residuals have.
  if (expectation.forecast.design.weights) gain /= weighedMisfit / misfit || 1;
  const noisiness = distribution.dispersion ? Math.max(1, squares / variance) : 1;
  const isOneWay = Math.abs(net) >= oneWayShare * moved;
  return {
    expectation,
    rows: judged,
    net,
    linkOf: movedBy(expectation, line),
    gain,
    evidence: gain / noisiness || 0,
    size: moved / Math.min(room, spread * Math.sqrt(noisiness)) || 0,
    saving: distribution.lossScale * saving,
    shape: isOneWay ? (net > 0 ? 'low' : 'high') : tilt < (net * level) / mass ? 'extreme' : 'timid',
  };
}

/** `margin` is the effect floor less 1. */
export const isWorthMaking = ({ evidence, size }: Correction, margin: number): boolean =>
  evidence >= leastEvidence && size >= margin;

export function outturnOf({ predicted, observed, design }: Forecast, rows: Uint32Array): Outturn {
  const [said, happened] = [predicted, observed].map(
    (values) => meanOf(weightedTally(values, rows, design.weights)) ?? 0,
  );
  return { rows: rows.length, predicted: said, observed: happened };
}

export function miscalibrationOf({
  expectation: { forecast, links },
  rows,
  shape,
  linkOf,
}: Correction): Miscalibration {
  const { subject, distribution } = forecast;
  const miscalibration = { ...subject, shape, ...outturnOf(forecast, rows), loss: distribution.lossName };
  if (isShift(shape)) return miscalibration;
  // They part where the correction turns. At the median, each part could hold both its directions, and show neither.
  const halfOf = (isUpper: boolean): Outturn =>
    outturnOf(
      forecast,
      rows.filter((row) => linkOf(row) > links[row] === (isUpper === (shape === 'timid'))),
    );
  return { ...miscalibration, halves: [halfOf(false), halfOf(true)] };
}

export function lossOn({ forecast, means }: Expectation, rows: RowSet): number {
  const { observed, distribution, design } = forecast;
  const losses = pairOutcomes(observed, means, distribution.divergence);
  return distribution.lossScale * weightedTally(losses, rows.indices(), design.weights).sum;
}

export const wholeLossOf = memoised(
  (forecast: Forecast) => forecast.wholeLoss ?? lossOn(asPredicted(forecast), judgedRows(forecast)),
);

/** Of the forecast that gains most. */
export function bestCorrection(expectations: readonly Expectation[], rows: RowSet): Correction {
  const corrections = expectations
    .filter(({ forecast }) => !forecast.isOfLabels)
    .map((expectation) => correctionOf(expectation, rows));
  return greatest(corrections, ({ evidence }) => evidence) ?? corrections[0];
}

/** How many times the units overstate evidence that concerns all rows. */
export const overallEffectOf = memoised((forecast: Forecast): number => {
  const {
    observed,
    design: { units },
  } = forecast;
  if (units.length === 0) return 1;
  const residuals = pairOutcomes(observed, jointFit(forecast).means, (truth, mean) => truth - mean);
  return designEffectOf(residuals, judgedRows(forecast).indices(), { units });
});
