import type { Aim } from '../findings/evidence';
import type { Study } from './study';

/** The sides on which a subgroup is worse, or better. Only an outcome whose ideal is zero is worse on both. */
export function aimsOf({ outcome, all, options }: Study, direction = options.direction ?? 'worse'): Aim[] {
  const { worse } = outcome.metric;
  if (worse !== 'away') {
    return [{ sign: (worse === 'higher') === (direction === 'worse') ? 1 : -1, beyondZero: outcome.kind === 'paired' }];
  }
  if (direction === 'better') return [{ sign: all.sum > 0 ? -1 : 1, beyondZero: false }];
  return [
    { sign: 1, beyondZero: true },
    { sign: -1, beyondZero: true },
  ];
}
