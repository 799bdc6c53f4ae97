import { takeUnit } from '../table/design';
import { holdsDocuments, lengthsOf } from '../table/documents';
import { RowSet } from '../table/row-set';
import { take, takeColumn, takeRows, type Codes, type Column } from '../table/table';
import type { Dataset } from './dataset';

type Rows = Codes | Float64Array;
export type Change = (own: Rows, other?: Rows) => Rows;

/** Changes every typed array in a part of a target, however deep. `change` is also given its counterpart in `other`. */
export function mapArrays<Part>(part: Part, change: Change, other?: Part): Part {
  if (ArrayBuffer.isView(part)) return change(part as unknown as Rows, other as Rows | undefined) as Part;
  if (!part || typeof part !== 'object') return part;
  const entries = Object.entries(part).map(([key, each]) => [key, mapArrays(each, change, other?.[key as keyof Part])]);
  return (Array.isArray(part) ? entries.map(([, each]) => each) : Object.fromEntries(entries)) as Part;
}

/** Each of those arrays has an entry for each row. */
export const takeArrays = <Part>(part: Part, rows: Uint32Array): Part => mapArrays(part, (own) => take(own, rows));

/** The dataset of only these rows. It must have no queries yet. */
export function narrow(dataset: Dataset, rows: RowSet): Dataset {
  if (rows.size === rows.rowCount) return dataset;
  const fileRows = rows.indices();
  const table = takeRows(dataset.table, fileRows);
  const copyOf = new Map<Column, Column>(dataset.table.columns.map((column, at) => [column, table.columns[at]]));
  const features = dataset.features.map((feature) => {
    const source = feature.kind === 'number' && copyOf.get(feature.lengthOf ?? feature);
    if (source && holdsDocuments(source)) return lengthsOf(source);
    return (copyOf.get(feature) as typeof feature | undefined) ?? takeColumn(feature, fileRows);
  });
  const taken = (some?: RowSet): RowSet | undefined =>
    some && RowSet.where(fileRows.length, (row) => some.has(fileRows[row]));
  const reference = dataset.reference && { ...dataset.reference, rows: taken(dataset.reference.rows) };
  const { units, ...weights } = dataset.design;
  const design = { ...takeArrays(weights, fileRows), units: units.map((unit) => takeUnit(unit, fileRows)) };
  const target = takeArrays(dataset.target, fileRows);
  return { ...dataset, table, design, fileRows, features, target, testRows: taken(dataset.testRows), reference };
}
