import type { ReportProgress } from '../../model/engine-api';
import type { Rules } from '../../model/rules';
import { association, finiteRange, sampleRows } from '../table/statistics';
import { take, valuesAt, type NumberColumn } from '../table/table';
import { meanOf, tallyOf } from '../table/tally';

/** Pairs times rows. Past this, pairs are screened on a sample, and only those that could correlate are measured. */
const screeningWork = 2e7;
const leastSampleRows = 128;
/** A sample clears a pair that lies this many standard errors under the limit. */
const screeningMargin = 5;

interface Profile {
  readonly name: string;
  readonly values: Float64Array;
  readonly sample: Float64Array;
  /** The row furthest from the mean. One shared outlier can make a correlation that no sample shows. */
  readonly extremeRow: number;
}

function profileOf(name: string, values: Float64Array, sampleSize: number): Profile {
  const sample = sampleSize < values.length ? take(values, sampleRows(values.length, sampleSize)) : values;
  const [least, most] = finiteRange(values);
  const mean = meanOf(tallyOf(sample)) ?? 0;
  return { name, values, sample, extremeRow: values.indexOf(most - mean > mean - least ? most : least) };
}

function mayCorrelate(left: Profile, right: Profile, limit: number): boolean {
  if (left.sample === left.values || left.extremeRow === right.extremeRow) return true;
  const { correlation, rows } = association(left.sample, right.sample);
  return !(Math.atanh(Math.abs(correlation)) + screeningMargin / Math.sqrt(rows - 3) < Math.atanh(limit));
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

  const kept: Profile[] = [];
  const dropped: Rules['dropped'] = [];
  columns.forEach((column, index) => {
    report({ stage: 'findingCorrelations', fraction: (index / columns.length) ** 2 });
    const profile = profileOf(column.name, valuesAt(column.values, rows), sampleSize);
    for (const earlier of kept) {
      if (!mayCorrelate(earlier, profile, limit)) continue;
      const { correlation, rows: paired } = association(earlier.values, profile.values);
      if (paired < 3 || !(Math.abs(correlation) > limit)) continue;
      // Rounded, since the last digits follow the order of the rows.
      dropped.push({ column: column.name, correlatedWith: earlier.name, correlation: Number(correlation.toFixed(9)) });
      return;
    }
    kept.push(profile);
  });
  return dropped;
}
