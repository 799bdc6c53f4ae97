import { cellText, isNumeric, summariseColumn, type Column } from '../../engine/table/table';
import type { InputFile } from '../../model/input';
import { isMissingValue } from '../columns/missing';
import type { Key } from './match-keys';

/** What every language strips. */
const padding = /^[ \t\r\n\u00a0]+|[ \t\r\n\u00a0]+$/g;

/** Each label of the column with a way in which the file spells it. */
function* spellingsIn(column: Column): Generator<[label: string, spelling: string]> {
  if (column.kind === 'text')
    for (let row = 0; row < column.rowCount; row++) {
      const label = column.textAt(row);
      if (label !== null) yield [label, column.exactAt?.(row) ?? label];
    }
  if (column.kind === 'category')
    for (const [code, label] of column.levels.entries())
      if (code > 0) for (const spelling of column.spellings?.get(code) ?? [label]) yield [label, spelling];
}

/** `plain`: any reader gives values that are equal just where the keys are. `odd`: stripping them is not enough. */
function formOf(column: Column): 'plain' | 'loose' | 'odd' {
  const isDescribed = Object.keys(column.written ?? {}).some((habit) => habit !== 'index');
  if (isNumeric(column)) {
    const isWhole = column.kind === 'number' && !column.shownAs && column.values.every(Number.isInteger);
    return isWhole && !isDescribed ? 'plain' : 'loose';
  }
  let isLoose = isDescribed;
  for (const [label, spelling] of spellingsIn(column)) {
    if (label !== spelling && label !== spelling.replace(padding, '')) return 'odd';
    isLoose ||= label !== spelling || isMissingValue(label) || !Number.isNaN(Number(label));
  }
  return isLoose ? 'loose' : 'plain';
}

function hasGaps(column: Column, rowCount: number): boolean {
  if (isNumeric(column)) return column.values.some(Number.isNaN);
  for (let row = 0; row < rowCount; row++) if (cellText(column, row) === null) return true;
  return false;
}

/** What code must know to match these keys. Nothing where it cannot: a number and a text match by their spelling here. */
export function keyForCode({ pairs }: Key, rowCounts: readonly number[]): Pick<InputFile, 'key' | 'looseKey'> {
  const forms = pairs.flat().map(formOf);
  const typeOf = (column: Column): string => (isNumeric(column) ? `${column.kind} ${column.shownAs}` : 'text');
  if (forms.includes('odd') || pairs.some(([left, right]) => typeOf(left) !== typeOf(right))) return {};
  const key = pairs.map((pair) => pair.map(({ name }) => name));
  const gaps = pairs.some((pair) => pair.some((column, side) => hasGaps(column, rowCounts[side])));
  if (!gaps && !forms.includes('loose')) return { key };
  return { key, looseKey: { columns: pairs.map((pair) => pair.map(summariseColumn)), hasGaps: gaps } };
}
