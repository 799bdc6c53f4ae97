import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../src/present/numbers';
import { IconButton } from './button';

interface Page<Item> {
  shown: Item[];
  /** Null where everything fits on one page. */
  pager: VNode | null;
}

/** Returns to the first page whenever `listKey` changes. */
export function usePage<Item>(items: readonly Item[], size: number, noun: string, listKey = ''): Page<Item> {
  const [position, setPosition] = useState({ listKey, start: 0 });
  const start = position.listKey === listKey && position.start < items.length ? position.start : 0;
  const end = Math.min(items.length, start + size);
  const turn = (pages: number) => () => setPosition({ listKey, start: start + pages * size });
  const pager = (
    <div class="pager">
      <span aria-live="polite">
        {formatCount(start + 1)}–{formatCount(end)} of {formatCount(items.length)} {noun}
      </span>
      <IconButton icon="previous" label={`Previous ${noun}`} isDisabled={start === 0} onClick={turn(-1)} />
      <IconButton icon="next" label={`Next ${noun}`} isDisabled={end === items.length} onClick={turn(1)} />
    </div>
  );
  return { shown: items.slice(start, end), pager: items.length > size ? pager : null };
}
