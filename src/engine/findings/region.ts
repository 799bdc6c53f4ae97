import type { Condition } from '../../model/condition';
import { codeCountOf, codesOf } from '../hierarchies/axis';
import { intersectClauses, markCodes, termOf, type Clause } from '../hierarchies/clause';
import type { Sample } from '../search/row-layout';

/** The rows that meet all of some clauses, at most one from each family. */
export type Region = readonly Clause[];

/** By index into the sample: 0 inside the region, `index + 1` where only that clause fails, else `severalMisses`. */
export type Misses = Uint8Array;
const severalMisses = 255;

export function missesOf(region: Region, { rows }: Pick<Sample, 'rows'>): Misses {
  const misses = new Uint8Array(rows.length);
  region.forEach((clause, position) => {
    const codes = codesOf(clause.axis);
    const missOfCode = new Uint8Array(codeCountOf(clause.axis)).fill(position + 1);
    markCodes(clause, missOfCode, 0);
    for (let index = 0; index < rows.length; index++) {
      const miss = missOfCode[codes[rows[index]]];
      const before = misses[index];
      // With no branch, which could not be predicted: the product is not 0 only where both are not.
      misses[index] = before | miss | ((-(before * miss) >> 31) & severalMisses);
    }
  });
  return misses;
}

function keepWhere({ rows, values }: Sample, misses: Misses, isKept: Uint8Array): Sample {
  let count = 0;
  for (let index = 0; index < misses.length; index++) count += isKept[misses[index]];
  if (count === rows.length) return { rows, values };
  const kept = { rows: new Uint32Array(count), values: new Float64Array(count) };
  for (let index = 0, next = 0; next < count; index++) {
    kept.rows[next] = rows[index];
    kept.values[next] = values[index];
    next += isKept[misses[index]];
  }
  return kept;
}

/** The rows inside the region, or inside it once the clause at `without` is left out. */
export function rowsInside(sample: Sample, misses: Misses, without = -1): Sample {
  const isKept = new Uint8Array(severalMisses + 1);
  isKept[0] = isKept[without + 1] = 1;
  return keepWhere(sample, misses, isKept);
}

export function rowsOutside(sample: Sample, regions: readonly Region[]): Sample {
  const isKept = new Uint8Array(severalMisses + 1).fill(1, 1);
  return regions.reduce((rest, region) => keepWhere(rest, missesOf(region, rest), isKept), sample);
}

export const rowsOfRegion = (sample: Sample, region: Region): Sample => rowsInside(sample, missesOf(region, sample));

export const conditionsOf = (region: Region): Condition[] => region.flatMap(termOf);

/** The part of `outer` that `inner` selects. Within a family the inner clause is the finer one. */
export function narrowed(outer: Region, inner: Region): Region {
  const merged = outer.map((clause) => {
    const finer = inner.find((other) => other.axis.family === clause.axis.family);
    return finer?.axis === clause.axis ? intersectClauses(clause, finer) : (finer ?? clause);
  });
  return [...merged, ...inner.filter((clause) => outer.every((other) => other.axis.family !== clause.axis.family))];
}
