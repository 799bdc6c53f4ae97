import { mean } from 'd3-array';
import { mostChange, rounded } from '../../model/project';
import { pairOutcomes } from '../measures/row-outcomes';
import type { Feature } from '../roles/dataset';
import type { Study } from '../search/study';
import type { RowSet } from '../table/row-set';
import { meanOf, tallyOf, varianceOf } from '../table/tally';

// A sketch is some sums of the rows' errors, each with signs that the rows' features decide. Order does not change it, and
// the square of its distance from another measures the share of the errors that differ.

const sketchLength = 8;
/** In standard deviations, so that no one row decides. */
const mostDistance = 3;

const mixed = (hash: number, part: number): number => {
  const spread = Math.imul(hash ^ part, 0x9e3779b1);
  return spread ^ (spread >>> 15);
};

function mixInto(hashes: Int32Array, feature: Feature): void {
  if (feature.kind === 'category') {
    const parts = Int32Array.from(feature.levels, (level) =>
      [...level].reduce((hash, letter) => mixed(hash, letter.charCodeAt(0)), 1),
    );
    for (let row = 0; row < hashes.length; row++) hashes[row] = mixed(hashes[row], parts[feature.codes[row]]);
    return;
  }
  const parts = new Int32Array(new Float32Array(feature.values).buffer);
  for (let row = 0; row < hashes.length; row++) hashes[row] = mixed(hashes[row], parts[row]);
}

export function sketchOf({ dataset, measure, settings }: Study): number[] {
  const hashes = new Int32Array(dataset.table.rowCount);
  for (const { feature } of settings.axes) mixInto(hashes, feature);
  const residuals = measure
    .forecasts()
    .slice(0, 1)
    .map(({ observed, predicted }) => pairOutcomes(observed, predicted, (truth, said) => truth - said));
  const sums = new Float64Array(sketchLength);
  [measure.statistic.proxy, ...residuals].forEach((errors, kind, all) => {
    const tally = tallyOf(errors);
    const [centre, spread] = [meanOf(tally) ?? 0, Math.sqrt(varianceOf(tally))];
    const share = 1 / (hashes.length * Math.sqrt(all.length));
    for (let row = 0; row < hashes.length; row++) {
      const error = share * Math.max(-mostDistance, Math.min(mostDistance, (errors[row] - centre) / spread || 0));
      const signs = mixed(hashes[row], kind + 1) >>> 8;
      for (let at = 0; at < sketchLength; at++) sums[at] += (((signs >>> at) & 1) * 2 - 1) * error;
    }
  });
  return Array.from(sums, (sum) => Number(sum.toPrecision(5)));
}

/** One gap alone stays the same by chance too often. */
const leastGaps = 2;

/**
 * The gaps that dismissals saved are a coarser sketch: in standard errors, they move as its sums do. Whether they show
 * that a few rows have changed, and no more.
 */
export function haveShiftedSlightly(
  { measure }: Study,
  saved: readonly { rows: RowSet; divergence?: number }[],
): boolean {
  const gaps = saved.flatMap(({ rows, divergence }) => {
    const { divergence: now, t } = measure.figures(rows);
    if (!divergence || !now || !t) return [];
    return { before: divergence, change: (((rounded(now) - rounded(divergence)) * t) / now) ** 2 };
  });
  // Figures of under three digits were typed as a rough allowance, and differ though no row has changed.
  const rough = gaps.filter(({ before }) => Number(before.toPrecision(2)) === before);
  if (gaps.length < leastGaps || 2 * rough.length > gaps.length) return false;
  const change = mean(gaps, (gap) => gap.change) ?? 0;
  return change > 0 && change <= mostChange;
}
