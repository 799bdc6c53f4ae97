import { takeAxis, termAxis, type Axis } from '../features/axis';
import type { Clause } from '../features/clause';
import { chooseMeasure } from '../measures/choose-measure';
import { narrow } from '../roles/narrow';
import { RowSet } from '../table/row-set';
import { sampleRows } from '../table/statistics';
import { columnNamed } from '../table/table';
import { termColumnOf } from '../table/terms';
import type { Region } from './region';
import { studyOf, type Study } from './study';

export interface SampledStudy {
  readonly study: Study;
  /** The same region in the whole study. */
  widened(region: Region): Region;
  /** Those of the whole study's rows that are in the sample. */
  sampled(rows: RowSet): RowSet;
}

/** A study of this share of the rows, for a search that would take many passes over a tall table. Nothing where that saves little. */
export function sampledStudy({ dataset, settings, options }: Study, share: number): SampledStudy | undefined {
  const { rowCount } = dataset.table;
  if (share >= 0.5 || dataset.queries) return undefined;
  const rows = sampleRows(rowCount, Math.ceil(share * rowCount));
  const sample = narrow(dataset, RowSet.of(rowCount, rows));
  const axes = settings.axes.map((axis) => takeAxis(axis, rows, true));
  const wholeAxis = (axis: Axis): Axis => {
    const term = axis.kind === 'category' && axis.feature.term;
    return term
      ? termAxis(termColumnOf(columnNamed(dataset.table, term.column), term))
      : settings.axes[axes.indexOf(axis)];
  };
  return {
    study: studyOf(sample, axes, chooseMeasure(sample, options).measure, options, settings.team),
    widened: (region) => region.map((clause) => ({ ...clause, axis: wholeAxis(clause.axis) }) as Clause),
    sampled: (some) => RowSet.where(rows.length, (row) => some.has(rows[row])),
  };
}
