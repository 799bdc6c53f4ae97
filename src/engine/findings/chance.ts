import { takeAxis } from '../features/axis';

import { bestRegion, lengthPrice, type BestRegion } from '../search/best-region';
import { rowsIn } from '../search/region';
import type { Scan } from '../search/scan';
import type { Random } from '../table/random';
import { RowSet } from '../table/row-set';

/** Beating all of 29 shuffles happens by chance once in 30 times. */
const mostShuffles = 29;
const leastShuffles = 3;
/** The best score of a shuffle has an exponential tail of about this scale. */
const tailScale = 1.3;
/** Shuffling stops once the remaining ones have less than this chance to overturn the verdict. */
const overturnChance = 0.1;

// The chance level hardly depends on the number of rows, so a large table is shuffled through a sample.
const sampledRows = 3000;
const sampledRareOutcomes = 400;
const mostSampled = 0.8;

/** For one shuffle. Noise scores highest in short subgroups, and the greedy steps find its few long ones. */
const mostWork = 4e6;

function sampledScan(scan: Scan, among?: RowSet): Scan {
  const { test, minRows, minDefined, minItemRows, budget } = scan;
  const { rows: rowCount, defined } = test.tally;
  const wanted = Math.max(sampledRows / defined, sampledRareOutcomes / test.informativeRows);
  if (wanted > mostSampled && !among) return scan;
  const drawn = test.sampleOf(Math.min(1, wanted));
  const rows = among ? drawn.filter((row) => among.has(row)) : drawn;
  const share = rows.length / rowCount;
  if (share > mostSampled && !among) return scan;
  return {
    ...scan,
    axes: scan.axes.map((axis) => takeAxis(axis, rows)),
    test: test.take(rows),
    minRows: Math.ceil(minRows * share),
    minDefined: Math.ceil(minDefined * share),
    minItemRows: Math.ceil(minItemRows * share),
    budget: budget * share,
  };
}

/** The best region of these rows, with a score that its own units bear out. */
export function bestSureRegion(scan: Scan, among: RowSet, bar: number, ample = Infinity): BestRegion {
  const best = bestRegion(scan, among, bar, scan.test.units.length === 0 ? ample : Infinity);
  if (best.region.length === 0 || scan.test.units.length === 0) return best;
  const price = lengthPrice * best.region.length;
  const rows = rowsIn(among, best.region);
  const sure = (best.score + price) / scan.test.overstatement(rows);
  return { ...best, score: Math.max(sure, Math.min(best.score + price, scan.test.robustScore(rows, among))) - price };
}

/** A permutation test of the best score that the whole search reaches. It resamples only as often as it must. */
export class PermutationTest {
  shuffles = 0;
  /** Of the shuffles so far. */
  private highest = 0;
  private readonly scan: Scan;
  /** Makes a score as much rarer in noise as there are tests. */
  private readonly handicap: number;

  /** `tests` is how many scans share the false-alarm rate. */
  constructor(
    scan: Scan,
    private readonly tests: number,
    private readonly random: Random,
    among?: RowSet,
  ) {
    const sampled = sampledScan(scan, among);
    this.scan = sampled.budget < Infinity ? { ...sampled, budget: Math.min(mostWork, sampled.budget) } : sampled;
    this.handicap = tailScale * Math.log(tests);
    while (this.shuffles < leastShuffles) this.shuffle();
  }

  /** For the rows that are left once a region is set aside. Whole units keep much of a cause through a shuffle, so they start anew. */
  after(scanOf: () => Scan, rest: RowSet): PermutationTest {
    return this.scan.test.units.length > 0 ? new PermutationTest(scanOf(), this.tests, this.random, rest) : this;
  }

  /** A score up to this has failed already. */
  get bar(): number {
    return this.highest + this.handicap;
  }

  /** An estimate of the score that a finding must beat. */
  get level(): number {
    return this.bar + tailScale * Math.log(mostShuffles / this.shuffles);
  }

  /** A score above this beats chance with no further shuffle. */
  get ample(): number {
    const odds = (mostShuffles - this.shuffles) / this.shuffles / overturnChance;
    return this.bar + tailScale * Math.log(Math.max(1, odds));
  }

  isBeatenBy(score: number): boolean {
    while (score > this.bar && score <= this.ample) this.shuffle();
    return score > this.bar;
  }

  private shuffle(): void {
    const test = this.scan.test.resample(this.random);
    const { score } = bestSureRegion({ ...this.scan, test }, RowSet.all(test.tally.rows), this.highest);
    this.highest = Math.max(this.highest, score);
    this.shuffles++;
  }
}
