import type { Unit } from './design';
import { medianOf } from './statistics';
import { tallyOf, varianceOf, weightedTally } from './tally';

/** One level of a nested analysis of variance. Its arrays are by group. */
export interface Level {
  readonly counts: Float64Array;
  readonly means: Float64Array;
  /** Each group's mean less that of the group above it. */
  readonly details: Float64Array;
  readonly groups: number;
  readonly freedom: number;
  /** The mean square of the details. On independent rows it is the same at every level. */
  readonly variance: number;
}

export interface VarianceLevels {
  /** The cells, then blocks of 2, 4, 8 and so on, up to some depth. */
  readonly levels: readonly Level[];
  /** The variance between rows that are as close as rows get. */
  readonly noise: number;

  readonly total: number;
}

/** A variance on fewer degrees of freedom is no guide to the noise. */
const leastFreedom = 20;

const paired = (values: Float64Array): Float64Array =>
  new Float64Array((values.length + 1) >> 1).map((_, group) => values[2 * group] + (values[2 * group + 1] ?? 0));

const countFilled = (counts: Float64Array): number => counts.reduce((filled, count) => filled + +(count > 0), 0);

/** Of the values that are defined on `rows`. It costs two passes over those. */
export function varianceLevels(
  values: Float64Array,
  rows: Uint32Array,
  { cells, cellCount, reach }: Unit,
  depth = reach,
): VarianceLevels {
  let [counts, sums]: Float64Array[] = [new Float64Array(cellCount), new Float64Array(cellCount)];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (Number.isNaN(values[row])) continue;
    counts[cells[row]]++;
    sums[cells[row]] += values[row];
  }
  const all = weightedTally(values, rows);
  const levels: Level[] = [];
  for (let level = 0; level <= depth; level++) {
    const [outerCounts, outerSums] = [paired(counts), paired(sums)];
    const means = sums.map((sum, group) => sum / counts[group] || 0);
    const outerMean = (group: number): number =>
      level < depth ? outerSums[group >> 1] / outerCounts[group >> 1] : all.sum / all.defined;
    const details = means.map((mean, group) => counts[group] && mean - outerMean(group));
    const groups = countFilled(counts);
    const freedom = groups - (level < depth ? countFilled(outerCounts) : 1);
    const squares = details.reduce((total, detail, group) => total + counts[group] * detail ** 2, 0);
    levels.push({ counts, means, details, groups, freedom, variance: squares / freedom || 0 });
    [counts, sums] = [outerCounts, outerSums];
  }

  const total = varianceOf(all);
  const between = levels.reduce((squares, { variance, freedom }) => squares + variance * freedom, 0);
  const freedom = all.defined - levels[0].groups;
  const within = { freedom, variance: Math.max(0, total * all.defined - between) / freedom };
  const finest = [within, ...levels].find((each) => each.freedom >= leastFreedom) ?? { freedom, variance: total };
  return { levels, noise: finest.variance, total };
}

/** Copies of a row have no noise at all, so the levels are then scaled to this share of the whole variance. */
const leastNoiseShare = 0.05;

export const commonVariance = ({ noise, total }: VarianceLevels): number => Math.max(noise, leastNoiseShare * total);

/** A block that lies this many times as far from the median as the usual one does is a break in a series, and no noise. */
const breakDistance = 7;

function varianceWithoutBreaks({ counts, details, variance }: Level): number {
  const filled = details.map((detail, group) => (counts[group] > 0 ? detail : NaN));
  const centre = medianOf(filled);
  const distances = filled.map((detail, group) => Math.abs(detail - centre) * Math.sqrt(counts[group]));
  const usual = medianOf(distances);
  const [all, kept] = [distances, distances.filter((distance) => distance <= breakDistance * usual)].map(tallyOf);
  if (usual === 0 || kept.defined === all.defined) return variance;
  const squares = details.reduce((total, detail, group) => total + counts[group] * detail ** 2, 0);
  return variance * Math.min(1, (kept.squares * all.defined) / kept.defined / squares);
}

/**
 * Shrinks each level to the variance of the noise, as a random-effects model does, which leaves rows that are nearly
 * uncorrelated. What differs between the rows of one unit is kept whole.
 */
export function whitened(
  values: Float64Array,
  { cells, cellCount, isTime }: Unit,
  measured: VarianceLevels,
): Float64Array {
  const target = commonVariance(measured);
  const removed = new Float64Array(cellCount);
  let finer = measured.noise;
  measured.levels.forEach((own, level) => {
    const { counts, details, groups } = own;
    const variance = isTime ? varianceWithoutBreaks(own) : own.variance;
    const rows = counts.reduce((total, count) => total + count, 0);
    const usualCount = (rows - counts.reduce((total, count) => total + count ** 2, 0) / rows) / (groups - 1);
    const added = Math.max(0, variance - finer) / usualCount || 0;
    const shares = counts.map((count) => 1 - Math.sqrt(Math.min(1, target / (finer + count * added) || 1)));
    for (let cell = 0; cell < cellCount; cell++) removed[cell] += shares[cell >> level] * details[cell >> level];
    finer = Math.max(finer, variance);
  });
  const result = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) result[row] = values[row] - removed[cells[row]];
  return result;
}
