import { hasEnoughUnits } from '../../model/subgroup';
import type { Measure } from '../measures/measure';
import { mostStrays } from '../measures/outliers';
import { leastDefined } from '../search/scan';
import type { Study } from '../search/study';
import type { RowSet } from '../table/row-set';
import { changeOfMix, type Adjustment } from './adjustment';
import { periodsAmong, type Periods } from './comparable';
import type { Mix } from './mix';

/** Two periods of one study, ready to be searched. */
export interface Comparison {
  readonly study: Study;
  readonly periods: Periods;
  readonly mix: Mix;
  /** Of the metric. */
  readonly adjustment: Adjustment;
  /** Outliers and wild values. */
  readonly strays: RowSet;
  readonly onProgress: () => void;
}

/** Two standard errors, as a log-likelihood ratio. */
const someEvidence = 2;

/** Whether `value` is worse than `other` by the effect floor. */
const isPastFloor = (measure: Measure, value: number, other: number): boolean =>
  measure.harm(value) > measure.harm(other) &&
  measure.tails('worse').some((tail) => measure.matters(value, other, tail));

/** Outliers are left out on both sides, unless the audited rows have more than a few, and the reference far fewer. */
function withoutStrays(own: Periods, strays: RowSet): Periods {
  const [now, before] = [own.now, own.before].map((rows) => rows.countShared(strays));
  const areNew = now > mostStrays && now / own.now.size > (mostStrays * before) / own.before.size;
  return { now: areNew ? own.now : own.now.without(strays), before: own.before.without(strays) };
}

/** Whether some rows got worse or better, as they stand and at the mix that they had; nothing where that is slight or in doubt. */
export function verdictOn(
  { study: { measure }, periods, adjustment, strays }: Comparison,
  rows: RowSet,
  leastEvidence = someEvidence,
): boolean | undefined {
  const own = withoutStrays(periodsAmong(periods, rows), strays);
  const [now, was] = [own.now, own.before].map((some) => measure.estimate(some));
  if (
    now.value === null ||
    was.value === null ||
    ![now, was].every((side) => side.defined >= leastDefined && hasEnoughUnits(side))
  )
    return undefined;
  if (
    !(
      measure.evidence(own.now, own.before, { sign: now.value > was.value ? 1 : -1, beyondZero: false }) > leastEvidence
    )
  )
    return undefined;
  const [values, before] = [[now.value, now.value - changeOfMix(measure, own, adjustment).mix], was.value];
  if (values.every((value) => isPastFloor(measure, value, before))) return true;
  return values.every((value) => isPastFloor(measure, before, value)) ? false : undefined;
}
