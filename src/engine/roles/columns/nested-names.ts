import type { RoleOptions } from '../../../model/options/table';
import { namesOf, type Column, type Table } from '../../table/table';

const lists = ['ignore', 'include', 'columns', 'categorical'] as const;

const liesIn = ({ written }: Column, name: string): boolean =>
  written?.path?.some((_, end, path) => end > 0 && path.slice(0, end).join('.').trim() === name) ?? false;

/** In a list of columns, the name of an object stands for all of its fields. */
export function withFieldNames(options: RoleOptions, { columns }: Table): RoleOptions {
  const expanded = (name: string): string[] => {
    const fields = namesOf(columns.filter((column) => liesIn(column, name)));
    return fields.length === 0 || columns.some((column) => column.name === name) ? [name] : fields;
  };
  return lists.reduce((all, key) => (all[key] ? { ...all, [key]: all[key].flatMap(expanded) } : all), options);
}
