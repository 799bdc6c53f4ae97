import { isDeepStrictEqual } from 'node:util';
import type { Audit } from '../../model/audit';
import type { Condition } from '../../model/condition';
import { dismissalOf, type Dismissal, type Pin, type Weakness } from '../../model/project';
import type { FileResults } from './file-results';

const orRemove = <Item>(items: Item[]): Item[] | null => (items.length > 0 ? items : null);

/** A subgroup of the audit on show, as conditions on the whole file. */
export function withInside({ inside }: FileResults, conditions: readonly Condition[]): Condition[] {
  return [...inside, ...conditions.filter((added) => !inside.some((held) => isDeepStrictEqual(held, added)))];
}

/** Replaces the first item that equals `old`, if it is still there. */
function replaced<Item>(items: readonly Item[] = [], old: Item, ...others: Item[]): Item[] | null {
  const index = items.findIndex((item) => isDeepStrictEqual(item, old));
  return orRemove(index < 0 ? [...items] : items.toSpliced(index, 1, ...others));
}

export function pin(results: FileResults, { metric }: Audit, conditions: Condition[]): Promise<void> {
  const added = { conditions: withInside(results, conditions), metric: metric.name };
  return results.changeSettings(({ pins = [] }) =>
    pins.some((saved) => isDeepStrictEqual(saved, added)) ? {} : { pins: [...pins, added] },
  );
}

/** With no pin to put in its place, removes it. */
export const replacePin = (results: FileResults, old: Pin, ...others: Pin[]): Promise<void> =>
  results.changeSettings(({ pins }) => ({ pins: replaced(pins, old, ...others) }));

/** The weakness's conditions must word it on the whole file. */
export function dismiss(results: FileResults, audit: Audit, weakness: Weakness): Promise<void> {
  const dismissal = dismissalOf(audit, weakness);
  return results.changeSettings(({ dismissed = [] }) =>
    dismissed.some((saved) => isDeepStrictEqual(saved, dismissal)) ? {} : { dismissed: [...dismissed, dismissal] },
  );
}

export const restore = (results: FileResults, dismissal: Dismissal): Promise<void> =>
  results.changeSettings(({ dismissed }) => ({ dismissed: replaced(dismissed, dismissal) }));
