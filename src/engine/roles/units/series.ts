import type { Column } from '../../table/table';
import { namesTime, type Candidate } from './candidates';
import { unitOfKey } from './keys';

// Where the time was left out, the hour or the month still comes round from row to row. A feature that merely wanders
// would not do: places are often saved in such an order, and a fault in one region is no noise.

const judgedRows = 4000;
/** It rises by 1 on at least this share of the rows, which is 3 in 4 for quarters. A file that is sorted by class has gaps. */
const leastRises = 0.7;

function comesRound(column: Column): boolean {
  if (!namesTime(column)) return false;
  const values = column.values.subarray(0, judgedRows);
  return values.filter((value, row) => value === values[row - 1] + 1).length >= leastRises * values.length;
}

/** The order of the rows as their time, where a part of the time shows that it is. */
export function rowOrderLine(columns: readonly Column[], rowCount: number): Candidate[] {
  if (!columns.some(comesRound)) return [];
  const unit = unitOfKey({ codes: new Uint32Array(rowCount).map((_, row) => row + 1), count: rowCount + 1 });
  return [{ kind: 'time', columns: [], unit: { ...unit, isTime: true } }];
}
