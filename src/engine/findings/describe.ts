import { hasEnoughUnits, measuredAlike, type Finding } from '../../model/subgroup';
import type { Measure } from '../measures/measure';
import type { Tail } from '../measures/tail-test';
import type { Dataset } from '../roles/dataset';
import { conditionsOf } from '../search/region';
import type { Study } from '../search/study';
import { compareText } from '../table/order';
import type { RowSet } from '../table/row-set';
import { countPairs } from '../table/statistics';
import { take } from '../table/table';
import { alternativesOf } from './alternatives';
import { meanSavingOn } from './cover';
import type { Departure } from './departure-search';
import { apartOf, excessAlike, printed, rowsOutside } from './judge';
import type { Diagnosis } from './kinds';
import { labelMistake } from './label-mistake';
import { pocketOf } from './pockets';

/** With more than two classes: the most frequent mistake among those that the metric holds against the model. */
export function mainConfusion(dataset: Dataset, measure: Measure, inside: RowSet): Finding['confusion'] {
  const { target, roles } = dataset;
  if (roles.task === 'multilabel' && !/^(missing|unlabelled)$/.test(measure.metric.name))
    return labelMistake(dataset, measure, inside);
  if (target.kind !== 'classes' || !target.truth || target.classes.length <= 2) return undefined;
  const { classes, truth, model } = target;

  const mistakes = inside.indices().filter((row) => truth[row] !== model.predicted[row] && measure.blames(row));
  return countPairs(take(truth, mistakes), take(model.predicted, mistakes), classes.length)
    .map(([actual, predicted, rows]) => ({ truth: classes[actual], prediction: classes[predicted], rows }))
    .sort((a, b) => b.rows - a.rows || compareText(a.truth, b.truth) || compareText(a.prediction, b.prediction))
    .at(0);
}

/** A region that stands, with what is wrong in it. */
export interface Standing extends Departure {
  /** The side of the metric that it is about. */
  readonly tail: Tail;
  readonly diagnosis: Diagnosis;
}

/** One of the regions that stand, with its figures, its pocket and its other wordings. */
export function findingOf(study: Study, standing: readonly Standing[], index: number, soundRows?: RowSet): Finding {
  const { dataset, measure } = study;
  const { region, rows, scan, chanceLevel, tail, diagnosis } = standing[index];
  const contrast = measure.contrastWithin(rows);
  const { value, rest } = measuredAlike(contrast);
  const wholeExpected = soundRows && measure.expected?.(rows, soundRows).value;
  // Stronger findings can hide its gap, or add so much to it that it no longer looks hard.
  const isShownWhole =
    diagnosis.fault !== undefined ||
    (measure.matters(value, rest.value, tail) &&
      !(diagnosis.kind === 'hard' && measure.matters(value, wholeExpected ?? null, tail)));
  const apart = isShownWhole || standing.length === 1 ? undefined : apartOf(study, standing, index);
  const [shownRows, shown] = [apart?.rows ?? rows, apart?.contrast ?? contrast];
  // Among its own rows, or the pocket would merely be the overlap with another finding.
  const inner = pocketOf(scan, region, rowsOutside(study, standing.toSpliced(index, 1)), chanceLevel);
  const pocket = inner && { conditions: conditionsOf(inner), ...measure.contrast(printed(study, inner).rows, rows) };
  const confusion = mainConfusion(dataset, measure, rows);
  const expected = apart && soundRows ? measure.expected?.(apart.rows, soundRows).value : wholeExpected;
  return {
    ...diagnosis,
    ...(diagnosis.fault && { fault: { ...diagnosis.fault, meanSaving: meanSavingOn(study, rows) } }),
    conditions: conditionsOf(region),
    // It has defined outcomes, so it has every figure.
    ...(contrast as typeof contrast & Pick<Finding, 'value' | 'divergence' | 't' | 'interval'>),
    ...(Number.isFinite(expected) && { expected }),
    ...(apart && { apart: apart.contrast }),
    excess: measure.excess(shownRows, shown.rest.value ?? 0, tail),
    ...(shown.alike && { excessAlike: excessAlike(study, shownRows, shown, tail) }),
    lossShare: measure.lossShare?.(rows) ?? null,
    alternatives: alternativesOf(study, region, rows),
    ...(pocket &&
      pocket.rows >= scan.minRows &&
      hasEnoughUnits(pocket) &&
      measure.matters(measuredAlike(pocket).value, value, tail) && { pocket }),
    ...(confusion && { confusion }),
  };
}
