import type { PlainCode } from '../../../model/message';
import { commonestCode, countDistinct, levelCounts, rangeOf, sampleRows, usedCodes } from '../../table/statistics';
import { missingCode, take, type CategoryColumn, type Column, type NumberColumn } from '../../table/table';
import { holdsPostalNumbers, valueStructure } from '../../table/value-structure';
import { hintsOf, phraseOf } from './column-names';

const indexName =
  /^(|unnamed:? ?\d*(\.\d+)?|\.\.\.\d+|\.?row|row[ _.]?(id|no|num|number|names?|index|nr)|index|idx|level_0|__index_level_\d+__|_c0|#|inst#)$/i;
const idWord = /^(id|ids|uuid|guid|key|identifier|pk)$/;
/** Times and places in an order count up too, and mean something. */
const orderWord =
  /^(time|timestamp|ts|epoch|date|datetime|year|yr|month|week|day|days|hour|minute|second|seconds|age|period|step|rank|ranking)$/;

export function hasIdName(column: Column): boolean {
  const { words } = hintsOf(column);
  return (
    idWord.test(words.at(-1) ?? '') ||
    words[0] === 'id' ||
    /^(user|customer|passenger|order|patient|session|item)id$/.test(words[0])
  );
}

const unitName =
  /^((patient|subject|participant|person|user|customer|client|member|account|household|student|employee|driver|speaker|author|player|pitcher|batter|athlete|shop|store|session|hospital|clinic|school|machine|sensor|query)( (no|nr|num|number|code|name))?|mrn|[pucsq]id|(subj|store|shop|person|cust)id)$/;

/** Whether it is named after someone or something that has many rows. */
export const namesUnit = (column: Column): boolean => hasIdName(column) || unitName.test(phraseOf(column));

/** No range of store numbers means anything. A `school` of 12 may be years, but one of 120,431 is a code. */
export const holdsCodes = (column: Column): boolean =>
  column.kind === 'number' &&
  namesUnit(column) &&
  rangeOf(column).isWhole &&
  (hasIdName(column) || rangeOf(column).least >= 10_000);

function repeatsInSample({ values }: NumberColumn): number {
  const sample = take(values, sampleRows(values.length, 200)).filter((value) => !Number.isNaN(value));
  return sample.every(Number.isInteger) ? sample.length - new Set(sample).size : Infinity;
}

function numberIdReason(column: NumberColumn): PlainCode | undefined {
  const isNamed = hasIdName(column);
  const repeats = repeatsInSample(column);
  if (repeats > (isNamed ? 100 : 0)) return undefined;
  const { least, most, present, isWhole } = rangeOf(column);
  if (!isWhole || present < 10) return undefined;
  if (isNamed) return countDistinct(column) > present / 2 ? 'id' : undefined;
  const isEpoch = [1, 1e3, 1e6, 1e9].some((unit) => least > 6e8 * unit && most < 4e9 * unit);
  if (isEpoch || holdsPostalNumbers(column) || hintsOf(column).words.some((word) => orderWord.test(word)))
    return undefined;
  // A measurement would have repeated itself about this often.
  const expectedRepeats = present ** 2 / (2 * (most - least + 1));
  const isCounter = most - least + 1 === present;
  if (!(isCounter || expectedRepeats > 20) || countDistinct(column) < present) return undefined;
  return isCounter ? 'rowCounter' : 'uniqueNumbers';
}

function categoryIdReason(column: CategoryColumn, rowCount: number): PlainCode | undefined {
  if (column.levels.length < 10) return undefined;
  const counts = levelCounts(column);
  const [present, distinct] = [rowCount - counts[missingCode], usedCodes(column).length];
  const largest = counts[commonestCode(column)];
  if (distinct < present * (hasIdName(column) ? 0.5 : 0.9) || largest >= Math.max(30, rowCount / 100)) return undefined;
  // Addresses, paths and postal codes fall into groups even where no two are equal.
  const origin = valueStructure(column)?.origin;
  if (origin === 'ip' || origin === 'path' || origin === 'postal') return undefined;
  return 'uniqueValues';
}

/** Why the column only tells rows apart, if it does. Dates and measurements are never ids, however distinct. */
export function idReason(column: Column, rowCount: number): PlainCode | undefined {
  if (column.kind === 'date' || column.kind === 'text') return undefined;
  if (column.kind === 'category') return categoryIdReason(column, rowCount);
  if (column.shownAs) return undefined;
  const isIndex = indexName.test(column.name.trim()) && rangeOf(column).isWhole;
  // An index repeats where folds or frames were stacked, but it has more values than a rating does.
  if (isIndex && countDistinct(column) >= Math.min(rowCount / 2, Math.max(20, rowCount / 20))) return 'rowIndex';
  return numberIdReason(column);
}
