import { isRange, isTerm, type Condition } from '../model/condition';
import type { ColumnSummary, InputFile } from '../model/input';
import type { CodeColumn } from './dialect';
import { stepsTo } from './nesting';
import { rewritesFor } from './rewrites';

interface Source {
  columns: readonly ColumnSummary[];
  inputs?: readonly InputFile[];
}

function columnOf({ columns, inputs = [] }: Source, name: string): CodeColumn {
  const column = columns.find((candidate) => candidate.name === name) ?? { name, kind: 'category', stored: 'text' };
  const format = inputs.at(0)?.format ?? 'csv';
  const isGuessed = [format, ...inputs.filter(({ role }) => role === 'join').map((file) => file.format)].some((each) =>
    /csv|xlsx/.test(each),
  );
  const usual = { missingAs: [], written: {}, format, isGuessed, isKept: false, steps: [], rewrites: [] };
  const own: CodeColumn = { ...usual, ...column, steps: stepsTo(column), rewrites: rewritesFor(column) };
  if (own.steps.length === 0) return column.isList ? { ...own, missingAs: [] } : own;
  const { written, missingAs, isList } = own;
  const { position, index } = written.path ? {} : written;
  const header = written.path?.[0] ?? written.header ?? name;
  const hasStrays =
    isList &&
    !written.separator &&
    own.steps.at(-1)?.key === undefined &&
    missingAs.some((gap) => gap !== '' || !isGuessed);
  return {
    ...own,
    root: { ...usual, name: header.trim(), kind: 'text', stored: 'text', written: { header, position, index } },
    format: written.cells ? 'cells' : format,
    isGuessed: false,
    missingAs: isList ? [] : missingAs,
    written: { ...written, ...(hasStrays && { strays: true }) },
  };
}

/** For its words and its length, a blank cell is a text unless a file with no types leaves it empty, and a code must stay one. */
export function columnFor(context: Source, condition: Condition): CodeColumn {
  const column = columnOf(context, condition.column);
  const { missingAs, written, isGuessed, isList } = column;
  const isText = isTerm(condition) || (isRange(condition) && condition.part);
  // A list of objects that has no text joins to an empty one.
  const emptied = column.steps.at(-1)?.kind === 'join' && !missingAs.includes('') ? [''] : [];
  if (!isText || isList) return { ...column, missingAs: [...missingAs, ...emptied] };
  return {
    ...column,
    missingAs: [...missingAs.filter((gap) => (gap === '' ? isGuessed : gap.trim())), ...emptied],
    written: { ...written, ...(written.codes && { codes: 'other' }) },
  };
}
