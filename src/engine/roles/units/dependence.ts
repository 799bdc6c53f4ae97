import { greatest, median, range, sum } from 'd3-array';
import type { Unit } from '../../table/design';
import { commonVariance, varianceLevels, type Level } from '../../table/variance-levels';
import { meanOf, weightedTally } from '../../table/tally';

/** What a model got wrong on each row, in one sense, and the rows to look at. */
export interface Signal {
  readonly values: Float64Array;
  readonly rows: Uint32Array;
}

/** A cause in a few units is no dependence, so a unit's squared deviation counts up to this many variances. */
const mostSquare = 4;
/** The mean and the standard deviation of a normal deviation's square under that cap. */
const [usualSquare, squareSpread] = [0.92, 1.13];
/** Dependence that adds less than this to a variance changes no verdict. */
const leastExcess = 1.1;

/** By how many standard errors a level's groups differ more than `variance` allows. */
function excessOf({ counts, details, groups, freedom }: Level, variance: number, centre = 0): number {
  const scale = groups / freedom / variance;
  const squares = details.reduce(
    (total, detail, group) => total + Math.min(mostSquare, counts[group] * (detail - centre) ** 2 * scale),
    0,
  );
  return ((squares / groups - leastExcess * usualSquare) * Math.sqrt(freedom)) / squareSpread || 0;
}

/** The t of the products of each unit's pairs of rows, which sees units too small to have a normal mean. */
function pairAgreement({ values, rows }: Signal, { cells }: Unit, { counts, details }: Level): number {
  const mean = meanOf(weightedTally(values, rows)) ?? 0;
  const products = details.map((detail, cell) => (counts[cell] * detail) ** 2);
  for (let index = 0; index < rows.length; index++)
    products[cells[rows[index]]] -= (values[rows[index]] - mean) ** 2 || 0;
  const sumOf = (power: number): number => products.reduce((total, product) => total + product ** power, 0);
  return sumOf(1) / Math.sqrt(sumOf(2)) || 0;
}

/** The standard errors between a clump of units and the next unit, and the most units of which a clump is looked for. */
const [clumpGap, mostForClump] = [3, 30];

/** Whether some of a few units lie apart on one side, and the others are alike. */
function isOneClump({ counts, details, groups }: Level, noise: number): boolean {
  if (groups > mostForClump) return false;
  const units = [...counts.keys()]
    .filter((cell) => counts[cell] > 0)
    .sort((left, right) => details[left] - details[right]);
  const gapAt = (at: number): number =>
    (details[units[at]] - details[units[at - 1]]) /
    Math.sqrt(noise / counts[units[at]] + noise / counts[units[at - 1]]);
  const cut = greatest(range(1, groups), gapAt) ?? 0;
  const others = 2 * cut >= groups ? units.slice(0, cut) : units.slice(cut);
  const centre = sum(others, (cell) => counts[cell] * details[cell]) / sum(others, (cell) => counts[cell]);
  const squares = sum(others, (cell) => counts[cell] * (details[cell] - centre) ** 2) / noise;
  return gapAt(cut) > clumpGap / Math.SQRT2 && squares < others.length + clumpGap * Math.sqrt(2 * others.length);
}

/** By how many standard errors the rows of a unit are alike, in many of the units. With `mayBeCause`, a few bad ones can be named. */
export function dependenceIn(signal: Signal, unit: Unit, mayBeCause = false): number {
  const measured = varianceLevels(signal.values, signal.rows, unit);
  const [level] = measured.levels;
  if (!(level.variance > leastExcess * measured.noise)) return 0;
  if (mayBeCause && isOneClump(level, commonVariance(measured))) return 0;
  // A cause moves the mean away from all other units, but not the median.
  const centres = [0, median(level.details.filter((_, cell) => level.counts[cell] > 0))];
  const spread = Math.min(...centres.map((centre) => excessOf(level, commonVariance(measured), centre)));
  // A cause in k units gives the pairs a t of up to the root of k, so that must be higher.
  return Math.max(spread, pairAgreement(signal, unit, level) - 1);
}

/**
 * By how many standard errors values lie further from the mean of their two neighbours than their `variances` allow.
 * A trend, a curve or a few steps give none.
 */
export function roughness(values: Float64Array, variances: Float64Array): number {
  const count = values.length - 2;
  let squares = 0;
  for (let at = 1; at <= count; at++) {
    const bend = 2 * values[at] - values[at - 1] - values[at + 1];
    squares += Math.min(mostSquare, bend ** 2 / (4 * variances[at] + variances[at - 1] + variances[at + 1]));
  }
  // Neighbouring bends share values, so two of them count as one.
  return ((squares / count - leastExcess * usualSquare) * Math.sqrt(count / 2)) / squareSpread || 0;
}

/** The roughness of the cells' means, in their order. */
export function jumpsIn({ values, rows }: Signal, unit: Unit): number {
  const measured = varianceLevels(values, rows, unit);
  const [{ counts, means }] = measured.levels;
  const variances = counts.filter((count) => count > 0).map((count) => commonVariance(measured) / count);
  return roughness(
    means.filter((_, cell) => counts[cell] > 0),
    variances,
  );
}

/** A series is cut into at least so many blocks, and dependence is believed only where there are more. */
const [leastBlocks, leastTelling] = [12, 24];
/** Standard errors by which longer blocks must differ more, for the dependence to reach further. */
const reachesFurther = 1.5;

/**
 * By how many standard errors rows that are close in time are alike, and the depth of the blocks at which that has faded.
 * Each block is set against its neighbour, so a lasting change counts only where it happens.
 */
export function dependenceInTime(
  { values, rows }: Signal,
  line: Unit,
): { excess: number } & Pick<Unit, 'depth' | 'reach'> {
  const deepest = Math.max(0, Math.floor(Math.log2(line.cellCount / leastBlocks)));
  const measured = varianceLevels(values, rows, line, deepest + 1);
  const levels = measured.levels.slice(0, -1);
  // Dependence shows from some level upwards, so the evidence of those levels is added up.
  const evidence = levels.map((level) => excessOf(level, commonVariance(measured)) * Math.sqrt(level.freedom));
  const pooled = levels.map(({ groups }, from) =>
    groups < leastTelling
      ? 0
      : sum(evidence.slice(from)) / Math.sqrt(sum(levels.slice(from), ({ freedom }) => freedom)),
  );
  const excess = Math.max(...pooled, ...evidence.slice(0, 1).map((own) => own / Math.sqrt(levels[0].freedom) || 0));
  const settled = levels.findIndex(({ variance }, depth) =>
    levels.slice(depth + 1).every((longer) => excessOf(longer, variance) < reachesFurther),
  );
  // Blocks of up to four times that length may still be a little alike.
  return { excess, depth: settled, reach: Math.min(deepest, settled && settled + 2) };
}
