import type { ReportProgress } from '../../model/progress';
import type { Rules } from '../../model/rules';
import type { NumberColumn } from '../table/table';
import { take } from '../table/take-rows';

/** Pairs times rows. Past this, pairs are screened on a sample, and only those that could correlate are measured. */
const screeningWork = 2e7;
const leastSampleRows = 128;
/** A sample clears a pair that lies this many standard errors under the limit. */
const screeningMargin = 5;

interface Profile {
  readonly column: NumberColumn;
  readonly mean: number;
  /** The row furthest from the mean. One shared outlier can make a correlation that no sample shows. */
  readonly extremeRow: number;
  readonly sample: Float64Array;
}

function profileOf(column: NumberColumn, rows: Uint32Array, sampleRows: Uint32Array): Profile {
  const { values } = column;
  let count = 0;
  let sum = 0;
  let lowRow = -1;
  let highRow = -1;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!Number.isFinite(values[row])) continue;
    if (count++ === 0) lowRow = highRow = row;
    sum += values[row];
    if (values[row] < values[lowRow]) lowRow = row;
    if (values[row] > values[highRow]) highRow = row;
  }
  const mean = sum / count;
  const extremeRow = values[highRow] - mean > mean - values[lowRow] ? highRow : lowRow;
  return { column, mean, extremeRow, sample: take(values, sampleRows) };
}

/** Pearson's r over the rows that have both values; NaN where one of them is constant there. */
function correlate(left: Profile, right: Profile, rows?: Uint32Array): { r: number; count: number } {
  const xs = rows ? left.column.values : left.sample;
  const ys = rows ? right.column.values : right.sample;
  const length = (rows ?? xs).length;
  const { mean: meanX } = left;
  const { mean: meanY } = right;
  let count = 0, sumX = 0, sumY = 0, sumXX = 0, sumYY = 0, sumXY = 0; // prettier-ignore
  for (let index = 0; index < length; index++) {
    const row = rows ? rows[index] : index;
    const x = xs[row] - meanX;
    const y = ys[row] - meanY;
    if (!Number.isFinite(x + y)) continue;
    count++;
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumYY += y * y;
    sumXY += x * y;
  }
  const spreadX = sumXX - (sumX * sumX) / count;
  const spreadY = sumYY - (sumY * sumY) / count;
  if (count < 3 || spreadX <= 1e-10 * sumXX || spreadY <= 1e-10 * sumYY) return { r: NaN, count };
  return { r: Math.max(-1, Math.min(1, (sumXY - (sumX * sumY) / count) / Math.sqrt(spreadX * spreadY))), count };
}

function mayCorrelate(left: Profile, right: Profile, limit: number): boolean {
  if (left.extremeRow === right.extremeRow) return true;
  const { r, count } = correlate(left, right);
  return !(Math.atanh(Math.abs(r)) + screeningMargin / Math.sqrt(count - 3) < Math.atanh(limit));
}

/** Each column that correlates above `limit` with an earlier one that is kept. */
export function correlatedColumns(
  columns: readonly NumberColumn[],
  rows: Uint32Array,
  limit: number,
  report: ReportProgress,
): Rules['dropped'] {
  if (limit >= 1 || columns.length < 2) return [];
  const pairs = (columns.length * (columns.length - 1)) / 2;
  const sampleSize = Math.max(leastSampleRows, Math.floor(screeningWork / pairs));
  const isScreened = sampleSize < rows.length;
  // Steps of the golden ratio spread evenly and follow no period in the file.
  const sampleRows = new Uint32Array(isScreened ? sampleSize : 0).map(
    (_, index) => rows[Math.floor(((index * 0.618033988749895) % 1) * rows.length)],
  );
  const kept: Profile[] = [];
  const dropped: Rules['dropped'] = [];
  columns.forEach((column, index) => {
    report({ stage: 'Looking for correlated features', fraction: (index / columns.length) ** 2 });
    const profile = profileOf(column, rows, sampleRows);
    for (const earlier of kept) {
      if (isScreened && !mayCorrelate(earlier, profile, limit)) continue;
      const { r } = correlate(earlier, profile, rows);
      if (!(Math.abs(r) > limit)) continue;
      // Rounded, since the last digits follow the order of the rows.
      dropped.push({ column: column.name, correlatedWith: earlier.column.name, correlation: Number(r.toFixed(9)) });
      return;
    }
    kept.push(profile);
  });
  return dropped;
}
