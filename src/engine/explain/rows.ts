import { cumsum } from 'd3-array';
import type { Condition } from '../../model/condition';
import type { RowPage } from '../../model/explanation';
import { matchesIn } from '../../model/matches';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { sampleOf } from '../search/row-layout';
import { rankValues } from '../table/rank-values';
import type { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { cellText } from '../table/table';

/** Worst outcome first and undefined ones last; ties keep the file's order. */
export function worstFirst(measure: Measure, set: RowSet): Uint32Array {
  const { rows, values } = sampleOf(set, measure.statistic.linear);
  const { codes, highs } = rankValues(
    values.map((value) => measure.harm(value)),
    true,
  );
  const ends = cumsum(countCodes(codes, highs.length));
  const order = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) order[rows.length - ends[codes[index]]--] = rows[index];
  return order;
}

const [mostCharacters, leadIn] = [2000, 300];

/** A long text is cut to the part around what the conditions found in it. */
function excerpt(text: string | null, column: string, conditions: readonly Condition[]): string | null {
  if (text === null || text.length <= mostCharacters) return text;
  const start = Math.max(
    0,
    Math.min((matchesIn(text, column, conditions)[0]?.[0] ?? 0) - leadIn, text.length - mostCharacters),
  );
  const end = start + mostCharacters;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

export function rowPage(
  { table, roles, fileRows }: Dataset,
  { statistic: { outcomes } }: Measure,
  orderedRows: Uint32Array,
  range: { offset: number; limit: number },
  conditions: readonly Condition[] = [],
): RowPage {
  const leading = [roles.truth, roles.prediction, roles.score, roles.baseline, roles.outcome];
  const columns = [
    ...new Set([...leading.flatMap((role) => table.columns.filter(({ name }) => name === role)), ...table.columns]),
  ];
  const offset = Math.max(0, Math.floor(range.offset));
  const rows = Array.from(orderedRows.subarray(offset, offset + Math.max(0, range.limit)), (row) => ({
    row: (fileRows?.[row] ?? row) + 1,
    outcome: Number.isNaN(outcomes[row]) ? null : outcomes[row],
    cells: columns.map((column) => excerpt(cellText(column, row), column.name, conditions)),
  }));
  return { columns: columns.map(({ name }) => name), total: orderedRows.length, offset, rows };
}
