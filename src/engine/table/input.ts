import type { InputFile } from '../../model/input';
import type { Message } from '../../model/message';
import type { Table } from './table';

/** Everything that was read for one request, as one table. */
export interface Input {
  readonly table: Table;
  readonly files: readonly InputFile[];
  readonly notices: readonly Message[];
  /** The columns that came from the joined file, without its key. */
  readonly joinedColumns?: readonly string[];
  /** The key of a join, which is no feature. */
  readonly joinKey?: string;
  /** The rows from this index on came from the test file. */
  readonly firstTestRow?: number;
  /** The columns of the baseline's file, row for row with `table`. */
  readonly baselineTable?: Table;
}

/** By column: each child's parent. */
export type Taxonomy = ReadonlyMap<string, ReadonlyMap<string, string>>;
