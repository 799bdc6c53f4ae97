import type { PlainCode } from '../../../model/message';
import { fewLabelsOf, labelCount, labelsOf } from '../../table/labels';
import { hasAtMost, isProbability, rangeOf } from '../../table/statistics';
import { isNumber, type Column } from '../../table/table';
import { agreementOf, areTwins, fitOf, holdsWords } from './agreement';
import { classColumnsOf, isScoreStem, type ClassColumns } from './class-columns';
import { hintsOf, isAbout, isForecast, means, modelTag, namesRunnersUp, saysWhose } from '../columns/column-names';
import { mayBeName } from '../columns/people-names';
import { isNamedTruth, isSure, isUnnamed, outputPoints, samplesOf, type Evidence } from './evidence';
import { confusionOf, shareOf } from './label-mismatch';
import { areOneModel, type Output } from './outputs';
import { believedFrom, plainAgreement } from './readings';
import { actsAsInput, explainedShare, hasOwnNoise, hasWitness, isCalibrated, isCutOf } from './relations';
import { fewestRows, leastLikeness, likeness } from './separation';

/** A column that comes with a model's output, and so is no feature. */
export interface Relative {
  readonly column: Column;
  readonly reason: PlainCode;
  /** Another model's, with the words that tell it from this one. */
  readonly rival?: Pick<Output, 'tag' | 'isScore'>;
  /** For a prediction of something else, its truth. */
  readonly truth?: Column;
  /** It holds the classes that the model's score gives. */
  readonly isLabels?: boolean;
}

/** `label` beside `probability`, where another column is the truth. A feature can split the scores too, so a name must help. */
function isCutFrom(score: Output, other: Evidence, truth: Evidence): boolean {
  const { sample } = other;
  const isNamed = isNamedTruth(other) || !isUnnamed(other) || fewLabelsOf(sample(), 2)?.isYesNo === false;
  const fit = isNamed ? fitOf(truth.sample(), sample()) : undefined;
  return fit?.as === 'labels' && !fit.isTurned && isCutOf(score.sample(), sample());
}

/** `pred_std` or `rf_error`, and a bare `residual`; but not `residual sugar`. */
function isMadeFrom(column: Column, outputs: readonly Output[]): boolean {
  const { words, has } = hintsOf(column);
  // The probability of the true class.
  if (has('sureTruth') && (has('sureScore') || words[0] === 'p') && isProbability(column)) return true;
  const holds = (own: readonly string[]): boolean => own.length > 0 && own.every((word) => words.includes(word));
  const isOfModel = outputs.some((output) => output.column !== column && holds(output.tag.split(' ')));
  if (!has('derived', 'residual') || words.includes('lag'))
    return isOfModel && (has('certainty') || (has('possibleScore') && isProbability(column)));
  return (
    isOfModel ||
    has('surePrediction', 'sureScore') ||
    (has('residual') && words.every((word) => means(word, 'derived', 'residual'))) ||
    outputs.some((output) => holds(hintsOf(output.column).words))
  );
}

/** A second or third choice: named a prediction, or of the model's classes and never its first. */
function isRunnerUp({ column, sample }: Evidence, lead: Output): boolean {
  const isPrediction = hintsOf(column).has('surePrediction') && !isForecast(column);
  if (isPrediction === namesRunnersUp(column)) return isPrediction;
  const [first, own] = [lead.sample(), sample()].map(labelsOf);
  if (!first || !own || first.keys.length <= 2) return false;
  const cells = confusionOf(first, own);
  const classes = new Set(first.keys);
  return (
    shareOf(cells, (cell) => classes.has(cell.predicted)) > 0.9 && cells.every((cell) => cell.predicted !== cell.actual)
  );
}

/** Chance gives a dozen columns about a tenth of this, in 600 rows. */
const leastExplained = 0.2;
/** More look-alikes than this are a row of sensors or lags, and testing each against all would take seconds. */
const mostRivals = 10;

