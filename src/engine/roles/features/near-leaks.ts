import type { PlainCode } from '../../../model/message';
import { isNumber } from '../../table/table';
import type { ClassTarget, Feature } from '../dataset';
import { canTell, classSample } from './class-sample';
import { isPayoff, marksErrors } from './error-forms';
import { isFormOfScore } from './score-forms';
import { givesTruth, partsOfTruth } from './truth-parts';

/** What a feature restates of a classifier's truth, errors or score, with a few slips. */
export function nearLeaksOfClasses(
  features: readonly Feature[],
  target: ClassTarget,
): (feature: Feature) => PlainCode | undefined {
  if (!target.truth) return () => undefined;
  const sample = classSample(features, target.truth, target);
  const parts: Feature[] = partsOfTruth(sample);
  const hasClasses = canTell(sample, sample.actual);
  return (feature) => {
    const own = sample.features[features.indexOf(feature)];
    if (parts.includes(own)) return 'theTruth';
    if (isNumber(own) && isPayoff(sample, own)) return 'theError';
    if (hasClasses && givesTruth(sample, own, feature)) return 'theTruth';
    if (isFormOfScore(sample, own)) return 'theScore';
    return marksErrors(sample, own) ? 'theError' : undefined;
  };
}
