import { range } from 'd3-array';
import type { RowSet } from '../../table/row-set';
import { missingCode } from '../../table/table';
import { tallyOf, weightedTally } from '../../table/tally';
import { pairOutcomes } from '../row-outcomes';
import { tallyBands } from './bands';
import { correctionOf, leastEvidence, overallEffectOf } from './correction';
import { judgedRows, withLinks } from './expectation';
import { residualCap, type Expectation } from './fit-line';

/** A band bends towards its own rows once they hold about this much variance. */
const bendPrior = 3;

/**
 * With each band moved to where its rows of `among` lie. A band with few such rows stays or, with `isCarriedOut`, moves
 * as its neighbour towards the middle does.
 */
export function bent(stiff: Expectation, among: RowSet, isCarriedOut: boolean): Expectation {
  const { forecast, links, means } = stiff;
  const { distribution, bands, observed, design } = forecast;
  const rows = among.and(judgedRows(forecast));
  const cap = residualCap(stiff, rows.indices());
  const residuals = pairOutcomes(observed, means, (truth, mean) => Math.max(-cap, Math.min(cap, truth - mean)));
  const [gaps, levels] = [residuals, means].map((values) => tallyBands(bands, values, rows, design.weights));
  const moves = new Float64Array(bands.count);
  const middle = bands.count >> 1;
  for (const band of [...range(middle, bands.count), ...range(middle - 1, missingCode, -1)]) {
    const { defined, sum } = levels[band];
    const [mean, carried] = [sum / defined, isCarriedOut ? moves[band + Math.sign(middle - band)] : 0];
    const start = distribution.mean(distribution.link(mean) + carried);
    const happened = sum + gaps[band].sum;
    const priorRows = bendPrior / Math.max(distribution.variance(start), distribution.variance(happened / defined));
    const moved = (happened + priorRows * start) / (defined + priorRows);
    moves[band] = distribution.link(moved) - distribution.link(mean) || carried;
  }
  return withLinks(forecast, (row) => links[row] + moves[bands.codes[row]], rows);
}

/** A departure must account for at least this share of what a bend does, and keep as much of its own evidence beside it. */
const ownShare = 0.5;

/** The log-likelihood that a bend gains on these rows, less what its bands would gain by chance. */
function gainOfBend(stiff: Expectation, among: RowSet): number {
  const {
    distribution,
    bands,
    spreads,
    design: { weights },
  } = stiff.forecast;
  const { means } = bent(stiff, among, true);
  const gains = means.map(
    (mean, row) => distribution.divergence(mean, stiff.means[row]) / stiff.dispersions[spreads.codes[row]],
  );
  const usualWeight = weights ? tallyOf(weights).squares / weights.length : 1;
  return (
    weightedTally(gains, among.indices(), weights).sum / usualWeight -
    (overallEffectOf(stiff.forecast) * bands.count) / 2
  );
}

/**
 * Whether some rows depart only as all rows with such predictions do. `joint` was fitted to them and to the `others`,
 * and `apart` to the others alone. Several conditions may merely spell out "the lowest scores", so their rows are also
 * set against the nearest predictions. One condition that does so is on the model's main input, and names the cause.
 */
export function sharesBend(
  joint: Expectation,
  apart: Expectation,
  rows: RowSet,
  others: RowSet,
  conditions: number,
): boolean {
  const { evidence } = correctionOf(apart, rows);
  if (evidence < leastEvidence || joint.forecast.bands.cuts.length === 0) return false;
  const gain = gainOfBend(joint, rows.or(others));
  if (gain < leastEvidence) return false;
  const gainOfLines = correctionOf(joint, rows).gain + correctionOf(joint, others).gain;
  // Most of a table is a subgroup of it only where that explains far more than a bend does.
  if (rows.size > others.size) return ownShare * gainOfLines < gain;
  if (gainOfLines < ownShare * gain) return true;
  const curved = { ...bent(apart, others, conditions > 1), dispersions: apart.dispersions };
  return correctionOf(curved, rows).evidence < ownShare * evidence;
}
