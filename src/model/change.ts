import type { Condition } from './condition';
import type { Interval } from './interval';
import type { Estimate, Finding } from './subgroup';

/** Some rows whose share of all rows is not what it was. */
export interface MixShift extends Pick<Estimate, 'rows' | 'defined' | 'value'> {
  conditions: Condition[];
  share: number;
  /** The same in the reference. */
  was: Pick<Estimate, 'rows' | 'defined' | 'value'> & { share: number };
}

/** How the audited rows differ from the reference rows. `Audit.findings` holds the subgroups that got worse. */
export interface Change {
  /** The reference: its file's name, or the conditions on its rows. */
  file?: string;
  conditions?: Condition[];
  /** The metric on all its rows. */
  was: Estimate;
  /** These add up to the value less what it was. `mix` is what the reference's own values would give at today's shares. */
  mix: number | null;
  performance: number | null;
  /** Of `performance`. */
  interval: Interval | null;
  /** On performance alone. */
  verdict: 'worse' | 'better' | 'same' | 'unknown';
  /** It is `worse` only without wild values and outages, which its figures include. */
  isWorseApart?: true;
  /** The audited rows have no truth yet, so the metric is the mean prediction. */
  awaitsTruth?: true;
  improvements: Finding[];
  /** With no truth yet: where the predictions have moved. */
  shifts: Finding[];
  /** The largest change of share first. */
  moved: MixShift[];
  /** For each column that has some, the values that the reference lacks. */
  newValues: MixShift[];
  /** Columns with values only in the reference, and only in the audited rows. */
  lostColumns: string[];
  addedColumns: string[];
  /** Features of which the two sides hardly share a value, so that no subgroup is compared by them. */
  unlikeColumns: string[];
}

/** A subgroup's metric changed at once, and the other rows' did not follow. Times are UTC milliseconds. */
export interface Onset {
  column: string;
  /** The first time after the change. */
  time: number;
  before: number;
  after: number;
}

type TimePoint = Pick<Estimate, 'rows' | 'defined' | 'value' | 'interval'> & { time: number };

/** The metric in equal spans of time, each named by its start. */
export interface Timeline {
  column: string;
  inside: TimePoint[];
  rest: TimePoint[];
  onset?: Onset;
}
