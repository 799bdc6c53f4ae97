import type { Column, NumberColumn } from '../../engine/table/table';
import type { Written } from '../../model/input';
import { message, type Message } from '../../model/message';
import { emptyText } from './cells';
import { fewSpellings, type ColumnBuilder } from './column-builder';
import { Dictionary } from './dictionary';
import { labelColumn } from './label-column';
import { listColumn } from './list-column';
import { bestReadings, plainNumbers, type Notation, type Parsing } from './notation';
import { ParsedValues } from './parsed-values';
import { settleDoubt, type NotationClues } from './settle-doubt';
import { versionPairIn } from './versions';

/** A column whose cells are all in. It is finished once the file's other columns have shown their conventions. */
export interface Draft {
  readonly shows?: Notation['convention'];
  finish(clues: NotationClues, notices: Message[]): Column;
}

function writtenAs({ isTyped, holdsStrings, declared }: ColumnBuilder, { notation, habits }: ParsedValues): Written {
  const { type, zone } = declared.written ?? {};
  if ((isTyped && !holdsStrings) || (type && type !== 'other') || zone) return {};
  return holdsStrings && !notation.written ? { decimal: 'point', bare: true } : habits.written;
}

/** Adds what generated code needs to know, and leaves out what would say nothing. */
function described({ missingAs = [], written: own, ...column }: Column, builder: ColumnBuilder): Column {
  const gaps = new Set(missingAs.map((spelling) => (spelling === emptyText && builder.holdsStrings ? '' : spelling)));
  const spelled = [...gaps].filter((spelling) => spelling !== '' || builder.holdsEmptyText).sort();
  const isTrimmed = builder.header !== builder.name && builder.header.trim() === builder.name;
  const { path, cells } = builder.declared.written ?? {};
  const cellsAt = path && own?.cells && !cells && { cellsAt: path.length - 1 };
  const written = { ...own, ...cellsAt, ...(isTrimmed && { header: builder.header }), ...builder.declared.written };
  return {
    ...column,
    ...(spelled.length > 0 && { missingAs: spelled }),
    ...(Object.keys(written).length > 0 && { written }),
  };
}

function numberSpellings({ spellings }: Dictionary, { values, notation }: Parsing): Pick<NumberColumn, 'spellings'> {
  if (spellings.length > fewSpellings || notation.kind === 'date' || notation.shownAs) return {};
  const byValue = new Map<number, string[]>();
  values.forEach((value, code) => byValue.set(value, [...(byValue.get(value) ?? []), spellings[code]].sort()));
  const special = [...byValue].filter(
    ([value, written]) => !Number.isNaN(value) && written.some((spelling) => spelling !== String(value)),
  );
  return special.length > 0 ? { spellings: new Map(special.sort(([a], [b]) => a - b)) } : {};
}

function numberColumn(builder: ColumnBuilder, parsed: ParsedValues, more?: Pick<NumberColumn, 'spellings'>): Column {
  const { notation, values, offsets, missing } = parsed;
  const shownAs = notation.shownAs ?? builder.declared.shownAs;
  const column: NumberColumn = {
    kind: notation.kind,
    name: builder.name,
    values,
    missingAs: [...missing],
    written: { ...writtenAs(builder, parsed), ...(shownAs && builder.holdsClocks && { serial: true }) },
    ...(shownAs && { shownAs }),
    ...(offsets && { offsets }),
    ...more,
  };
  return described(column, builder);
}

export function draftColumn(builder: ColumnBuilder, fileEnds: readonly number[]): Draft {
  const [{ name }, store] = [builder, builder.sealed()];
  if (store === undefined) throw new Error(`Column ${name} must be read again before it is finished.`);
  if (store instanceof ParsedValues)
    return {
      shows: builder.isTyped ? undefined : store.notation.convention,
      finish: () => numberColumn(builder, store),
    };
  const lists = listColumn(builder, store);
  if (lists) return { finish: () => described(lists, builder) };
  const texts = store instanceof Dictionary ? store.texts() : store;
  const readings = bestReadings(texts, builder.isStrings, !!builder.declared.shownAs || builder.holdsClocks);
  const pair = readings[0]?.notation === plainNumbers && store instanceof Dictionary && versionPairIn(store, fileEnds);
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
        notices.push(
          message('strayText', [name, notation.shownAs ?? notation.kind, strayRows, [...strays].sort().slice(0, 4)]),
        );
      const dictionary = store instanceof Dictionary ? store : undefined;
      const parsed = new ParsedValues(notation).start(reading, texts, dictionary?.codes, texts.rowCount);
      return numberColumn(builder, parsed, dictionary && numberSpellings(dictionary, reading));
    },
  };
}
