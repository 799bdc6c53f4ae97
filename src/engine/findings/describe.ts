import type { Finding } from '../../model/subgroup';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { conditionsOf } from '../search/region';
import type { Scan } from '../search/scan';
import type { Study } from '../search/study';
import { compareText } from '../table/order';
import type { RowSet } from '../table/row-set';
import { countPairs } from '../table/statistics';
import { take } from '../table/table';
import { alternativesOf } from './alternatives';
import { apartOf, printed, rowsOutside, type Printed } from './judge';
import { pocketOf } from './pockets';

/** With more than two classes: the most frequent mistake among those that the metric holds against the model. */
export function mainConfusion({ target }: Dataset, measure: Measure, inside: RowSet): Finding['confusion'] {
  if (target.kind !== 'classes' || !target.truth || target.classes.length <= 2) return undefined;
  const { classes, truth, model } = target;

  const mistakes = inside.indices().filter((row) => truth[row] !== model.predicted[row] && measure.blames(row));
  return countPairs(take(truth, mistakes), take(model.predicted, mistakes), classes.length)
    .map(([actual, predicted, rows]) => ({ truth: classes[actual], prediction: classes[predicted], rows }))
    .sort((a, b) => b.rows - a.rows || compareText(a.truth, b.truth) || compareText(a.prediction, b.prediction))
    .at(0);
}

/** One of the regions that stand, with its figures, its pocket and its other wordings. */
export function findingOf(
  study: Study,
  scan: Scan,
  standing: readonly Printed[],
  index: number,
  chanceLevel: number,
): Finding {
  const { dataset, measure } = study;
  const [{ region, rows }, tail] = [standing[index], scan.test.likelihood];
  const contrast = measure.contrast(rows);
  const apart = measure.matters(contrast.value, contrast.rest.value, tail)
    ? undefined
    : apartOf(study, standing, index);
  // Among its own rows, or the pocket would merely be the overlap with another finding.
  const inner = pocketOf(scan, region, rowsOutside(study, standing.toSpliced(index, 1)), chanceLevel);
  const pocket = inner && { conditions: conditionsOf(inner), ...measure.contrast(printed(study, inner).rows, rows) };
  const confusion = mainConfusion(dataset, measure, rows);
  return {
    conditions: conditionsOf(region),
    // It cleared the floor, so it has every figure.
    ...(contrast as typeof contrast & Pick<Finding, 'value' | 'divergence' | 't' | 'interval'>),
    ...(apart && { apart: apart.contrast }),
    excess: measure.excess(apart?.rows ?? rows, (apart?.contrast ?? contrast).rest.value ?? 0, tail),
    lossShare: measure.lossShare?.(rows) ?? null,
    alternatives: alternativesOf(study, region, rows),
    ...(pocket && pocket.rows >= scan.minRows && measure.matters(pocket.value, contrast.value, tail) && { pocket }),
    ...(confusion && { confusion }),
  };
}