/** Whether it agrees with our model in the truth's own terms, and its name does not speak against another model. */
function mayBeRival(other: Evidence, lead: Output, truth: Evidence): boolean {
  const { column, asOutput, asTruth } = other;
  const isOpen = asOutput >= outputPoints.unnamed && asTruth <= 0 && !isAbout(column, truth.column);
  if (!isOpen || hintsOf(column).has('summary', 'earlier')) return false;
  // A plan or a customer's own choice can agree with a model just as well, and has a name in ordinary words.
  if (!hintsOf(column).subject.every((word) => mayBeName(word) || saysWhose(word))) return false;
  const [own, ours, actual] = [other, lead, truth].map(({ sample }) => sample());
  if (isNumber(own) && isNumber(ours) && isNumber(actual) && !labelsOf(ours)) {
    // The mean of each row's group repeats. A lag or a second measurement is as rough as the truth.
    const isFine = !rangeOf(own).isWhole && !hasAtMost(own.values.subarray(0, 400), 100);
    const isAlike = isFine && likeness(own.values, ours.values) >= leastLikeness;
    return isAlike && isCalibrated(own.values, actual.values) && hasOwnNoise(own.values, actual.values, 2);
  }
  const fit = own.kind === ours.kind && fewLabelsOf(own, labelCount(actual)) ? fitOf(ours, own) : undefined;
  if (fit?.as !== 'labels' || fit.isTurned) return false;
  if (holdsWords(own)) return fit.agreement >= 0.5;
  // Where the two differ, a model is right about half of the time, and a flag that merely goes with ours far less.
  // That takes some 40 such rows to show.
  const differing = ((1 - fit.agreement) * (labelsOf(own)?.column.codes.length ?? 0)) / 2;
  const shortfall = (): number => agreementOf(actual, ours) - agreementOf(actual, own);
  return fit.agreement >= leastLikeness && differing >= 2 * fewestRows && shortfall() < (1 - fit.agreement) / 4;
}

/** Other models under names that say nothing. They are made of the features, and are no inputs. */
function unnamedRivals(lead: Output, truth: Evidence, features: readonly Evidence[]): Relative[] {
  const likely = features.filter((other) => mayBeRival(other, lead, truth));
  const [ours, pool] = [lead.sample(), samplesOf(features)];
  const inputs = features.filter((other) => !likely.includes(other));
  const isRival = (own: Column): boolean => {
    const nearness = agreementOf(own, ours);
    // A day's highest price may pass for a forecast, but it is nearer still to the opening price, which does not.
    if (!labelsOf(own) && inputs.some(({ sample }) => agreementOf(own, sample()) > nearness)) return false;
    return (holdsWords(own) || explainedShare(own, pool) > leastExplained) && !actsAsInput(own, ours, pool);
  };
  return likely
    .filter(({ sample }) => likely.length <= mostRivals && isRival(sample()))
    .map(({ column }) => ({ column, reason: 'rivalOutput', rival: { tag: modelTag(column), isScore: false } }));
}

/** An output's own truth: the one that it is named after, or that it follows where ours is not what it is about. */
function targetOf({ column, sample, reading, readings, isBelieved }: Output, ours?: Evidence): Evidence | undefined {
  if (reading?.isLinked) return isBelieved ? reading.truth : ours;
  const followed = readings.find((own) => own.fit?.as !== 'score' && plainAgreement(own) >= 0.3);
  if (!ours || !followed || !hintsOf(column).has('surePrediction')) return ours;
  // `Predicted_AQI` is of `Air Quality Index (AQI)`.
  if (isAbout(followed.truth.column, column) && !isAbout(ours.column, column)) return followed.truth;
  // A weak rival's labels may follow a flag, but few amounts are on a prediction's scale.
  const isApart = followed.fit?.as === 'numbers' && !followed.isInput && agreementOf(ours.sample(), sample()) < 0.1;
  return isApart ? followed.truth : ours;
}

