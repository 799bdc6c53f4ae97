import type { VNode } from 'preact';
import type { Sort } from '../state/view-state';

interface Props<Key extends string> {
  by: Key;
  label: string;
  title?: string;
  class?: string;
  sort: Sort<Key>;
  onSort(sort: Sort<Key>): void;
}

export function SortHeader<Key extends string>({ by, label, title, sort, onSort, ...cell }: Props<Key>): VNode {
  const isSorted = sort.by === by;
  const next = { by, descending: isSorted ? !sort.descending : by !== 'rank' };
  return (
    <th
      scope="col"
      class={`figure ${cell.class ?? ''}`}
      aria-sort={isSorted ? (sort.descending ? 'descending' : 'ascending') : undefined}
    >
      <button type="button" title={title} onClick={() => onSort(next)}>
        {label}
        {isSorted && <span aria-hidden="true">{sort.descending ? '↓' : '↑'}</span>}
      </button>
    </th>
  );
}

/** Undefined values come last in either direction. */
export function sortedBy<Item>(
  items: readonly Item[],
  valueOf: (item: Item) => number | null,
  descending: boolean,
): Item[] {
  return items.toSorted((leftItem, rightItem) => {
    const [left, right] = [valueOf(leftItem), valueOf(rightItem)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    return descending ? right - left : left - right;
  });
}
