import type { Outcome } from '../measures/outcome';
import { varianceOf, type Tally } from '../table/tally';
import type { Aim } from './evidence';

/** The value that a subgroup must reach, in the aim's direction, to matter beside other rows of value `rest`. */
export function floorValue(
  { kind, metric }: Outcome,
  all: Tally,
  { sign, beyondZero }: Aim,
  floor: number,
  rest: number,
): number {
  if (kind !== 'loss') {
    const reference = beyondZero && sign * rest < 0 ? 0 : rest;
    return reference + sign * (floor - 1) * Math.sqrt(varianceOf(all));
  }
  // Accuracy is judged as error.
  return metric.worse === 'lower' ? 1 - (1 - rest) * floor ** -sign : rest * floor ** sign;
}