/** `tags` are those of the models of our own truth. */
function relativesBy(
  other: Output,
  lead: Output,
  features: readonly Evidence[],
  tags: readonly string[],
  truth?: Evidence,
): Relative[] {
  const { column, reading, readings, isScore, set, asOutput } = other;
  const target = targetOf(other, truth);
  const isInput = (): boolean => actsAsInput(other.sample(), lead.sample(), samplesOf(features));
  if (target && target !== truth && !(truth && areTwins(target.sample(), truth.sample()))) {
    // A model with a plainer name may rest on other predictions, and one that is no forecast on forecasts.
    const mayBeInput = (): boolean =>
      lead.reading?.isLinked
        ? isForecast(column) && !isForecast(lead.column)
        : lead.asOutput === outputPoints.plain && (isForecast(column) || isInput());
    const isModel = isSure(other) || (reading?.isLinked && tags.includes(other.tag));
    if (!isModel || mayBeInput()) return [];
    const isError = ({ column: own, sample }: Evidence): boolean =>
      (isAbout(own, target.column) || hintsOf(own).has('derived')) &&
      !!reading?.fit &&
      hasWitness(target.sample(), other.sample(), reading.fit, [sample()]);
    return [
      ...features.filter(isError).map(({ column }): Relative => ({ column, reason: 'madeFromOutput' })),
      { column, reason: 'otherTargetOutput', truth: target.column },
      { column: target.column, reason: 'otherTarget' },
    ];
  }
  const tag = modelTag(set ?? column, truth?.column);
  const isOwn = tag === '' || tag === lead.tag;
  // A vague `score` is the model's only if the prediction follows it, which is seen when the scores are read.
  if (!isSure(other) && (!other.isBelieved || (isScore && isOwn) || isInput())) return [];
  if (areOneModel(lead, other) || (isOwn && (isScore || lead.isScore)))
    return [{ column, reason: 'ownOutput', isLabels: lead.isScore && !isScore }];
  const [own, theirs] = [lead.sample(), other.sample()];
  // The chance that an amount passes a limit moves with its prediction.
  const isChance = isProbability(theirs) && !lead.isScore && isNumber(own) && isNumber(theirs) && !labelsOf(own);
  const agreement = isChance
    ? likeness(own.values, theirs.values) - 0.3
    : agreementOf(own, theirs, isScore || own.kind === 'category' ? Infinity : 2);
  const followsLead = agreement >= 0.2;
  const ours = [reading, ...(isSure(other) ? readings : [])].find((own) => own?.truth === truth);
  const isModel = truth
    ? ours && (ours.belief >= believedFrom || (asOutput === outputPoints.plain && ours.fit))
    : followsLead;
  if (isModel) return [{ column, reason: 'rivalOutput', rival: { tag, isScore } }];
  return set || isOwn || followsLead ? [{ column, reason: 'someOutput' }] : [];
}

/** The model's outputs in other forms, their spreads and residuals, other models, and other targets with theirs. */
export function familyOf(
  lead: Output,
  truth: Evidence | undefined,
  named: readonly Output[],
  all: readonly Evidence[],
): Relative[] {
  // Shares that are named only after a feature's values are features.
  const isOfFeature = (set?: ClassColumns): boolean =>
    set?.isNamed === true &&
    !isScoreStem(set.name) &&
    !(truth && classColumnsOf([...set.sources, truth.column], labelsOf(truth.column)?.keys ?? []).length > 0);
  const isOther = ({ column, set }: Evidence): boolean =>
    column !== lead.column && column !== truth?.column && !isOfFeature(set);
  const others = all.filter(isOther);
  const features = others.filter(isUnnamed);
  const tags = named.filter(({ isBelieved, reading }) => isBelieved && reading?.truth === truth).map(({ tag }) => tag);
  const relatives = named.filter(isOther).flatMap((other) => relativesBy(other, lead, features, tags, truth));
  if (truth && !lead.isScore) relatives.push(...unnamedRivals(lead, truth, features));
  const outputs = [lead, ...named.filter(({ column }) => relatives.some((relative) => relative.column === column))];
  const parts = others.flatMap((other): Relative[] => {
    const { column, isPart, set } = other;
    if (isPart || isMadeFrom(column, outputs)) return [{ column, reason: set ? 'someOutput' : 'madeFromOutput' }];
    if (isRunnerUp(other, lead)) return [{ column, reason: 'madeFromOutput' }];
    const isLabels = lead.isScore && truth && isCutFrom(lead, other, truth);
    return isLabels ? [{ column, reason: 'ownOutput', isLabels }] : [];
  });
  return [...parts, ...relatives];
}
