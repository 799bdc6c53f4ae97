import type { Column } from '../../table/table';
import { namesTime, type Candidate } from './candidates';
import { unitOfKey } from './keys';

// Where the time was left out, the hour still comes round and the temperature still wanders from row to row.

const [judgedRows, farLag] = [4000, 8];
/** Neighbours differ by less than this share of what rows further apart do. Sorting by a related column gives about 1. */
const mostNearness = 0.7;
/** A measurement rises on this share of its steps, and falls on as many. A sorted column does not, nor a person's age. */
const leastTurns = 0.25;

function wanders(column: Column): boolean {
  if (column.kind !== 'number') return false;
  const values = column.values.subarray(0, judgedRows);
  let near = 0, far = 0, rises = 0, falls = 0; // prettier-ignore
  for (let row = farLag; row < values.length; row++) {
    const [step, stride] = [values[row] - values[row - 1], values[row] - values[row - farLag]];
    if (!Number.isFinite(step + stride)) continue;
    near += Math.abs(step);
    far += Math.abs(stride);
    rises += +(step > 0);
    falls += +(step < 0);
  }
  const comesRound = namesTime(column) && falls > 1;
  return near < mostNearness * far && (comesRound ? rises : Math.min(rises, falls)) > leastTurns * values.length;
}

/** The order of the rows as their time, where some feature shows that it is. */
export function rowOrderLine(columns: readonly Column[], rowCount: number): Candidate[] {
  if (!columns.some(wanders)) return [];
  const unit = unitOfKey({
    codes: new Uint32Array(rowCount).map((_, row) => row + 1),
    count: rowCount + 1,
  });
  return [{ kind: 'time', columns: [], unit: { ...unit, isTime: true } }];
}
