import { takeUnit } from '../table/design';
import { holdsDocuments, lengthsOf } from '../table/documents';
import { RowSet } from '../table/row-set';
import { take, takeColumn, takeRows, type Codes, type Column } from '../table/table';
import type { Dataset, Target } from './dataset';

/** Every typed array in a target, however deep, has an entry for each row. */
export function takeArrays(part: unknown, rows: Uint32Array): unknown {
  if (ArrayBuffer.isView(part)) return take(part as Codes | Float64Array, rows);
  if (Array.isArray(part)) return part.map((each) => takeArrays(each, rows));
  if (!part || typeof part !== 'object') return part;
  return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, takeArrays(each, rows)]));
}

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
  const { weights, stabilised, units } = dataset.design;
  const design = {
    weights: weights && take(weights, fileRows),
    stabilised: stabilised && take(stabilised, fileRows),
    units: units.map((unit) => takeUnit(unit, fileRows)),
  };
  return {
    ...dataset,
    table,
    design,
    fileRows,
    features,
    target: takeArrays(dataset.target, fileRows) as Target,
    testRows: taken(dataset.testRows),
    reference,
  };
}
