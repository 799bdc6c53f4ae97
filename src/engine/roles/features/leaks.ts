import type { PlainCode } from '../../../model/message';
import { fewLabelsOf, labelCount } from '../../table/labels';
import { association, cellsOf, sampleRows } from '../../table/statistics';
import { isNumber, namesOf, take, type Codes, type NumberColumn } from '../../table/table';
import { hintsOf, namesMerit } from '../columns/column-names';
import { namesUnit } from '../columns/identifiers';
import type { ClassTarget, Feature, Target } from '../dataset';
import { amountsOf, isYesNo } from '../model/agreement';
import { ranked, strongest } from '../model/separation';
import { isOutput, mayDecide, mayDrive, namesOwnGap, soundsDerived } from './causes';
import { isPayoff, marksErrors, namesCorrectness } from './error-forms';
import { flagsInGroups, standingsInGroups } from './group-leaks';
import { jointLeaks, sumsWith } from './joint-leaks';
import { holdsBandOf, inOrder, isBandOf, isFunctionOf, mostBands, movesWith, type Ordered } from './leak-tests';
import { isFormOfScore, isSpread } from './output-forms';
import { quantitiesOf, stored } from './quantities';
import { classSample, mostParts, numberSample, type Leaks, type Sample } from './sample';
import { partsOfTruth } from './truth-parts';

const sampleSize = 600;

/** What a column restates by following from the true and the predicted classes. */
function restatedClasses(feature: Feature, { truth, model, baseline, classes }: ClassTarget): PlainCode | undefined {
  const cells = cellsOf(feature);
  const keyAt = (sides: readonly Codes[], row: number): number =>
    sides.reduce((key, codes) => (codes[row] < classes.length ? key * classes.length + codes[row] : NaN), 0);
  const follows = (...sides: (Codes | undefined)[]): boolean => {
    const known = sides.filter((codes) => codes !== undefined);
    return known.length > 0 && isFunctionOf(cells, (row) => keyAt(known, row));
  };
  if (!follows(truth, model.predicted, baseline?.predicted)) return undefined;
  if (follows(truth)) return 'theTruth';
  if (mayDecide(feature, classes)) return undefined;
  return follows(model.predicted) ? 'thePrediction' : 'theError';
}

/** The rank correlation from which a column restates a quantity, where its name lets a likeness do. */
function leastLikeness(feature: Feature, { name, rows }: Ordered): number | undefined {
  // Another verdict on the same rows, such as a second metric, is only roughly like the outcome.
  if (name === 'theOutcome' && (namesMerit(feature.name) || hintsOf(feature).has('failure'))) return 0.5;
  if (feature.kind === 'number' && hintsOf(feature).has('derived') && !namesOwnGap(feature, name)) return 0.95;
  // A count that is 0 on the passes ranks like them, and may be why the others failed.
  return name === 'theOutcome' && (rows.length > 2 || labelCount(feature) <= 2) ? 0.98 : undefined;
}

function isLike(feature: Feature, quantity: Ordered, sample: Uint32Array): boolean {
  const least = leastLikeness(feature, quantity);
  const values = least && amountsOf(feature);
  if (!least || !values) return false;
  const { correlation, rows } = association(
    ranked(take(values, sample)),
    ranked(Float64Array.from(sample, quantity.at)),
  );
  return rows >= 30 && Math.abs(correlation) >= least;
}

