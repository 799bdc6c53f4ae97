import { rankValues } from './rank-values';
import { memoised } from './statistics';
import {
  allocateCodes,
  missingCode,
  valueText,
  type CategoryColumn,
  type Column,
  type NumberColumn,
  type TextColumn,
} from './table';

function numbersAsCategory(column: NumberColumn): CategoryColumn {
  const { name, values, missingAs, kind } = column;

  const { codes, lows } = rankValues(values, true);
  const spellings = new Map<number, readonly string[]>();
  const levels = Array.from(lows.subarray(1), (value, index) => {
    const written = column.spellings?.get(value);
    if (written) spellings.set(index + 1, written);
    if (written?.length === 1) return written[0].trim();
    return valueText(column, value);
  });
  return {
    kind: 'category',
    name,
    codes,
    levels: ['', ...levels],
    stored: kind,
    spellings,
    ...(missingAs && { missingAs }),
  };
}

function textAsCategory({ name, rowCount, textAt, missingAs }: TextColumn): CategoryColumn {
  const codeOf = new Map<string, number>();
  const codes = allocateCodes(rowCount, rowCount + 1);
  for (let row = 0; row < rowCount; row++) {
    const text = textAt(row);
    if (text === null) continue;
    if (!codeOf.has(text)) codeOf.set(text, codeOf.size + 1);
    codes[row] = codeOf.get(text) ?? missingCode;
  }
  return {
    kind: 'category',
    name,
    codes,
    levels: ['', ...codeOf.keys()],
    stored: 'text',
    ...(missingAs && { missingAs }),
  };
}

/** Numbers become levels in rising order, with the file's own spellings. */
export const asCategory = memoised((column: Column): CategoryColumn =>
  column.kind === 'category' ? column : column.kind === 'text' ? textAsCategory(column) : numbersAsCategory(column),
);
