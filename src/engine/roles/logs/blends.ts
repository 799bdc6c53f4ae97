import { rangeOf, sampleRows, medianOf } from '../../table/statistics';
import { isNumber, take, type NumberColumn, type Table } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import { unexplainedBy } from '../model/relations';
import { fewestRows } from '../model/separation';

const [sampleSize, mostParts] = [200, 20];
/** The share of its spread that rounding leaves of a blend. A cause of the scores keeps far more. */
const mostLeft = 0.03;

/** On these scales a weighted sum, a product and a harmonic mean are straight lines. */
const scales = [(value: number) => value, Math.log, (value: number) => 1 / value];

function isBlendOf(column: NumberColumn, parts: readonly NumberColumn[], all: Uint32Array): boolean {
  // A count, such as that of the relevant documents, may be what a ratio of two scores gives back.
  return scales.slice(0, rangeOf(column).isWhole ? 1 : undefined).some((scale) => {
    const rows = all.filter((row) => [column, ...parts].every(({ values }) => Number.isFinite(scale(values[row]))));
    if (rows.length < Math.max(fewestRows, 4 * parts.length)) return false;
    const [own, ...others] = [column, ...parts].map(({ values }) => take(values, rows).map(scale));
    const centre = medianOf(own);
    const spread = medianOf(own.map((value) => Math.abs(value - centre)));
    return medianOf(unexplainedBy(own, others).map(Math.abs)) < mostLeft * spread;
  });
}

/** The columns that were worked out from several `scores`, such as their weighted mean. `isGood` gives a score's direction. */
export function blendsOf(
  { columns, rowCount }: Table,
  scores: readonly NumberColumn[],
  isGood: (score: NumberColumn) => boolean,
): NumberColumn[] {
  if (scores.length < 2) return [];
  const parts = scores.slice(0, mostParts);
  // Rows with the same scores, such as the perfect ones, count once.
  const rowOf = new Map(
    Array.from(sampleRows(rowCount, sampleSize), (row) => [parts.map(({ values }) => values[row]).join(), row]),
  );
  const rows = Uint32Array.from(rowOf.values());
  return columns.filter(isNumber).filter((column) => {
    const { truth, prediction, has } = hintsOf(column);
    if (scores.includes(column) || truth + prediction > 0 || has('ofCase')) return false;
    // The right and the wrong answers add up to the number of questions.
    return isBlendOf(column, rangeOf(column).isWhole ? parts.filter(isGood) : parts, rows);
  });
}
