import type { Provenance } from '../../model/audit';
import type { Message } from '../../model/message';
import { pathOptions } from '../../model/options/table';
import type { Input } from '../table/input';
import { compareText } from '../table/order';
import { summariseColumn } from '../table/table';
import type { Dataset } from './dataset';
import { identifyingColumns } from './columns/identifying';

/** `notices` are those of the later stages. */
export function provenanceOf<Options extends object>(
  input: Pick<Input, 'files' | 'notices'>,
  dataset: Dataset,
  options: Options,
  notices: readonly Message[],
): Provenance & { options: Options } {
  // A result must not show the author's folders. Keys are sorted, so that equal options give equal bytes.
  const shown = Object.entries(options)
    .filter(([key, value]) => value !== undefined && !pathOptions.some((path) => path === key))
    .sort(([left], [right]) => compareText(left, right));
  const all = [...input.notices, ...dataset.notices, ...notices];
  return {
    version: 1,
    inputs: [...input.files],
    rows: dataset.table.rowCount,
    skippedRows: dataset.skippedRows,
    roles: dataset.roles,
    columns: dataset.table.columns.map(summariseColumn),
    scope: dataset.scope,
    ...(dataset.leftOut && { leftOut: dataset.leftOut }),
    ...(dataset.baselineScope && { baselineScope: dataset.baselineScope }),
    ...(dataset.part && { part: dataset.part }),
    ...(dataset.parts && { parts: dataset.parts }),
    identifying: identifyingColumns(dataset),
    notices: [...new Map(all.map((notice) => [JSON.stringify(notice), notice])).values()],
    options: Object.fromEntries(shown) as Options,
  };
}
