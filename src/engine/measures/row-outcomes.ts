import type { Codes } from '../table/table';

/** A row's outcome as a true negative, a false positive, a false negative and a true positive. */
export type ConfusionCells = readonly [number, number, number, number];

/** Keeps the loss of a certain and wrong prediction finite. */
const leastProbability = 1e-15;

export type PairOutcome = (left: number, right: number) => number;

export function pairOutcomes(
  left: Float64Array | Codes,
  right: Float64Array | Codes,
  outcome: PairOutcome,
): Float64Array {
  const values = new Float64Array(left.length);
  for (let row = 0; row < values.length; row++) {
    const value = outcome(left[row], right[row]);
    values[row] = Number.isFinite(value) ? value : NaN;
  }
  return values;
}

export function surprise(probability: number): number {
  return 0 - Math.log(Math.max(probability, leastProbability));
}

/** For a model with a probability for every class. */
export type ClassesOutcome = (probabilities: readonly Float64Array[], row: number, truth: number) => number;

export function confusionOutcomes(
  truth: Codes,
  predicted: Codes,
  positive: number,
  cells: ConfusionCells,
): Float64Array {
  return pairOutcomes(truth, predicted, (actual, guess) => cells[2 * +(actual === positive) + +(guess === positive)]);
}

export function agreementOutcomes(truth: Codes, predicted: Codes, whenRight: 0 | 1): Float64Array {
  return pairOutcomes(truth, predicted, (actual, guess) => +(actual !== guess) ^ whenRight);
}
