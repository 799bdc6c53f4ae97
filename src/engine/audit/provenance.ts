import type { Provenance } from '../../model/audit';
import { pathOptions } from '../../model/defaults';
import type { Dataset } from '../roles/dataset';
import type { Input } from '../table/input';
import { compareText } from '../table/order';
import { summariseColumn } from '../table/table';

export function provenanceOf(
  input: Pick<Input, 'files' | 'notices'>,
  dataset: Dataset,
  notices: readonly string[],
): Provenance {
  return {
    version: 1,
    inputs: [...input.files],
    rows: dataset.table.rowCount,
    skippedRows: dataset.skippedRows,
    roles: dataset.roles,
    columns: dataset.table.columns.map(summariseColumn),
    scope: [...dataset.scope],
    notices: [...new Set([...input.notices, ...dataset.notices, ...notices])],
  };
}

/** A result must not show the author's folders. Keys are sorted, so that equal options give equal bytes. */
export function withoutPaths<Options extends object>(options: Options): Options {
  const isPath = (key: string): boolean => (pathOptions as readonly string[]).includes(key);
  const entries = Object.entries(options).filter(([key, value]) => !isPath(key) && value !== undefined);
  return Object.fromEntries(entries.sort(([left], [right]) => compareText(left, right))) as Options;
}
