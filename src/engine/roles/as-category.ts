import { formatDate } from '../../model/number-format';
import {
  allocateCodes,
  missingCode,
  type CategoryColumn,
  type Codes,
  type Column,
  type NumberColumn,
  type TextColumn,
} from '../table/table';
import { perColumn, rangeOf } from './column-facts';

interface Coded {
  readonly distinct: readonly number[];
  readonly codes: Codes;
}

/** Class labels are mostly small whole numbers, which index an array and need no hashing. */
function codeByOffset(values: Float64Array, least: number, span: number): Coded {
  const codeOf = new Uint32Array(span);
  for (let row = 0; row < values.length; row++) if (values[row] === values[row]) codeOf[(values[row] - least) | 0] = 1;
  const distinct: number[] = [];
  for (let offset = 0; offset < span; offset++) if (codeOf[offset]) codeOf[offset] = distinct.push(least + offset);
  const codes = allocateCodes(values.length, distinct.length + 1);
  for (let row = 0; row < values.length; row++)
    if (values[row] === values[row]) codes[row] = codeOf[(values[row] - least) | 0];
  return { distinct, codes };
}

function codeByHash(values: Float64Array): Coded {
  const seen = new Set(values);
  seen.delete(NaN);
  const distinct = [...Float64Array.from(seen).sort()];
  const codeOf = new Map(distinct.map((value, index) => [value, index + 1]));
  const codes = allocateCodes(values.length, distinct.length + 1);
  for (let row = 0; row < values.length; row++) codes[row] = codeOf.get(values[row]) ?? missingCode;
  return { distinct, codes };
}

function numbersAsCategory(column: NumberColumn): CategoryColumn {
  const { name, values, missingAs, kind } = column;
  const { least, most, isWhole, present } = rangeOf(column);
  const isCompact = present > 0 && isWhole && most - least < 2 ** 16;
  const { distinct, codes } = isCompact ? codeByOffset(values, least, most - least + 1) : codeByHash(values);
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
