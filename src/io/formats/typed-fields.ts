import { Precision, Type, type Field } from '@uwdata/flechette';
import { widenFloat32 } from '../../model/floats';
import type { Count } from '../../model/input';
import { message } from '../../model/message';
import type { ColumnBuilder, Declared } from '../columns/column-builder';
import type { TableBuilder } from '../columns/table-builder';
import { indexLevels, intervalReading, periodReading } from './pandas-types';
import { zoneClock } from './zone-clock';

/** What a declared type means for the cells that a library gives. With none of this, they are taken as they come. */
export interface FieldReading extends Declared {
  /** To a number or a date. */
  readonly convert?: (cell: never) => unknown;
  /** To the text that a CSV would hold. */
  readonly spell?: (cell: never) => string | null;
}

/** In the order of Arrow's `TimeUnit`. */
const tickUnits = ['s', 'ms', 'us', 'ns'] as const;
type TickUnit = Count['unit'] & (typeof tickUnits)[number];

function secondsOf(unit: TickUnit): (ticks: number | bigint) => number {
  const perSecond = 1000 ** tickUnits.indexOf(unit);
  // Past 2⁵³ ticks, only whole microseconds are sure to divide to a round number.
  return (ticks) =>
    unit === 'ns' && !Number.isSafeInteger(Number(ticks))
      ? Number(BigInt(ticks) / 1000n) / 1e6
      : Number(ticks) / perSecond;
}

export const float32Reading: FieldReading = { written: { type: 'float32' }, convert: widenFloat32 };

export const timeReading = (unit: TickUnit): FieldReading => ({
  written: { type: 'time', ...(unit === 'ns' && { count: { unit } }) },
  shownAs: 'time',
  convert: secondsOf(unit),
});

/** Big-endian two's complement. */
export function integerOf(bytes: Uint8Array): bigint {
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x0${Buffer.from(bytes).toString('hex')}`));
}

/** A whole value keeps every digit, since it may be a key. */
export function decimalOf(unscaled: bigint, scale: number): bigint | number {
  const one = 10n ** BigInt(scale);
  return unscaled % one === 0n ? unscaled / one : Number(`${unscaled}e-${scale}`);
}

const uuidOf = (bytes: Uint8Array): string =>
  Buffer.from(bytes)
    .toString('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

function zonedReading(zone: string): FieldReading {
  if (/^((Etc\/)?(UTC|GMT)|Z|\+00:00)$/i.test(zone)) return { written: { zone: 'UTC' } };
  try {
    return { written: { zone }, spell: zoneClock(zone) };
  } catch {
    return { unread: message('otherZone', [zone]) };
  }
}

function objectReading(
  entriesOf: (cell: never) => [string, unknown][],
  fieldOf: (key: string) => FieldReading | undefined,
): FieldReading {
  const readEntry = ([key, value]: [string, unknown]): [string, unknown] => {
    const { spell, convert = spell } = fieldOf(key) ?? {};
    return [key, convert && (value ?? null) !== null ? convert(value as never) : value];
  };
  return { fieldOf, convert: (cell) => Object.fromEntries(entriesOf(cell).map(readEntry)) };
}

export function structReading(fields: readonly TypedField[]): FieldReading {
  const readings = new Map(fields.map(({ name, reading }) => [name, reading]));
  const reading = objectReading(Object.entries, (key) => readings.get(key));
  return fields.some(({ reading: { convert, spell } }) => convert ?? spell) ? reading : { fieldOf: reading.fieldOf };
}

/** One library gives a map as an object, and the other as its entries. */
export const mapReading = (values: FieldReading): FieldReading => ({
  ...objectReading(
    (cell: object) => (Array.isArray(cell) ? cell : Object.entries(cell)),
    () => values,
  ),
  isMap: true,
});

/** For the types that Parquet also leaves to the Arrow schema in its metadata. */
export function arrowReading({ type: declared, metadata }: Field): FieldReading {
  const type = declared.typeId === Type.Dictionary ? declared.dictionary : declared;
  const extension = metadata?.get('ARROW:extension:name');
  const details = (): Record<string, string> => JSON.parse(metadata?.get('ARROW:extension:metadata') ?? '{}');
  if (extension === 'pandas.period') return periodReading(details().freq);
  if (extension === 'pandas.interval' && /^(u?int|float|double)/.test(details().subtype))
    return intervalReading(details().closed);
  switch (type.typeId) {
    case Type.Float:
      return type.precision === Precision.SINGLE ? float32Reading : {};
    case Type.Timestamp:
      return type.timezone ? zonedReading(type.timezone) : {};
    case Type.Time:
      return timeReading(tickUnits[type.unit]);
    case Type.Duration: {
      const unit = tickUnits[type.unit];
      return { written: { type: 'duration', count: { unit } }, shownAs: 'duration', convert: secondsOf(unit) };
    }
    case Type.FixedSizeBinary:
      if (extension === 'arrow.uuid') return { convert: uuidOf };
      // The form in which an integer of 128 bits arrives.
      return type.stride === 16 ? { convert: (bytes: Uint8Array) => integerOf(bytes.toReversed()) } : {};
    case Type.Interval:
      return { unread: message('calendarInterval') };
    default:
      return {};
  }
}

/** pandas stores an unnamed index under a name of its own, where its CSV has an empty header. */
const withoutIndexName = (name: string): string => name.replace(/^__index_level_(\d+)__$/, 'Unnamed: $1');

export interface TypedField {
  readonly name: string;
  readonly reading: FieldReading;
}

/** Gives each field that can be read a column, and names the others. */
export function typedColumns<Own extends TypedField>(
  table: TableBuilder,
  fields: readonly Own[],
  pandasMetadata: string | undefined,
): (Own & { column: ColumnBuilder })[] {
  const indexOf = indexLevels(pandasMetadata);
  const columns = table.columnsOf(fields.map(({ name }) => withoutIndexName(name)));
  return fields.flatMap((field, position) => {
    const [{ name, reading }, column] = [field, columns[position]];
    const written = { ...reading.written, ...indexOf(name), ...(name !== withoutIndexName(name) && { header: name }) };
    column.declared = { ...reading, written };
    if (reading.unread) column.unread ??= message('columnUnread', [table.part.name, name, reading.unread]);
    return column.unread ? [] : [{ ...field, column }];
  });
}

function each<Value>(cells: ArrayLike<unknown>, read: (cell: never) => Value): (Value | null)[] {
  const values = new Array<Value | null>(cells.length);
  for (let row = 0; row < cells.length; row++)
    values[row] = (cells[row] ?? null) === null ? null : read(cells[row] as never);
  return values;
}

export function appendTyped(column: ColumnBuilder, { convert, spell }: FieldReading, cells: ArrayLike<unknown>): void {
  if (spell) column.appendSpelled(each(cells, spell));
  else column.appendCells(convert ? each(cells, convert) : cells);
}
