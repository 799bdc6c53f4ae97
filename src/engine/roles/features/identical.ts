import { group as groupBy } from 'd3-array';
import { byName } from '../../table/order';
import type { Feature } from '../dataset';

/** Gives each cell a number that is the same in identical columns: categories count in order of first appearance. */
function canonical(feature: Feature): (row: number) => number {
  if (feature.kind !== 'category') {
    const { values } = feature;
    return (row) => (values[row] === values[row] ? values[row] : -Math.PI);
  }
  const { codes } = feature;
  const numberOf = new Uint32Array(feature.levels.length);
  let count = 0;
  return (row) => (codes[row] === 0 ? 0 : (numberOf[codes[row]] ||= ++count));
}

/** Sets of equal number columns, and of category columns that split the rows alike; the shortest name comes first. */
export function identicalSets(features: readonly Feature[], rowCount: number): Feature[][] {
  const readers = features.map((feature) => ({ feature, at: canonical(feature) }));
  const splitBy = (alike: typeof readers, key: (reader: (typeof readers)[number]) => unknown): (typeof readers)[] =>
    [...groupBy(alike, key).values()].filter(({ length }) => length > 1);
  let sets = splitBy(readers, ({ feature }) => feature.kind);
  // Most columns part from all others within a few rows, and are not read further.
  for (let row = 0; row < rowCount && sets.length > 0; row++) {
    const agree = (alike: typeof readers): boolean => alike.every(({ at }) => at(row) === alike[0].at(row));
    if (!sets.every(agree))
      sets = sets.flatMap((alike) => (agree(alike) ? [alike] : splitBy(alike, ({ at }) => at(row))));
  }
  return sets.map((alike) => alike.map(({ feature }) => feature).sort(byName));
}
