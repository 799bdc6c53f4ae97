import { isDeepStrictEqual } from 'node:util';
import type { Audit } from '../../model/audit';
import type { Condition } from '../../model/condition';
import { dismissalOf } from '../../model/project';
import type { Audited } from './audited';
import type { FileResults } from './file-results';

const orRemove = <Item>(items: Item[]): Item[] | null => (items.length > 0 ? items : null);

/** A subgroup of the audit on show, as conditions on the whole file. */
export function withInside({ inside }: FileResults, conditions: readonly Condition[]): Condition[] {
  return [...inside, ...conditions.filter((added) => !inside.some((held) => isDeepStrictEqual(held, added)))];
}

export function setPinned(results: FileResults, conditions: Condition[], pinned: boolean): Promise<void> {
  const complete = withInside(results, conditions);
  const isMeant = (pin: { conditions: Condition[] }): boolean =>
    isDeepStrictEqual(pin.conditions, complete) || (!pinned && isDeepStrictEqual(pin.conditions, conditions));
  return results.changeSettings(({ pins = [] }) => {
    if (!pinned) return { pins: orRemove(pins.filter((pin) => !isMeant(pin))) };
    return pins.some(isMeant) ? {} : { pins: [...pins, { conditions: complete }] };
  });
}

/** `conditions` word the finding on the whole file. */
export function dismiss(results: FileResults, audit: Audit, finding: number, conditions: Condition[]): Promise<void> {
  const dismissal = { ...dismissalOf(audit, audit.findings[finding]), conditions };
  return results.changeSettings(({ dismissed = [] }) =>
    dismissed.some((saved) => isDeepStrictEqual(saved, dismissal)) ? {} : { dismissed: [...dismissed, dismissal] },
  );
}

/** Removes the dismissal that covers a finding. */
export function restore(results: FileResults, audited: Audited, finding: number): Promise<void> {
  return results.changeSettings(({ dismissed = [] }) => ({
    dismissed: orRemove(dismissed.filter((saved) => !isDeepStrictEqual(saved, audited.dismissed.get(finding)))),
  }));
}
