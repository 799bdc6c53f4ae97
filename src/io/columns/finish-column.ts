import { rangeOf } from '../../engine/table/statistics';
import { decode, type Column, type NumberColumn } from '../../engine/table/table';
import type { Written } from '../../model/input';
import { message, type Message } from '../../model/message';
import { fewSpellings, type ColumnBuilder } from './column-builder';
import { Dictionary } from './dictionary';
import { dictionaryOf, labelColumn } from './label-column';
import { bestReadings, plainNumbers, type Notation, type Parsing, type Texts } from './notation';
import { PackedText } from './packed-text';
import { ParsedValues } from './parsed-values';
import { settleDoubt, type NotationClues } from './settle-doubt';
import { versionPair } from './versions';

/** A column whose cells are all in. It is finished once the file's other columns have shown their conventions. */
export interface Draft {
  readonly shows?: Notation['convention'];
  finish(clues: NotationClues, notices: Message[]): Column;
}

function writtenAs(builder: ColumnBuilder, notation: Notation, hasPercent: boolean): Written | undefined {
  if (builder.isTyped && !builder.holdsStrings) return undefined;
  const written = notation.written ?? (builder.holdsStrings ? { decimal: 'point' } : undefined);
  return hasPercent ? { ...written, percent: true } : written;
}

/** Adds what generated code needs to know, and leaves out what would say nothing. */
function described({ missingAs = [], ...column }: Column, builder: ColumnBuilder, notation?: Written): Column {
  const spelled = missingAs.filter((spelling) => spelling !== '' || builder.holdsEmptyText).sort();
  const isTrimmed = builder.header !== builder.name && builder.header.trim() === builder.name;
  const written = isTrimmed ? { ...notation, header: builder.header } : notation;
  return { ...column, ...(spelled.length > 0 && { missingAs: spelled }), ...(written && { written }) };
}

function numberSpellings({ spellings }: Dictionary, { values, notation }: Parsing): Pick<NumberColumn, 'spellings'> {
  if (spellings.length > fewSpellings || notation.kind === 'date') return {};
  const byValue = new Map<number, string[]>();
  values.forEach((value, code) => byValue.set(value, [...(byValue.get(value) ?? []), spellings[code]].sort()));
  const special = [...byValue].filter(
    ([value, written]) => !Number.isNaN(value) && written.some((spelling) => spelling !== String(value)),
  );
  return special.length > 0 ? { spellings: new Map(special.sort(([a], [b]) => a - b)) } : {};
}

function readColumn(builder: ColumnBuilder, store: Dictionary | PackedText, texts: Texts, reading: Parsing): Column {
  const { notation, values, missing, strays } = reading;
  const hasPercent = !!notation.written?.decimal && values.some((_, index) => texts.textAt(index).includes('%'));
  const column: NumberColumn = {
    kind: notation.kind,
    name: builder.name,
    missingAs: [...missing, ...strays],
    ...(store instanceof Dictionary
      ? { values: decode(store.codes, values, new Float64Array(store.rowCount)), ...numberSpellings(store, reading) }
      : { values }),
  };
  return described(column, builder, writtenAs(builder, notation, hasPercent));
}

/** A spreadsheet that loses a date's format saves the number of days since 1900, here of the years 1970 to 2064. */
export function serialDateNotices(column: Column): Message[] {
  if (column.kind !== 'number' || !/(^|[\s_.])(date|datetime|timestamp)($|[\s_.])|_at$/i.test(column.name)) return [];
  const { present, least, most } = rangeOf(column);
  return present > 0 && least >= 25_569 && most <= 60_000 ? [message('serialDates', [column.name])] : [];
}

export function draftColumn(builder: ColumnBuilder): Draft {
  const { name, store: collected } = builder;
  if (collected === undefined) throw new Error(`Column ${name} must be read again before it is finished.`);
  if (collected instanceof ParsedValues) {
    const { notation, values, missing, hasPercent } = collected;
    const column: NumberColumn = { kind: notation.kind, name, values, missingAs: [...missing] };
    const finish = (): Column => described(column, builder, writtenAs(builder, notation, hasPercent));
    return { shows: builder.isTyped ? undefined : notation.convention, finish };
  }
  if (collected instanceof PackedText) collected.seal();
  const store = (builder.store = collected instanceof PackedText ? (dictionaryOf(collected) ?? collected) : collected);
  const texts = store instanceof Dictionary ? store.texts() : store;
  const readings = bestReadings(texts, builder.isStrings);
  const pair = readings[0]?.notation === plainNumbers && store instanceof Dictionary && versionPair(store.spellings);
  if (readings.length === 0 || pair)
    return {
      finish(_, notices) {
        if (pair) notices.push(message('readAsCodes', [name, ...pair]));
        return described(labelColumn(builder, store), builder);
      },
    };
  return {
    shows: readings.length === 1 ? readings[0].notation.convention : undefined,
    finish(clues, notices) {
      const reading = readings.length === 1 ? readings[0] : settleDoubt(name, texts, readings, clues);
      const { notation, strayRows, strays } = reading;
      if (strayRows > 0)
        notices.push(message('strayText', [name, notation.kind, strayRows, [...strays].sort().slice(0, 4)]));
      return readColumn(builder, store, texts, reading);
    },
  };
}
