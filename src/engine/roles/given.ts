import { columnNamed, type Column, type Table } from '../table/table';

/** An option's value that undoes a guess, unless a column has this name. */
export const none = 'none';

export const isDenied = ({ columns }: Table, name: string | undefined): boolean =>
  name === none && !columns.some((column) => column.name === none);

export const givenColumn = (table: Table, name: string | undefined): Column | undefined =>
  name === undefined || isDenied(table, name) ? undefined : columnNamed(table, name);
