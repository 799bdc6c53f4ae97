import type { Condition } from '../../model/condition';
import { UserError, type Message, type PlainCode } from '../../model/message';
import type { Roles } from '../../model/roles';
import type { Column } from '../table/table';
import type { Target } from './dataset';

/** What the whole file says about its model, before any row is left out. */
export interface Assignment {
  /** A class that is missing has the code `classes.length`. */
  readonly target: Target;
  /** The file's other predictions with their truths. What was made from them is no feature either. */
  readonly otherTargets?: readonly Target[];
  readonly roles: Omit<Roles, 'features' | 'excluded'>;
  /** The columns that have a role, which is then their reason for being no feature. */
  readonly reasons: ReadonlyMap<Column, PlainCode>;
  /** A row that is empty in one of these is skipped. */
  readonly required: readonly Column[];
  /** Only the rows that meet these have a truth. */
  readonly scope?: readonly Condition[];
  /** The column that names a case, where cases are repeated. */
  readonly unit?: string[];
  readonly notices: readonly Message[];
}

export type Reasons = readonly (readonly [Column | undefined, PlainCode])[];

export const because = (reason: PlainCode, columns: readonly Column[]): Reasons => columns.map((own) => [own, reason]);

/** Later entries win. */
export const reasonsOf = (entries: Reasons): Map<Column, PlainCode> =>
  new Map(entries.filter((entry): entry is [Column, PlainCode] => entry[0] !== undefined));

/** With further roles, and reasons for the columns that have none yet. */
export function amended(read: Assignment, roles: Partial<Roles>, reasons: Reasons = []): Assignment {
  return { ...read, roles: { ...read.roles, ...roles }, reasons: reasonsOf([...reasons, ...read.reasons]) };
}

export const withNotices = (read: Assignment, ...notices: (Message | false | undefined)[]): Assignment => ({
  ...read,
  notices: [...read.notices, ...notices.filter((notice) => !!notice)],
});

/** Nothing where the file cannot be read so. */
export function attempt<Reading>(read: () => Reading): Reading | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
