import { binomialFit, hasSpread } from '../measures/likelihood';
import { combineTallies, tallyOf, varianceOf, type Tally } from '../table/tally';
import type { BinCounts } from './measure-rule';

/** Standard errors at which a difference counts. */
const clearly = 3;
/** The same where other evidence points that way already. */
const probably = 2;
const overfitRatio = 1.25;
const leastTestRows = 5;
/** A pattern is missed where the model's confidence is clearly under this share of the true one. */
const followedRatio = 0.75;

/** By how many standard errors `found` lies under `ratio * claimed`; `both` counts the rows that are in each. */
function shortfall(found: number, claimed: number, both: number, ratio: number): number {
  const variance = (1 - ratio) ** 2 * both + ratio ** 2 * (claimed - both) + (found - both);
  return (ratio * claimed - found) / Math.sqrt(variance);
}

/** The true confidence is clearly under `ratio` times the predicted one. */
export function fallsShort({ actual, predicted, both }: BinCounts, ratio = 0.5): boolean {
  return shortfall(actual, predicted, both, ratio) > clearly;
}

/**
 * The share of its predicted confidence that a class must reach in the truth. Half is too much to ask where the model
 * seldom gets that class right anywhere, so it falls with the class's precision, but stays well above its base rate.
 */
export function classRatio(baseRate: number, precision: number): number {
  return Math.min(0.5, Math.max(1.5 * baseRate, precision / 2));
}

/** Whether the class is as good a guess as any on the rule's rows: it beats chance, and no rival class beats it. */
export function isBestGuess({ rows, actual }: BinCounts, rivalRows: number, chance: number): boolean {
  const isBeaten = rivalRows - actual > probably * Math.sqrt(rivalRows + actual);
  return !isBeaten && actual - chance * rows > probably * Math.sqrt(rows * chance * (1 - chance));
}

/** Whether the mean of these true values lies clearly outside the bin. */
export function isShifted(truth: Tally, gt: number, le: number): boolean {
  if (truth.defined < leastTestRows) return false;
  const mean = truth.sum / truth.defined;
  const standardError = Math.sqrt(varianceOf(truth) / (truth.defined - 1));
  // Student's t, to the first order: a few rows may happen to agree.
  const reach = clearly * (1 + (clearly ** 2 + 1) / (4 * (truth.defined - 1)));
  return Math.max(gt - mean, mean - le) > reach * standardError;
}

/** `spread` is the truth's standard deviation: about the error of a model that has learned nothing. */
export function isIncorrect(errors: Tally, allErrors: Tally, spread: number): boolean {
  const usual = Math.min(spread, Math.max(0.1 * spread, (1.25 * allErrors.sum) / allErrors.defined));
  return errors.sum / errors.defined > usual + Math.sqrt(varianceOf(allErrors) / errors.defined);
}

/** Less evidence is needed where the model is known to overfit as a whole. */
export function isOverfit(train: Tally, test: Tally, isExpected = false): boolean {
  if (test.defined < leastTestRows) return false;
  const [trainError, testError] = [train.sum / train.defined, test.sum / test.defined];
  // Either estimate alone is too small for a few rows: the separate one where they agree, the pooled one at rare errors.
  const separate = varianceOf(train) / train.defined + varianceOf(test) / test.defined;
  const pooled = varianceOf(combineTallies(train, test)) * (1 / train.defined + 1 / test.defined);
  const standardError = Math.sqrt(Math.max(separate, pooled));
  return (
    testError > overfitRatio * trainError && testError - trainError > (isExpected ? probably : clearly) * standardError
  );
}

/**
 * For a rule of the truth. Some such rules arise by chance among the many that were tried, so its log-likelihood ratio
 * against the bin's base rate must exceed `chanceLevel`.
 */
export function isMissed(counts: BinCounts, confidence: number, baseRate: number, chanceLevel: number): boolean {
  const { rows, predicted, actual, both } = counts;
  if (predicted / rows >= confidence || !(shortfall(predicted, actual, both, followedRatio) > clearly)) return false;
  return binomialFit(rows, actual) - binomialFit(rows, actual, baseRate) > chanceLevel;
}

/** By length: the log of 20 times the number of possible rules, which leaves a chance of about 5% for a false one. */
export function chanceLevels(itemCount: number, longest: number): number[] {
  const levels = [Math.log(20)];
  for (let length = 1; length <= longest; length++)
    levels.push(levels[length - 1] + Math.max(0, Math.log((itemCount - length + 1) / length)));
  return levels;
}

/** Each value's distance from their mean, in standard deviations. */
export function zScores(values: readonly number[]): number[] {
  const tally = tallyOf(Float64Array.from(values));
  return values.map((value) =>
    hasSpread(tally) ? (value - tally.sum / tally.defined) / Math.sqrt(varianceOf(tally)) : 0,
  );
}
