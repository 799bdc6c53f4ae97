import { sort } from 'd3-array';
import { fewLabelsOf } from '../../table/labels';
import { byName } from '../../table/order';
import { cellsOf, isProbability } from '../../table/statistics';
import { isNumber, type Column } from '../../table/table';
import { areTwins, fitOf, isYesNo, type Fit } from './agreement';
import { namesClassesOf } from './class-columns';
import { hintsOf, isAbout } from '../columns/column-names';
import {
  isNamedTruth,
  isSure,
  isUnnamed,
  outputPoints,
  ruledOut,
  samplesOf,
  truthPoints,
  type Evidence,
} from './evidence';
import {
  actsAsInput,
  givesExactly,
  hasOwnNoise,
  hasWitness,
  isCalibrated,
  isNear,
  isOffScale,
  isRougher,
} from './relations';

/** One column as a model's output, and another as its truth. */
export interface Reading {
  readonly output: Evidence;
  readonly truth: Evidence;
  readonly fit?: Fit;
  /** The output's name points to the truth. */
  readonly isLinked: boolean;
  /** A third column holds the error of this very pair. */
  readonly isWitnessed: boolean;
  /** The output follows it as one of the model's inputs. */
  readonly isInput: boolean;
  /** For the truth, given the output. Going without a truth has none. */
  readonly points: number;
  /** For the output being a model's at all. */
  readonly belief: number;
}

/** A winner is clear with this lead, which is odds of about 4 to 1. */
export const clearLead = 1.5;
/** Up to here, a likeness may be any feature's. */
export const faintPoints = clearLead / 3;
export const believedFrom = 7;

const [linkPoints, noFitPoints, mostValuePoints] = [4.5, -3, 5];
const [weakAgreement, mostGrades] = [0.35, 6];
/** These bound the work on a wide table. */
const [mostTruthsOfUnnamed, mostExamined] = [20, 6];

/** A reading whose values agree beyond chance. */
interface Pair extends Omit<Reading, 'points' | 'belief'> {
  readonly fit: Fit;
  readonly own: Column;
  readonly actual: Column;
  /** The truth has a name that leaves little doubt of it. */
  readonly isNamed: boolean;
}

const sharesWords = ({ fit, own, actual }: Pair): boolean =>
  fit.as === 'labels' && actual.kind === 'category' && !isYesNo(own);

/** Only of an amount and its prediction. */
function amountsAre(test: typeof isNear, { output, truth, fit }: Pick<Reading, 'output' | 'truth' | 'fit'>): boolean {
  const [own, actual] = [output.sample(), truth.sample()];
  return fit?.as === 'numbers' && isNumber(own) && isNumber(actual) && test(own.values, actual.values);
}

type Clue = readonly [points: number, holds: (pair: Pair) => boolean];

/** For a pair whose values agree. */
const clues: readonly Clue[] = [
  [3, ({ isWitnessed }) => isWitnessed],
  [1, sharesWords],
  [-1.5, ({ fit }) => fit.isTurned === true],
  [-1.5, (pair) => !isSure(pair.output) && amountsAre(isRougher, pair)],
  // The output again, in another form.
  [-3, ({ own, actual, fit, truth }) => (fit.as === 'score' || truth.asTruth <= 0) && givesExactly(own, actual, fit)],
  [-2.75, ({ isInput }) => isInput],
  [-1, (pair) => !pair.isNamed && amountsAre(isOffScale, pair)],
  // Two probabilities that agree are more often two models'.
  [-1.5, ({ own, actual, isNamed }) => !isNamed && isProbability(own) && isProbability(actual)],
];

/** These say nothing of which column is the truth. */
const outputClues: readonly Clue[] = [
  [2, ({ output, fit, own }) => output.asOutput === outputPoints.vague && fit.as === 'score' && isProbability(own)],
  // Any two flags may go together.
  [-2, ({ output, truth, actual }) => !isSure(output) && isYesNo(actual) && (truth.asTruth <= 0 || isUnnamed(output))],
];

const pointsFrom = (list: readonly Clue[], pair?: Pair): number =>
  list.reduce((sum, [points, holds]) => sum + (pair && holds(pair) ? points : 0), 0);

function linkOf({ column, set, asOutput }: Evidence, truth: Evidence): number {
  if (set && namesClassesOf(set, truth.sample())) return linkPoints;
  const [own, theirs] = [hintsOf(column), hintsOf(truth.column)];
  // `rf_prob` and `rf_confidence` share a model's name, and `risk_tier` and `value_tier` only say how they are graded.
  const areScores = own.has('sureScore') && theirs.has('certainty');
  const isGrade = asOutput === outputPoints.vague && own.prediction === 0 && fewLabelsOf(column, mostGrades);
  if (asOutput < outputPoints.vague || areScores || isGrade) return 0;
  // `load_forecast` may be about `load_mw`, whereas `churn_risk_tier` is about `churn_prediction`.
  if (!isAbout(set ?? column, truth.column)) return isAbout(truth.column, column) && !theirs.score ? linkPoints / 2 : 0;
  // `sale_price` is more surely meant by `predicted_sale_price` than `price` is.
  return linkPoints + (theirs.subject.length > 1 ? clearLead : 0);
}

/** The clues that rest on other columns are costly, and are looked for only in the likeliest readings. */
function withOthers(pair: Pair, all: readonly Evidence[]): Pair {
  const { output, truth, fit, own, actual, isLinked } = pair;
  const features = samplesOf(all.filter(isUnnamed));
  if (hasWitness(actual, own, fit, features)) return { ...pair, isWitnessed: true };
  const mayBeInput = isSure(output) && truth.asTruth < truthPoints.sure && !isLinked && !sharesWords(pair);
  return { ...pair, isInput: mayBeInput && actsAsInput(actual, own, features) };
}

