import { minIndex } from 'd3-array';
import { datePartValues, type Condition, type DatePart } from '../../model/condition';
import { doubleBelow } from '../../model/floats';
import { UserError } from '../../model/message';
import { subjectOf, valueNotations, valueTypeOf } from '../../model/notation';
import { ownBound } from '../../model/times';
import { asCategory } from './as-category';
import { dayLength } from './date-parts';
import { labelKey, meansYes } from './labels';
import { boundFormat, rangeCondition } from './range-conditions';
import { spellingsOf, usedCodes } from './statistics';
import { isNumeric, valueText, type Column, type NumberColumn } from './table';

export type Inequality = '<' | '<=' | '>' | '>=';

/** The moment on the file's clock, as the row nearest in time has that. */
function onOwnClock({ values, offsets }: NumberColumn, moment: number): number {
  if (!offsets) return moment;
  const nearest = minIndex(values, (time, row) => Math.abs(time - offsets[row] * 60_000 - moment));
  return moment + offsets[nearest] * 60_000;
}

function valueOf(column: NumberColumn, text: string): number {
  const type = valueTypeOf(column);
  const isCount = type === 'date' && !!column.written?.count && /^[\d.]+(e\d+)?$/.test(text);
  const value = isCount ? ownBound(column, Number(text)) : valueNotations[type].parse(text);
  if (!Number.isFinite(value)) throw new UserError('filterValue', [text, column.name, type], 'where');
  return type === 'date' && /(Z|[+-]\d\d:\d\d)$/.test(text) ? onOwnClock(column, value) : value;
}

/** Conditions only have > and ≤, so "x < v" is said with the highest value that the column has below v. */
function highestBelow({ values, kind, shownAs, isSample }: NumberColumn, limit: number): number {
  // A database keeps times of day to the microsecond.
  if (isSample) return kind === 'date' ? limit - 1 : shownAs === 'time' ? limit - 1e-6 : doubleBelow(limit);
  let highest = -Infinity;
  for (let row = 0; row < values.length; row++) if (values[row] < limit && values[row] > highest) highest = values[row];
  return highest === -Infinity ? Math.floor(limit - Math.max(1, Math.abs(limit) * 1e-9)) : highest;
}

export function comparisonCondition(column: Column, comparison: Inequality, text: string): Condition {
  if (!isNumeric(column)) throw new UserError('filterOrdersText', [column.name, comparison], 'where');
  const value = valueOf(column, text);
  if (comparison === '>' || comparison === '<=')
    return rangeCondition(column, comparison === '>' ? { gt: value } : { le: value });
  const below = highestBelow(column, value);
  const condition = rangeCondition(column, comparison === '<' ? { le: below } : { gt: below });
  return {
    ...condition,
    label: `${subjectOf(condition)} ${comparison === '<' ? '<' : '≥'} ${boundFormat(column)(value)}`,
  };
}

/** A day with no time stands for the whole day. */
function equalCondition(column: NumberColumn, text: string): Condition {
  const value = valueOf(column, text);
  const le =
    column.kind === 'date' && /^\d{4}-\d\d-\d\d$/.test(text)
      ? Math.max(value, highestBelow(column, value + dayLength))
      : value;
  return rangeCondition(column, { gt: highestBelow(column, value), le }, value);
}

export function valuesCondition(column: Column, texts: readonly string[], isNegated: boolean): Condition {
  if (isNumeric(column) && texts.length === 1 && !isNegated) return equalCondition(column, texts[0]);
  if (isNumeric(column) && column.lengthOf) throw new UserError('filterListsLengths', [], 'where');
  if (valueTypeOf(column) === 'date') throw new UserError('filterListsDates', [column.name], 'where');
  const category = asCategory(column);
  const codes = usedCodes(category);
  const meaning = (text: string): string | boolean => meansYes(text) ?? labelKey(text);
  const codesFor = (text: string): number[] => {
    const written = isNumeric(column) ? valueText(column, valueOf(column, text)) : text.trim();
    const tests = [
      (level: string) => level === written,
      (level: string) => labelKey(level) === labelKey(written),
      (level: string) => category.stored === 'boolean' && meaning(level) === meaning(written),
    ];
    for (const test of tests) {
      const found = codes.filter((code) => test(category.levels[code]));
      if (found.length > 0) return found;
    }
    if (isNumeric(column) || column.isSample) return [];
    throw new UserError('filterLevel', [text, column.name, codes.map((code) => category.levels[code]).sort()], 'where');
  };
  const named = new Set(texts.flatMap(codesFor));
  const selected = codes.filter((code) => named.has(code) !== isNegated);
  const except = isNegated && named.size > 0 ? [...named].map((code) => category.levels[code]) : undefined;
  const condition = { column: column.name, in: spellingsOf(category, selected), ...(except && { except }) };
  if (!column.isSample) return condition;
  const unseen = texts.filter((text) => codesFor(text).length === 0).map((text) => text.trim());
  if (!isNegated) return { ...condition, in: [...condition.in, ...unseen] };
  return {
    ...condition,
    isOpen: true,
    ...(texts.length > 0 && { except: [...spellingsOf(category, [...named]), ...unseen] }),
  };
}

export function presentCondition(column: Column): Condition {
  if (column.kind === 'text' || column.isList) return { column: column.name, part: 'length' };
  return isNumeric(column) ? rangeCondition(column, {}) : valuesCondition(column, [], true);
}

export function partCondition(column: Column, part: DatePart, texts: readonly string[], isNegated: boolean): Condition {
  const all = datePartValues[part];
  const named = texts.map((text) => {
    const isNamed = (value: string, at: number): boolean =>
      part === 'hour'
        ? Number(text) === at
        : (text.length >= 3 && value.toLowerCase().startsWith(text.toLowerCase())) ||
          (part === 'month' && Number(text) === at + 1);
    const value = all.find(isNamed);
    if (value === undefined) throw new UserError('filterPart', [text, part], 'where');
    return value;
  });
  return { column: column.name, part, in: all.filter((value) => named.includes(value) !== isNegated) };
}
