import { asCategory } from '../../engine/table/as-category';
import { noRow, takeInput, type Input } from '../../engine/table/input';
import { RowSet } from '../../engine/table/row-set';
import { allocateCodes, cellText, isNumeric, namesOf, takeColumn, type Column } from '../../engine/table/table';
import type { ReportProgress } from '../../model/engine-api';
import { withJoin } from './second-file';

/** One column from the rows of `first` up to `end`, and those of `second` from there. */
function spliced(first: Column, second: Column, end: number): Column {
  if (isNumeric(first) && isNumeric(second))
    return { ...second, values: second.values.map((value, row) => (row < end ? first.values[row] : value)) };
  const [own, other] = [first, second].map(asCategory);
  const levels = [...new Set([...other.levels, ...own.levels.slice(1)])];
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = allocateCodes(other.codes.length, levels.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] = row < end ? own.codes[row] && (codeOf.get(own.levels[own.codes[row]]) ?? 0) : other.codes[row];
  return { ...other, levels, codes };
}

/** As `withJoin`. Where the reference has the second file's columns itself, such as the truth, only the audited rows are joined. */
export function withJoinBesideReference(
  input: Input,
  joined: Input,
  on: string | undefined,
  report: ReportProgress,
): Input {
  const { table, firstReferenceRow: end } = input;
  const audited = RowSet.all(end ?? 0).indices();
  const kept = table.columns.filter(
    (column) =>
      namesOf(joined.table.columns).includes(column.name) && audited.every((row) => cellText(column, row) === null),
  );
  if (end === undefined || kept.length === 0) return withJoin(input, joined, on, report);
  const others = table.columns.filter((column) => !kept.includes(column));
  const own = withJoin(takeInput({ ...input, table: { ...table, columns: others } }, audited), joined, on, report);
  const padded = (rows: Uint32Array): Uint32Array => {
    const longer = new Uint32Array(rows.length + table.rowCount - end).fill(noRow);
    longer.set(rows.subarray(0, end));
    longer.set(rows.subarray(end), table.rowCount);
    return longer;
  };
  const added = own.table.columns.slice(others.length).map((column) => {
    const [longer, namesake] = [takeColumn(column, padded(audited)), kept.find(({ name }) => name === column.name)];
    return namesake ? spliced(longer, namesake, end) : longer;
  });
  return {
    ...own,
    table: { ...table, columns: [...others, ...added] },
    firstReferenceRow: end,
    unmatched: own.unmatched && { ...own.unmatched, rows: padded(own.unmatched.rows) },
  };
}
