import type { InputFile } from '../../model/input';
import type { Table } from './table';

/** Everything that was read for one request, as one table. */
export interface Input {
  readonly table: Table;
  readonly files: readonly InputFile[];
  readonly notices: readonly string[];
  /** The columns that came from `--join`. */
  readonly joinedColumns?: readonly string[];
  /** The key of a join, which is no feature. */
  readonly joinKey?: string;
  /** With `--test`: the rows from this index on came from that file. */
  readonly firstTestRow?: number;
  /** With `--baseline-file`: that file's columns, row for row with `table`. */
  readonly baselineTable?: Table;
}