export function readingOf(output: Evidence, truth: Evidence, all?: readonly Evidence[]): Reading {
  const [own, actual, link] = [output.sample(), truth.sample(), linkOf(output, truth)];
  const isNamed = truth.asTruth + link >= truthPoints.usual;
  const found = fitOf(actual, own, output.set?.sources.length);
  // Many yes/no features follow a predicted amount, which does not make that amount their score.
  const mayScore = isProbability(own) || hintsOf(own).score > 0 || (isSure(output) && isNamed);
  const fit = found?.as !== 'score' || mayScore ? found : undefined;
  const plain = { output, truth, fit, isLinked: link >= linkPoints, isWitnessed: false, isInput: false };
  const agrees = fit && own.kind !== 'text' && fit.agreement >= Math.min(0.3, 3 / Math.sqrt(cellsOf(own).length));
  const agreeing = agrees ? { ...plain, fit, own, actual, isNamed } : undefined;
  const pair = agreeing && all ? withOthers(agreeing, all) : agreeing;
  const values = fit ? (pair ? 6 * Math.sqrt(fit.agreement) : 0) - 2 + pointsFrom(clues, pair) : noFitPoints;
  // A model may follow its truth no better than chance, and still be near it.
  const nearness = isSure(output) && isNamed && amountsAre(isNear, plain) ? clearLead : 0;
  // However sure a name makes the truth, it cannot say that the file holds a prediction.
  const byNames = output.asOutput + Math.min(truth.asTruth, truthPoints.usual) + link;
  const belief = byNames + values + nearness + pointsFrom(outputClues, pair);
  return { ...(pair ?? plain), points: truth.asTruth + link + values, belief };
}

/** How well the output follows the truth as the two are spelled. */
export const plainAgreement = (reading?: Reading): number =>
  reading?.fit?.isTurned ? 0 : (reading?.fit?.agreement ?? 0);

/** A `target` may be a quota or a setting that the model is given. Where the values say so, its name settles nothing. */
function doubtingName([best, ...others]: readonly Reading[]): Reading[] {
  const { output, truth, fit, isInput, isLinked, isWitnessed } = best;
  const [own, actual] = [output.sample(), truth.sample()];
  const isOpen = isNamedTruth(truth) && truth.asTruth < truthPoints.sure && !isLinked && !isWitnessed;
  if (!isOpen || !fit || fit.as === 'score') return [best, ...others];
  const isCopy = givesExactly(own, actual, fit);
  const isLikelier = (other: Reading): boolean => {
    if (other.points <= 0 || other.isInput || other.truth.asTruth < 0 || other.fit?.as !== fit.as) return false;
    return isInput || isCopy || (amountsAre(isCalibrated, other) && !amountsAre(hasOwnNoise, best));
  };
  const rival = others.find(isLikelier);
  // A classifier can be right on every row, but no model gives every digit of an amount.
  const tied = rival && [rival, { ...best, points: rival.points }];
  if (tied) return [...(fit.as === 'numbers' ? tied : tied.reverse()), ...others.filter((other) => other !== rival)];
  return [isInput || (isCopy && fit.as === 'numbers') ? { ...best, points: clearLead / 2 } : best, ...others];
}

/** Columns that are one thing in two spellings count as one: with the name of either, in the output's spelling. */
function withoutTwins(readings: readonly Reading[]): Reading[] {
  const kept: Reading[] = [];
  for (const reading of readings) {
    const at = kept.slice(0, 3).findIndex(({ truth }) => areTwins(truth.sample(), reading.truth.sample()));
    if (at < 0) kept.push(reading);
    else if (plainAgreement(reading) > plainAgreement(kept[at]) + 0.1)
      kept[at] = { ...reading, points: kept[at].points };
  }
  return kept;
}

/** The likeliest first. A truth whose name keeps it over `reach` points from the best is not measured. */
export function readingsOf(output: Evidence, all: readonly Evidence[], reach = clearLead): Reading[] {
  const truths = all
    .filter((truth) => truth !== output && truth.asTruth > ruledOut)
    .map((truth) => ({ truth, named: truth.asTruth + linkOf(output, truth) }))
    .sort((a, b) => b.named - a.named || byName(a.truth.column, b.truth.column))
    .slice(0, isSure(output) ? undefined : mostTruthsOfUnnamed);
  const readings: Reading[] = [];
  for (const { truth, named } of truths) {
    const isOutOfReach = ({ points, fit, truth }: Reading): boolean =>
      named + mostValuePoints < points - reach - (truth.asTruth < truthPoints.sure ? truthPoints.usual : 0) &&
      !fit?.isTurned;
    if (readings.slice(0, mostExamined).some(isOutOfReach)) break;
    readings.push(readingOf(output, truth));
  }
  const examined = sort(readings, ({ points }) => -points).map((reading, at) =>
    at < (isSure(output) ? mostExamined : 1) ? readingOf(output, reading.truth, all) : reading,
  );
  const [best, ...others] = withoutTwins(sort(examined, ({ points }) => -points));
  // A weak model follows its truth weakly, and nothing else at all.
  const isAlone =
    isSure(output) &&
    best?.points > faintPoints &&
    plainAgreement(best) < weakAgreement &&
    best.truth.asTruth >= 0 &&
    others.every(({ points }) => points <= -clearLead);
  return best ? doubtingName([isAlone ? { ...best, points: Math.max(clearLead, best.points) } : best, ...others]) : [];
}
