import { greatest } from 'd3-array';
import { asCategory } from '../../table/as-category';
import type { Unit } from '../../table/design';
import { RowSet } from '../../table/row-set';
import { commonestCode, levelCounts, medianOf } from '../../table/statistics';
import type { Feature } from '../dataset';
import { jumpsIn, roughness } from './dependence';
import { isMeasurement, unitOfKey, type Sampled, type Traits } from './keys';

// Independent rows vary smoothly with a measurement such as age. Repeated people make lumps: there are many rows of 41
// and few of 42, and those of 41 are nearly all women.

/** Standard errors of roughness that show lumps. */
const leastRoughness = 4;
/** A finer measurement tells people apart, and `sharedValues` finds them. */
const mostValues = 1000;
/** A value that more rows have is a heap, such as 40 hours a week, and no unit. */
const mostAgreement = 0.1;

function countRoughness(column: Feature): number {
  const counts = Float64Array.from(levelCounts(asCategory(column)).subarray(1));
  // The root of a Poisson count has a variance of a quarter.
  return roughness(
    counts.map(Math.sqrt),
    counts.map(() => 0.25),
  );
}

function halvesOf(column: Feature): Float64Array {
  if (column.kind !== 'category') {
    const centre = medianOf(column.values);
    return column.values.map((value) => Math.sign(value - centre) || 0);
  }
  const commonest = commonestCode(column);
  return Float64Array.from(column.codes, (code) => +(code === commonest));
}

/** Numbered so that neighbours differ in the last column alone, and by its least step. */
function orderedUnit(columns: readonly Feature[]): Unit {
  const [first, ...others] = columns.map(asCategory);
  const { codes, levels } = others.reduce((left, right) => {
    const values = Float64Array.from(left.codes, (code, row) => code * right.levels.length + right.codes[row]);
    return asCategory({ kind: 'number', name: '', values });
  }, first);
  return unitOfKey({ codes, count: levels.length });
}

/** The measurement whose values come most in lumps, with the columns that do so over it. Its cells are in their order. */
export function lumpsOf(columns: readonly Sampled[], rowCount: number): Traits | undefined {
  const measured = columns
    .filter((own) => isMeasurement(own) && own.count <= mostValues && own.chance <= mostAgreement)
    .map(({ column }) => ({ column, roughness: countRoughness(column) }));
  const lumpy = greatest(measured, ({ roughness }) => roughness);
  if (!lumpy || lumpy.roughness <= leastRoughness) return undefined;
  const [line, rows] = [orderedUnit([lumpy.column]), RowSet.all(rowCount).indices()];
  const isTrait = (column: Feature): boolean => jumpsIn({ values: halvesOf(column), rows }, line) > leastRoughness;
  const others = columns.map(({ column }) => column).filter((column) => column !== lumpy.column && isTrait(column));
  return { columns: [lumpy.column, ...others], unit: orderedUnit([...others, lumpy.column]) };
}
