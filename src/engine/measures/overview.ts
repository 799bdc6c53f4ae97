import type { Audit } from '../../model/audit';
import type { RareEvents } from '../../model/fault';
import type { ClassTarget, Dataset } from '../roles/dataset';

import { RowSet } from '../table/row-set';
import { countCodes, hasAtMost, memoised } from '../table/statistics';
import type { Codes } from '../table/table';
import { meanOf, weightedTally } from '../table/tally';
import { pairOutcomes } from './row-outcomes';
import { areasOf } from './score-curves';

/** Under this share, a model that never predicts the class has a good error rate. */
const rareShare = 0.1;

function rareEventsOf(
  { classes, positive, model }: ClassTarget,
  truth: Codes,
  weights?: Float64Array,
): RareEvents | undefined {
  const counts = countCodes(truth, classes.length);
  const isOf = (label: number, codes: Codes): Float64Array => pairOutcomes(codes, codes, (code) => +(code === label));
  const shareOf = (values: Float64Array, rows: RowSet): number | null =>
    meanOf(weightedTally(values, rows.indices(), weights));
  const everyRow = RowSet.all(truth.length);
  const rare = classes.length === 2 ? +(Number(shareOf(isOf(1, truth), everyRow)) < 0.5) : positive;
  if (rare === undefined || counts[rare] === 0) return undefined;
  const actual = isOf(rare, truth);
  const share = shareOf(actual, everyRow);
  if (!share || share >= rareShare) return undefined;
  const predicted = isOf(rare, model.predicted);
  const scores = rare === positive ? model.score : model.score?.map((score) => -score);
  const [auc, prAuc] = scores ? areasOf(scores, actual, weights) : [NaN, NaN];
  return {
    label: classes[rare],
    share,
    recall: shareOf(predicted, RowSet.between(actual, 1, 1)) ?? 0,
    precision: shareOf(actual, RowSet.between(predicted, 1, 1)),
    ...(auc >= 0 && { auc, prAuc }),
  };
}

/** What a model's overall figure would hide. */
export const overviewOf = memoised(
  ({ target, design, isPerQuery }: Dataset): Pick<Audit, 'rareEvents' | 'onlyPrediction'> => {
    if (target.kind === 'numbers' && target.truth && !target.baseline && hasAtMost(target.model, 1))
      return { onlyPrediction: target.model[0] };
    if (target.kind !== 'classes' || !target.truth || target.baseline || isPerQuery) return {};
    const {
      classes,
      truth,
      model: { predicted },
    } = target;
    const rareEvents = rareEventsOf(target, truth, design.weights);
    const isConstant = predicted.every((code) => code === predicted[0]) && truth.some((code) => code !== truth[0]);
    return { ...(rareEvents && { rareEvents }), ...(isConstant && { onlyPrediction: classes[predicted[0]] }) };
  },
);
