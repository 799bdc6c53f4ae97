import { formatDate } from '../../model/notation';
import { ascendingDistinct, perColumn } from './statistics';
import {
  allocateCodes,
  decode,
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

/** Class labels are mostly 0, 1, 2 and so on, which are their own codes. */
function codeSmallNumbers(values: Float64Array): Coded | undefined {
  const codes = new Uint8Array(values.length);
  const isUsed = new Uint8Array(256);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const code = (value + 1) & 255;
    if (value === value && (code === missingCode || code - 1 !== value)) return undefined;
    isUsed[(codes[row] = code)] = 1;
  }
  const used = [...isUsed.keys()].filter((code) => code !== missingCode && isUsed[code]);
  const dense = isUsed.map((_, code) => used.indexOf(code) + 1);
  return { distinct: used.map((code) => code - 1), codes: decode(codes, dense, codes) };
}

function codeByHash(values: Float64Array): Coded {
  const distinct = ascendingDistinct(values);
  const codeOf = new Map(distinct.map((value, index) => [value, index + 1]));
  const codes = allocateCodes(values.length, distinct.length + 1);
  for (let row = 0; row < values.length; row++) codes[row] = codeOf.get(values[row]) ?? missingCode;
  return { distinct, codes };
}

function numbersAsCategory(column: NumberColumn): CategoryColumn {
  const { name, values, missingAs, kind } = column;

  const { distinct, codes } = codeSmallNumbers(values) ?? codeByHash(values);
  const spellings = new Map<number, readonly string[]>();
  const levels = distinct.map((value, index) => {
    const written = column.spellings?.get(value);
    if (written) spellings.set(index + 1, written);
    if (written?.length === 1) return written[0].trim();
    return kind === 'date' ? formatDate(value) : String(value);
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
export const asCategory = perColumn((column: Column): CategoryColumn =>
  column.kind === 'category' ? column : column.kind === 'text' ? textAsCategory(column) : numbersAsCategory(column),
);