/** For each feature but those that may drive the model: what it follows with no slip, if anything. */
export function exactLeaks(
  features: readonly Feature[],
  target: Target,
  rowCount: number,
): Map<Feature, PlainCode | undefined> {
  const sample = sampleRows(rowCount, sampleSize);
  const quantities = quantitiesOf(target).map((quantity) => inOrder(quantity, sample));
  const amounts = quantities.find(({ name }) => name === 'theTruth' || name === 'theOutcome');
  const restatedBy = (feature: Feature): PlainCode | undefined => {
    if (feature.kind === 'date') return undefined;
    if (amounts && isFunctionOf(cellsOf(feature), amounts.at, 12)) return amounts.name;
    // Scores gather at both ends, so only among amounts does a thin stretch speak for a cause.
    const mayCause = target.kind === 'numbers' && !soundsDerived(feature);
    const follows = (quantity: Ordered): boolean =>
      (feature.kind === 'number' && movesWith(feature.values, quantity)) ||
      isLike(feature, quantity, sample) ||
      isBandOf(feature, quantity, mayCause) ||
      (isOutput(quantity) && holdsBandOf(feature, quantity, mayCause));
    return (target.kind === 'classes' ? restatedClasses(feature, target) : undefined) ?? quantities.find(follows)?.name;
  };
  const open = features.filter((feature) => !quantities.some((quantity) => mayDrive(feature, quantity, features)));
  return new Map(open.map((feature) => [feature, restatedBy(feature)]));
}

/** A leak's ranks and bands; and where classes were cut from a count or a grade, the codes that hold it, as `4:2` does. */
function offspringOf({ values }: NumberColumn, name: PlainCode, { features }: Sample, classCount: number): Feature[] {
  const quantity = inOrder(stored(name, values)[0], sampleRows(values.length, sampleSize));
  const made = features.filter(
    (own) => cellsOf(own) === values || (isNumber(own) && movesWith(own.values, quantity)) || isBandOf(own, quantity),
  );
  const grades = made.filter(
    (own) => name === 'theTruth' && fewLabelsOf(own, mostBands) && labelCount(own) > classCount,
  );
  const holds = (own: Feature): boolean =>
    grades.some((grade) => isFunctionOf(cellsOf(grade), (row) => cellsOf(own)[row], values.length / 10)) &&
    !namesUnit(own);
  return [...made, ...features.filter(holds)];
}

function withOffspring(sample: Sample, ofTruth: Feature[], classCount = Infinity): Leaks[] {
  const all: Leaks[] = [['theTruth', ofTruth], ...jointLeaks(sample)];
  const offspring = all.map(([name, leaks]): Leaks => [
    name,
    leaks.filter(isNumber).flatMap((leak) => offspringOf(leak, name, sample, classCount)),
  ]);
  // An amount is its expected loss over the score, so only the sums with a leak of the truth count.
  const parts = sample.numbers.filter((own) =>
    offspring.some(([name, some]) => name === 'theTruth' && some.includes(own)),
  );
  const sums = strongest(parts, sample.knowledge)
    .slice(0, mostParts)
    .flatMap(({ values }) => sumsWith(sample, values));
  return [...all, ...offspring, ['theTruth', sums]];
}

function nearLeaks(features: readonly Feature[], target: Target): Leaks[] {
  if (target.kind === 'classes') {
    const sample = classSample(features, target);
    return [
      [
        'theError',
        sample.features.filter((own) => (isNumber(own) && isPayoff(sample, own)) || marksErrors(sample, own)),
      ],
      ...withOffspring(sample, partsOfTruth(sample), sample.classCount),
      ['theScore', sample.numbers.filter((own) => isFormOfScore(sample, own))],
    ];
  }
  if (target.kind === 'outcome' || !target.truth) return [];
  const sample = numberSample(features, target.truth, target.model);
  return [
    ...withOffspring(sample, standingsInGroups(sample)),
    ['theError', [...flagsInGroups(sample), ...features.filter((own) => namesCorrectness(own) && isYesNo(own))]],
    ['theSpread', sample.numbers.filter((own) => isSpread(sample, own))],
  ];
}

/** The features that restate the truth, the prediction, a score or the error, each with what it restates. */
export function findLeaks(features: readonly Feature[], target: Target, rowCount: number): [Feature, PlainCode][] {
  const near = nearLeaks(features, target);
  return [...exactLeaks(features, target, rowCount)].flatMap(([feature, exactly]) => {
    const restated = exactly ?? near.find(([, leaks]) => namesOf(leaks).includes(feature.name))?.[0];
    return restated ? [[feature, restated]] : [];
  });
}
