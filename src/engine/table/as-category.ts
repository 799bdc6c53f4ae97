import { formatDate } from '../../model/notation';
import { ascendingDistinct, levelCounts, perColumn, rangeOfValues } from './statistics';
import {
  allocateCodes,
  missingCode,
  type CategoryColumn,
  type Codes,
  type Column,
  type NumberColumn,
  type TextColumn,
} from './table';

interface Coded {
  readonly distinct: readonly number[];
  readonly codes: Codes;
}

/** Class labels are mostly 0, 1, 2 and so on, which are their own codes: one pass finds all there is to know. */
const codeSmallNumbers = perColumn((column: NumberColumn): (Coded & { counts: Uint32Array }) | undefined => {
  const { values } = column;
  const codes = new Uint8Array(values.length);
  const counts = new Uint32Array(256);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const code = (value + 1) & 255;
    if (value === value && (code === missingCode || code - 1 !== value)) return undefined;
    counts[(codes[row] = code)]++;
  }
  const used = [...counts.keys()].filter((code) => code !== missingCode && counts[code] > 0);
  const distinct = used.map((code) => code - 1);
  rangeOfValues.remember(values, {
    least: Math.min(...distinct),
    most: Math.max(...distinct),
    present: values.length - counts[missingCode],
    isWhole: true,
  });
  if (used.length > 0 && used.at(-1) !== used.length) {
    const dense = Uint8Array.from(counts, (_, code) => used.indexOf(code) + 1);
    for (let row = 0; row < codes.length; row++) codes[row] = dense[codes[row]];
  }
  return { distinct, codes, counts: Uint32Array.from([missingCode, ...used], (code) => counts[code]) };
});

export const holdsSmallNumbers = (column: NumberColumn): boolean => codeSmallNumbers(column) !== undefined;

function codeByHash(values: Float64Array): Coded {
  const distinct = ascendingDistinct(values);
  const codeOf = new Map(distinct.map((value, index) => [value, index + 1]));
  const codes = allocateCodes(values.length, distinct.length + 1);
  for (let row = 0; row < values.length; row++) codes[row] = codeOf.get(values[row]) ?? missingCode;
  return { distinct, codes };
}

function numbersAsCategory(column: NumberColumn): CategoryColumn {
  const { name, values, missingAs, kind } = column;
  const small = codeSmallNumbers(column);
  const { distinct, codes } = small ?? codeByHash(values);
  const spellings = new Map<number, readonly string[]>();
  const levels = distinct.map((value, index) => {
    const written = column.spellings?.get(value);
    if (written) spellings.set(index + 1, written);
    if (written?.length === 1) return written[0].trim();
    return kind === 'date' ? formatDate(value) : String(value);
  });
  const category: CategoryColumn = {
    kind: 'category',
    name,
    codes,
    levels: ['', ...levels],
    stored: kind,
    spellings,
    ...(missingAs && { missingAs }),
  };
  if (small) levelCounts.remember(category, small.counts);
  return category;
}

function textAsCategory({ name, textAt, missingAs }: TextColumn, rowCount: number): CategoryColumn {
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
export const asCategory = perColumn((column: NumberColumn | CategoryColumn): CategoryColumn =>
  column.kind === 'category' ? column : numbersAsCategory(column),
);

export function anyAsCategory(column: Column, rowCount: number): CategoryColumn {
  return column.kind === 'text' ? textAsCategory(column, rowCount) : asCategory(column);
}
