import { greatest } from 'd3-array';
import { RowSet } from '../../table/row-set';
import { commonestCode, countCodes, medianOf } from '../../table/statistics';
import type { Feature } from '../dataset';
import { jumpsIn, roughness } from './dependence';
import { isMeasurement, mostAgreement, keyOf, ranksOf, unitOfKey, type Key, type Sampled, type Traits } from './keys';

// Independent rows vary smoothly with a measurement such as age. Repeated people make lumps: there are many rows of 41
// and few of 42, and those of 41 are nearly all women.

/** Standard errors of roughness that show lumps. */
const leastRoughness = 4;
/** A finer measurement tells people apart, and `sharedValues` finds them. */
const mostValues = 1000;
/** With more, `sharedValues` has enough to tell people from the kinds of a thing, such as the flats of one block. */
const mostTraits = 4;
/** A trait that leaves a unit fewer rows is passed over. Larger units are safe. */
const leastRows = 2;

function countRoughness({ codes, count }: Key): number {
  const roots = Float64Array.from(countCodes(codes, count).subarray(1), Math.sqrt);
  // The root of a Poisson count has a variance of a quarter.
  return roughness(
    roots,
    roots.map(() => 0.25),
  );
}

/** By row, which side of its middle a number lies on, or whether a category has its commonest value. */
function sidesOf(column: Feature): Float64Array {
  if (column.kind !== 'category') {
    const centre = medianOf(column.values);
    return column.values.map((value) => Math.sign(value - centre) || 0);
  }
  const commonest = commonestCode(column);
  return new Float64Array(column.codes).map((code) => +(code === commonest));
}

/** The measurement whose values come most in lumps, with the columns that do so over it. Alone, it may only be rounded, or a code. */
export function lumpsOf(columns: readonly Sampled[], rowCount: number): Traits | undefined {
  const measured = columns
    .filter((own) => isMeasurement(own) && own.count <= mostValues && own.chance <= mostAgreement)
    .flatMap(({ column }) => (column.kind === 'category' ? [] : { column, ...ranksOf(column.values) }))
    .map((own) => ({ ...own, roughness: countRoughness(own) }));
  const lumpy = greatest(measured, (own) => own.roughness);
  if (!lumpy || lumpy.roughness <= leastRoughness) return undefined;
  const rows = RowSet.between(lumpy.column.values, -Infinity, Infinity).indices();
  const traits: Feature[] = [lumpy.column];
  let [line, lumpyColumns]: [Key, number] = [lumpy, 1];
  for (const { column } of columns.toSorted((left, right) => left.count - right.count)) {
    if (column === lumpy.column || jumpsIn({ values: sidesOf(column), rows }, unitOfKey(lumpy)) <= leastRoughness)
      continue;
    if (++lumpyColumns > mostTraits) return undefined;
    // Numbered so that neighbours differ in the measurement alone, and by its least step.
    const [own, { codes, count: width }] = [column.kind === 'category' ? column : ranksOf(column.values), line];
    const finer = ranksOf(new Float64Array(codes).map((code, row) => own.codes[row] * width + code));
    if (finer.count * leastRows > rowCount) continue;
    traits.push(column);
    line = finer;
  }
  if (traits.length === 1) return undefined;
  // As a row with no id does, one with no measurement belongs with no other.
  const unit = unitOfKey(keyOf(rowCount, (row) => (lumpy.codes[row] ? line.codes[row] : -row - 1)));
  return { columns: traits, unit, line: unitOfKey(line) };
}
