import { takeAxis } from '../features/axis';
import { shuffleFront, type Random } from '../table/random';
import { allRows, take } from '../table/take-rows';
import { tallyOf } from '../table/tally';
import { bestRegion } from './best-region';
import type { Evidence } from './evidence';
import type { Inquiry } from './inquiry';
import { everyRow } from './row-set';

/** Beating all of 29 shuffles happens by chance once in 30 times. */
const shufflesPerTest = 29;
const leastShuffles = 3;
/** The best score of a shuffle has an exponential tail of about this scale, or this share of it where it is high. */
const [leastTailScale, tailShare] = [1.3, 0.13];
/** Shuffling stops once the remaining ones have less than this chance to overturn the verdict. */
const overturnChance = 0.1;

// The chance level hardly depends on the number of rows, so a large table is shuffled through a sample.
const sampledRows = 6000;
const sampledRareOutcomes = 600;
const sampledLeastRows = 30;
/** The budget shrinks less than the rows do, so that a shuffle is searched at least as far as the table. */
const sampledBudgetMargin = 3;

function sampleSizeOf({ evidence, minDefined }: Inquiry): number {
  const { values } = evidence.sample;
  let [defined, zeros] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    defined += +!Number.isNaN(values[row]);
    zeros += +(values[row] === 0);
  }
  const rare = evidence.likelihood.comparison === 'rates' ? Math.min(zeros, defined - zeros) : defined - zeros;
  const share = Math.max(sampledRows / defined, sampledRareOutcomes / rare, sampledLeastRows / minDefined);
  return Math.ceil(Math.min(1, share) * values.length);
}

function sampledInquiry(inquiry: Inquiry, random: Random): Inquiry {
  const { sample } = inquiry.evidence;
  const size = sampleSizeOf(inquiry);
  const share = size / sample.rows.length;
  if (share > 0.8) return inquiry;
  const order = sample.rows.slice();
  shuffleFront(order, size, random);
  const rows = order.slice(0, size).sort();
  const values = take(sample.values, rows);
  return {
    ...inquiry,
    rows: everyRow(size),
    axes: inquiry.axes.map((axis) => takeAxis(axis, rows)),
    evidence: { ...inquiry.evidence, sample: { rows: allRows(size), values }, all: tallyOf(values) },
    minRows: Math.ceil(inquiry.minRows * share),
    minDefined: Math.ceil(inquiry.minDefined * share),
    limits: { ...inquiry.limits, budget: inquiry.limits.budget * Math.min(1, sampledBudgetMargin * share) },
  };
}

/** Undefined outcomes stay where they are. */
function shuffled(values: Float64Array, random: Random): Float64Array {
  const defined = values.filter((value) => !Number.isNaN(value));
  shuffleFront(defined, defined.length, random);
  let next = 0;
  return values.map((value) => (Number.isNaN(value) ? value : defined[next++]));
}

/** Unlike a shuffle, this leaves each region its own spread. */
function withSignsFlipped(
  { sample: { values }, likelihood: { beyondZero }, all }: Evidence,
  random: Random,
): Float64Array {
  const centre = beyondZero && all.sum < 0 ? 0 : all.sum / all.defined;
  return values.map((value) => (random() < 0.5 ? value - centre : centre - value));
}

/** The best score that the whole search reaches where there is nothing to find. It shuffles only as often as it must. */
export class Chance {
  shuffles = 0;
  /** Of the shuffles so far. */
  highest = 0;
  private readonly inquiry: Inquiry;
  private readonly mostShuffles: number;

  /** `tests` is how many inquiries share the false-alarm rate. */
  constructor(
    inquiry: Inquiry,
    tests: number,
    private readonly random: Random,
  ) {
    // A shuffle parts the copies of a row, and flipped signs leave no skew.
    const likelihood = { ...inquiry.evidence.likelihood, inflation: 1, skew: 0 };
    this.inquiry = sampledInquiry({ ...inquiry, evidence: { ...inquiry.evidence, likelihood } }, random);
    this.mostShuffles = (shufflesPerTest + 1) * tests - 1;
    while (this.shuffles < leastShuffles) this.shuffle();
  }

  private get tailScale(): number {
    return Math.max(leastTailScale, tailShare * this.highest);
  }

  /** An estimate of the score that a finding must beat. */
  get level(): number {
    return this.highest + this.tailScale * Math.log(this.mostShuffles / this.shuffles);
  }

  isBeatenBy(score: number): boolean {
    while (score > this.highest) {
      const remaining = this.mostShuffles - this.shuffles;
      if ((remaining / this.shuffles) * Math.exp((this.highest - score) / this.tailScale) < overturnChance) return true;
      this.shuffle();
    }
    return false;
  }

  private shuffle(): void {
    const { evidence } = this.inquiry;
    const values =
      evidence.likelihood.comparison === 'means'
        ? withSignsFlipped(evidence, this.random)
        : shuffled(evidence.sample.values, this.random);
    this.highest = bestRegion(this.inquiry, { rows: evidence.sample.rows, values }, this.highest).score;
    this.shuffles++;
  }
}
