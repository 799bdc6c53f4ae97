import type { Condition } from './condition';
import type { Estimate } from './subgroup';

export interface NamedGroup extends Estimate {
  conditions: Condition[];
  /** Its value over the best group's, where both exist and the ratio has a meaning. */
  ratio: number | null;
  /** `too-few` is no pass: the group has too few defined rows to judge. */
  verdict: 'best' | 'similar' | 'worse' | 'too-few';
}

/** Every group of one protected column, or of an intersection of several. */
export interface NamedGroups {
  columns: string[];
  groups: NamedGroup[];
}
