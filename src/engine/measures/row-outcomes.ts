import { onNumbers, type Arithmetic } from '../table/formula';
import type { Codes } from '../table/table';

/** A row's outcome as a true negative, a false positive, a false negative and a true positive. */
export type ConfusionCells = readonly [number, number, number, number];

/** Keeps the loss of a certain and wrong prediction finite. */
const leastProbability = 1e-15;

export type PairOutcome = (left: number, right: number) => number;

/** The same, written once for rows in memory and for those in a database. */
export type PairTerm = <Value>(arithmetic: Arithmetic<Value>, left: Value, right: Value) => Value;

export const outcomeOf =
  (term: PairTerm): PairOutcome =>
  (left, right) =>
    term(onNumbers, left, right);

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

export const surpriseIn = <Value>({ of, minus, log, atLeast }: Arithmetic<Value>, probability: Value): Value =>
  minus(of(0), log(atLeast(probability, of(leastProbability))));

export const surprise = (probability: number): number => surpriseIn(onNumbers, probability);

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
