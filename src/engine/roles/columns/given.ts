import { UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Input } from '../../table/input';
import { columnNamed, type Column, type Table } from '../../table/table';

/** An option's value that undoes a guess, unless a column has this name. */
export const none = 'none';

export const isDenied = ({ columns }: Table, name: string | undefined): boolean =>
  name === none && !columns.some((column) => column.name === none);

export const givenColumn = (table: Table, name: string | undefined): Column | undefined =>
  name === undefined || isDenied(table, name) ? undefined : columnNamed(table, name);

export const columnsNamed = ({ columns }: Table, ...names: (string | null | undefined)[]): (Column | undefined)[] =>
  names.map((name) => columns.find((column) => column.name === name));

/** A baseline in a file of its own goes by the file's name. */
export const baselineName = ({ files }: Input, column: Column): string =>
  files.find(({ role }) => role === 'baseline')?.name ?? column.name;

/** The column that `own` is compared with. In a baseline's file it is the namesake. */
export function baselineBeside(
  { table, baselineTable }: Input,
  own: Column,
  { baseline }: RoleOptions,
): Column | undefined {
  const column = baselineTable ? givenColumn(baselineTable, baseline ?? own.name) : givenColumn(table, baseline);
  if (column === own) throw new UserError('baselineHasRole', [own.name], 'baseline');
  return column;
}
