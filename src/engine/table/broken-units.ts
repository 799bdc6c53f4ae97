import { max, median, range } from 'd3-array';
import type { Unit } from './design';
import { addOutcome, emptyTally, varianceOf } from './tally';

/** A unit, or one time, whose rows lie beyond a gap from those of all others. Units that merely differ leave no such gap. */
export interface BrokenUnit {
  readonly cell: number;
  readonly sign: 1 | -1;
}

/** How many times as far out as any sound one. A few people who do far worse than all others are still only people who differ. */
const leastGaps = { times: 3, others: 6 };
const mostShare = 0.25;
/** The mean of fewer rows is too coarse to leave a gap that means anything. */
const leastRows = 10;
/** However alike the sound units happen to be, chance puts one so many standard errors out. */
const chanceReach = 2.5;

/** `values` is by row. It costs one pass over them. */
export function brokenUnits(values: Float64Array, { cells, cellCount, isTime }: Unit): BrokenUnit[] {
  if (values.length < leastRows * (cellCount - 1)) return [];
  const tallies = Array.from({ length: cellCount }, emptyTally);
  for (let row = 0; row < values.length; row++) addOutcome(tallies[cells[row]], values[row]);
  const filled = range(cellCount).filter((cell) => tallies[cell].defined >= leastRows);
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
  const leastGap = isTime ? leastGaps.times : leastGaps.others;
  const count = range(1, Math.floor(mostShare * units.length) + 1).findLast(
    (some) => units[some - 1].size > leastGap * soundReach(some),
  );
  if (count === undefined) return [];
  // A shop that is far larger than the others is as far off for its size as they are.
  const ownScale = ({ size, variance }: (typeof units)[number]): number => size / Math.sqrt(variance + noise);
  const usualScale = max(units.slice(count), ownScale) ?? 0;
  return units
    .slice(0, count)
    .filter((unit) => ownScale(unit) > usualScale)
    .map(({ cell, deviation }) => ({ cell, sign: deviation > 0 ? 1 : -1 }));
}
