import { bisectLeft, sum } from 'd3-array';
import type { Audit } from '../../model/audit';
import type { RareEvents } from '../../model/fault';
import type { ClassTarget, Target } from '../roles/dataset';
import { countUpTo } from '../table/order';
import { RowSet } from '../table/row-set';
import { countCodes, hasAtMost, memoised, sortedValues } from '../table/statistics';
import { take, type Codes } from '../table/table';
/** Under this share, a model that never predicts the class has a good error rate. */
const rareShare = 0.1;

/** Both as scikit-learn gives them: ties count a half in the first, and enter together in the second. */
function areasOf(scores: Float64Array, isEvent: RowSet): Pick<RareEvents, 'auc' | 'prAuc'> {
  // Turned over, so that the rows up to a value are those that score at least as high.
  const turned = scores.map((score) => -score);
  const [events, others] = [isEvent, RowSet.all(scores.length).without(isEvent)].map((rows) =>
    sortedValues(take(turned, rows.indices())),
  );
  if (events.length === 0 || others.length === 0) return {};
  const beaten = (score: number): number => others.length - (bisectLeft(others, score) + countUpTo(others, score)) / 2;
  const precision = (score: number): number => 1 / (1 + countUpTo(others, score) / countUpTo(events, score));
  return { auc: sum(events, beaten) / (events.length * others.length), prAuc: sum(events, precision) / events.length };
}

function rareEventsOf({ classes, positive, model }: ClassTarget, truth: Codes): RareEvents | undefined {
  const counts = countCodes(truth, classes.length);
  const rare = classes.length === 2 ? +(counts[1] < counts[0]) : positive;
  if (rare === undefined || counts[rare] === 0 || counts[rare] >= rareShare * truth.length) return undefined;
  const isRare = Uint8Array.from(classes, (_, code) => +(code === rare));
  const [actual, predicted] = [truth, model.predicted].map((codes) => RowSet.withCodes(codes, isRare));
  const hits = actual.countShared(predicted);
  const scores = rare === positive ? model.score : model.score?.map((score) => -score);
  return {
    label: classes[rare],
    share: actual.size / truth.length,
    recall: hits / actual.size,
    precision: predicted.size > 0 ? hits / predicted.size : null,
    ...(scores && areasOf(scores, actual)),
  };
}

/** What a model's overall figure would hide. */
export const overviewOf = memoised((target: Target): Pick<Audit, 'rareEvents' | 'onlyPrediction'> => {
  if (target.kind === 'numbers' && target.truth && !target.baseline && hasAtMost(target.model, 1))
    return { onlyPrediction: target.model[0] };
  if (target.kind !== 'classes' || !target.truth || target.baseline) return {};
  const {
    classes,
    truth,
    model: { predicted },
  } = target;
  const rareEvents = rareEventsOf(target, truth);
  const isConstant = predicted.every((code) => code === predicted[0]) && truth.some((code) => code !== truth[0]);
  return { ...(rareEvents && { rareEvents }), ...(isConstant && { onlyPrediction: classes[predicted[0]] }) };
});
