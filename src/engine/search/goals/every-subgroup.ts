import { UserError } from '../../../model/message';
import type { Candidate, Goal } from '../goal';
import { itemSetOf, type ItemSet } from './top-subgroups';

/** More would not fit in memory as a result. */
const mostSubgroups = 2_000_000;

/** Every frequent subgroup, in every wording. Search for it with no budget, so that none comes twice. */
export class EverySubgroup implements Goal {
  readonly leastDefined = 0;
  readonly wantsRedundant = true;
  readonly entries: ItemSet[] = [];

  constructor(
    readonly leastRows: number,
    private readonly most = mostSubgroups,
  ) {}

  admits(): boolean {
    return true;
  }

  offer(candidate: Candidate): boolean {
    if (this.entries.push(itemSetOf(candidate)) <= this.most) return true;
    throw new UserError('tooManySubgroups', [this.most], 'support');
  }
}
