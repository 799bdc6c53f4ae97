import { max, mean, median, range } from 'd3-array';
import { unitCountOf, type Unit } from './design';
import { addOutcome, emptyTally, meanOf, varianceOf, type Tally } from './tally';

/** A unit, or one time, whose rows lie beyond a gap from those of all others. Units that merely differ leave no such gap. */
export interface BrokenUnit {
  readonly cell: number;
  readonly sign: 1 | -1;
}

/** How many times as far out as any sound one. A few people who do far worse than all others are still only people who differ. */
const leastGaps = { times: 3, others: 6 };
const mostShare = 0.25;
/**
 * Units whose mean lies so many of a row's deviations out are wrong on nearly every row. Several of those seldom leave a
 * gap by chance, however long the tail, so a smaller one will do, and they may be up to half of all.
 */
const gross = { deviations: 3, leastGap: 2, mostShare: 0.5 };
/** The mean of fewer rows is too coarse to leave a gap that means anything. */
const leastRows = 10;
/** However alike the sound units happen to be, chance puts one so many standard errors out. */
const chanceReach = 2.5;

function talliesOf(values: Float64Array, unit: Unit, depth: number): Tally[] {
  const tallies = Array.from({ length: unitCountOf({ ...unit, depth }) }, emptyTally);
  for (let row = 0; row < values.length; row++) addOutcome(tallies[unit.cells[row] >> depth], values[row]);
  return tallies;
}

function beyondGap(tallies: readonly Tally[], leastGap: number): BrokenUnit[] {
  const filled = range(tallies.length).filter((cell) => tallies[cell].defined >= leastRows);
  const usualOf = (figure: (cell: number) => number): number => median(filled, figure) ?? NaN;
  const meanAt = (cell: number): number => tallies[cell].sum / tallies[cell].defined;
  const [centre, usualRows] = [usualOf(meanAt), usualOf((cell) => tallies[cell].defined)];
  const units = filled
    .map((cell) => {
      const deviation = meanAt(cell) - centre;
      const size = Math.abs(deviation) * Math.sqrt(Math.min(1, tallies[cell].defined / usualRows));
      return { cell, deviation, size, variance: varianceOf(tallies[cell]) };
    })
    .sort((left, right) => right.size - left.size);
  const noise = usualOf((cell) => varianceOf(tallies[cell]));
  // Units that are each right or wrong throughout are single rows.
  if (!(noise > 0)) return [];
  const soundReach = (count: number): number => Math.max(units[count].size, chanceReach * Math.sqrt(noise / usualRows));
  const leavesGap = (some: number): boolean => {
    const { size } = units[some - 1];
    // In a power tail, a gap of r after k units is as rare as one of r to the k after the first.
    if (some > 1 && size > gross.deviations * Math.sqrt(noise))
      return size > Math.min(leastGap, Math.max(gross.leastGap, (leastGap * some) ** (1 / some))) * soundReach(some);
    return some <= mostShare * units.length && size > leastGap * soundReach(some);
  };
  const count = range(1, Math.ceil(gross.mostShare * units.length)).findLast(leavesGap);
  if (count === undefined) return [];
  // A shop that is far larger than the others is as far off for its size as they are.
  const ownScale = ({ size, variance }: (typeof units)[number]): number => size / Math.sqrt(variance + noise);
  const usualScale = max(units.slice(count), ownScale) ?? 0;
  return units
    .slice(0, count)
    .filter((unit) => ownScale(unit) > usualScale)
    .map(({ cell, deviation }) => ({ cell, sign: deviation > 0 ? 1 : -1 }));
}

/** The run of these cells that gains most, if each gains what its rows lie beyond `level`. */
function bestRun(tallies: readonly Tally[], cells: readonly number[], level: number, sign: number): number[] {
  let [best, run] = [
    { gain: 0, from: 0, to: 0 },
    { gain: 0, from: 0, to: 0 },
  ];
  cells.forEach((cell, at) => {
    const gain = sign * (tallies[cell].sum - level * tallies[cell].defined);
    run = run.gain > 0 ? { ...run, gain: run.gain + gain, to: at + 1 } : { gain, from: at, to: at + 1 };
    if (run.gain > best.gain) best = run;
  });
  return cells.slice(best.from, best.to);
}

/** Single times can be too noisy to leave a gap where whole blocks do. The span is then placed among the block and its neighbours. */
function brokenSpans(values: Float64Array, unit: Unit): BrokenUnit[] {
  const blocks = talliesOf(values, unit, unit.depth);
  const broken = beyondGap(blocks, leastGaps.others);
  if (broken.length === 0) return [];
  const [times, length, usual] = [talliesOf(values, unit, 0), 2 ** unit.depth, median(blocks, meanOf)];
  const signOf = new Map<number, 1 | -1>();
  for (const { cell: block, sign } of broken) {
    const near = range(Math.max(0, block - 1) * length, Math.min(unit.cellCount, (block + 2) * length));
    for (const cell of bestRun(times, near, Number(mean([usual, meanOf(blocks[block])])), sign)) signOf.set(cell, sign);
  }
  return Array.from(signOf, ([cell, sign]) => ({ cell, sign }));
}

/** `values` is by row. It costs a pass or two over them. */
export function brokenUnits(values: Float64Array, unit: Unit): BrokenUnit[] {
  const areFilled = values.length >= leastRows * (unit.cellCount - 1);
  const broken = areFilled ? beyondGap(talliesOf(values, unit, 0), leastGaps[unit.isTime ? 'times' : 'others']) : [];
  return broken.length === 0 && unit.depth > 0 ? brokenSpans(values, unit) : broken;
}
