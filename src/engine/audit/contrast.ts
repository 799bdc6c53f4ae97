import type { Condition } from '../../model/condition';
import type { Contrast, Sides, Subgroup } from '../../model/subgroup';
import { estimateOf, tValue } from '../measures/estimate';
import { combineTallies, meanOf, tallyOf, type Tally } from '../table/tally';
import type { Study } from './study';

export function figuresOf({ all, outcome }: Study, tally: Tally): Omit<Subgroup, 'conditions'> {
  const value = meanOf(tally);
  const divergence = value === null ? null : value - all.sum / all.defined;
  return { rows: tally.rows, defined: tally.defined, value, divergence, t: tValue(tally, all, outcome.isBinary) };
}

export function sidesOf({ outcome: { sides } }: Study, mask?: Uint8Array): Sides | undefined {
  return sides && { model: meanOf(tallyOf(sides.model, mask)), baseline: meanOf(tallyOf(sides.baseline, mask)) };
}

/** Sets the rows of `mask` against the other rows, or the other rows of `within`. One outlier there would hide any gap. */
export function contrastOf(study: Study, conditions: Condition[], mask: Uint8Array, within?: Uint8Array): Contrast {
  const { values, isBinary } = study.outcome;
  const inside = tallyOf(values, mask);
  const { ordinaryRows } = study.extremes;
  const others = (within ?? ordinaryRows)?.map((isAmong, row) => isAmong & ~mask[row] & (ordinaryRows?.[row] ?? 1));
  const rest = others ? tallyOf(values, others) : combineTallies(study.all, inside, -1);
  const sides = sidesOf(study, mask);
  const { interval } = estimateOf(inside, isBinary);
  return {
    conditions,
    ...figuresOf(study, inside),
    interval,
    rest: estimateOf(rest, isBinary),
    ...(sides && { sides }),
  };
}

/** Shared rows over the rows in either. */
export function jaccard(left: Uint8Array, right: Uint8Array): number {
  let [both, either] = [0, 0];
  for (let row = 0; row < left.length; row++) {
    both += left[row] & right[row];
    either += left[row] | right[row];
  }
  return either === 0 ? 0 : both / either;
}
