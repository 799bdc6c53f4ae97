import { cumsum } from 'd3-array';
import type { Condition } from '../../model/condition';
import type { RowPage } from '../../model/explanation';
import { matchesIn } from '../../model/matches';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { rankValues } from '../table/rank-values';
import type { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { cellText } from '../table/table';

/** Higher the more confidently the model is wrong on a row, and lower the more confidently it is right. */
function wrongnessOf({ target, roles }: Dataset): ((row: number) => number) | undefined {
  if (target.kind === 'outcome' || !target.truth) return undefined;
  const { truth } = target;
  if (target.kind === 'numbers')
    return roles.task === 'ranking' ? undefined : (row) => Math.abs(target.model[row] - truth[row]);
  const { predicted, score, probabilities, confidence } = target.model;
  if (score) {
    const middle = score.some((value) => value < 0 || value > 1) ? (roles.threshold ?? 0) : 0.5;
    return (row) => (truth[row] === target.positive ? middle - score[row] : score[row] - middle);
  }
  if (probabilities) return (row) => -(probabilities[truth[row]]?.[row] ?? 0);
  return confidence && ((row) => (predicted[row] === truth[row] ? -confidence[row] : confidence[row]));
}

/** A stable counting sort, with NaN last. */
function highestFirst(rows: Uint32Array, keyOf: (row: number) => number): Uint32Array {
  const { codes, highs } = rankValues(new Float64Array(rows).map(keyOf), true);
  const ends = cumsum(countCodes(codes, highs.length));
  const order = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) order[rows.length - ends[codes[index]]--] = rows[index];
  return order;
}

/** Worst outcome first and undefined ones last. Ties go to the most confidently wrong, and then keep the file's order. */
export function worstFirst(dataset: Dataset, measure: Measure, set: RowSet): Uint32Array {
  const [rows, wrongness, { linear }] = [set.indices(), wrongnessOf(dataset), measure.statistic];
  return highestFirst(wrongness ? highestFirst(rows, wrongness) : rows, (row) => measure.harm(linear[row]));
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
