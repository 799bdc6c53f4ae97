import { group as groupBy } from 'd3-array';
import { byName } from '../../table/order';
import { cellsOf, sampleRows } from '../../table/statistics';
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

function hashOf(feature: Feature, rows: ArrayLike<number> | undefined): string {
  const at = canonical(feature);
  const length = (rows ?? cellsOf(feature)).length;
  let hash = 0;
  for (let index = 0; index < length; index++) {
    const cell = at(rows ? rows[index] : index);
    hash = (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + (cell | 0) + ((cell * 1_000_003.7) | 0) + 1) | 0;
  }
  return `${feature.kind} ${hash}`;
}

function areIdentical(left: Feature, right: Feature): boolean {
  const [leftAt, rightAt] = [canonical(left), canonical(right)];
  const { length } = cellsOf(left);
  for (let row = 0; row < length; row++) if (leftAt(row) !== rightAt(row)) return false;
  return true;
}

function sharingAHash(features: readonly Feature[], rows?: Uint32Array): Feature[][] {
  return [...groupBy(features, (feature) => hashOf(feature, rows)).values()].filter((bucket) => bucket.length > 1);
}

/** Sets of equal number columns, and of category columns that split the rows alike; the shortest name comes first. */
export function identicalSets(features: readonly Feature[], rowCount: number): Feature[][] {
  const suspects = sharingAHash(features, sampleRows(rowCount, 200)).flatMap((bucket) =>
    bucket.length > 2 ? sharingAHash(bucket) : [bucket],
  );
  return suspects.flatMap((bucket) => {
    const sets: Feature[][] = [];
    for (const feature of bucket.sort(byName))
      if (sets.find(([first]) => areIdentical(first, feature))?.push(feature) === undefined) sets.push([feature]);
    return sets.filter((set) => set.length > 1);
  });
}
