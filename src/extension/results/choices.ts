import { isDeepStrictEqual } from 'node:util';
import type { Audit } from '../../model/audit';
import { withInside, type Condition } from '../../model/condition';
import type { Dismissal, Pin } from '../../model/project';
import type { FileResults } from './file-results';

type Saved = Pick<Pin, 'conditions' | 'metric' | 'options'>;

const orRemove = <Item>(items: Item[]): Item[] | null => (items.length > 0 ? items : null);

/** The saved item that was shown as `shown`. The user may have typed a limit or a reason into it since. */
function savedAs<Item extends Saved>(items: readonly Item[], shown: Saved): Item | undefined {
  const isAlike = ({ conditions, metric, options }: Item): boolean =>
    isDeepStrictEqual([conditions, metric, options], [shown.conditions, shown.metric, shown.options]);
  return items.find((item) => isDeepStrictEqual(item, shown)) ?? items.find(isAlike);
}

const without = <Item>(items: readonly Item[], gone?: Item): Item[] => items.filter((item) => item !== gone);

export function pin(results: FileResults, { metric }: Audit, conditions: Condition[]): Promise<void> {
  const added = { conditions: withInside(results.inside, conditions), metric: metric.name };
  return results.changeSettings(({ pins = [] }) =>
    pins.some((saved) => isDeepStrictEqual(saved, added)) ? {} : { pins: [...pins, added] },
  );
}

export const limitPin = (results: FileResults, shown: Pin, limit?: number): Promise<void> =>
  results.changeSettings(({ pins = [] }) => {
    const saved = savedAs(pins, shown);
    return { pins: orRemove(pins.map((each) => (each === saved ? { ...each, limit } : each))) };
  });

export const unpin = (results: FileResults, shown: Pin): Promise<void> =>
  results.changeSettings(({ pins = [] }) => ({ pins: orRemove(without(pins, savedAs(pins, shown))) }));

/** It gets back the reason that it had before it was restored. */
export function dismiss(results: FileResults, fresh: Dismissal): Promise<void> {
  return results.changeSettings(({ dismissed = [], restored = [] }) => {
    const earlier = savedAs(restored, fresh);
    if (
      dismissed.some((saved) => isDeepStrictEqual(saved, { ...fresh, ...(saved.reason && { reason: saved.reason }) }))
    )
      return {};
    return {
      dismissed: [...dismissed, { ...fresh, ...(earlier && { reason: earlier.reason }) }],
      restored: orRemove(without(restored, earlier)),
    };
  });
}

/** A reason is the user's own text, so it stays in the file. */
export const restore = (results: FileResults, shown: Dismissal): Promise<void> =>
  results.changeSettings(({ dismissed = [], restored = [] }) => {
    const saved = savedAs(dismissed, shown);
    const { conditions, metric, reason } = saved ?? shown;
    return {
      dismissed: orRemove(without(dismissed, saved)),
      ...(saved && reason && { restored: [...restored, { conditions, metric, reason }] }),
    };
  });
