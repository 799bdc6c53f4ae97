import type { Provenance, Sampling } from '../../model/audit';
import type { Message } from '../../model/message';
import { pathOptions } from '../../model/options/table';
import type { Input, Sample } from '../table/input';
import { compareText } from '../table/order';
import { summariseColumn, take } from '../table/table';
import type { Dataset } from './dataset';
import { identifyingColumns } from './columns/identifying';

export function samplingOf({ chances, unit }: Sample, { table, fileRows }: Dataset): Sampling {
  const own = fileRows ? take(chances, fileRows) : chances;
  return {
    rows: table.rowCount,
    ...(unit && { unit: [...unit] }),
    ...(own.some((chance) => chance !== own[0]) && { isWeighted: true }),
  };
}

/** `notices` are those of the later stages. */
export function provenanceOf<Options extends object>(
  input: Pick<Input, 'files' | 'notices' | 'sample'>,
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
    ...(input.sample && { sample: samplingOf(input.sample, dataset) }),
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
