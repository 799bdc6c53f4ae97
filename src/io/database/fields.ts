import { widenFloat32 } from '../../model/floats';
import { message } from '../../model/message';
import type { FieldReading, TypedField } from '../formats/typed-fields';

/** A column of a database's table. */
export interface Field extends TypedField {
  /** The expression that is fetched, whose cells `reading` converts. */
  readonly select: string;
  readonly reading: FieldReading & { readonly mayBeNaN?: true };
}

/** A whole value keeps every digit, since it may be a key. */
function exactNumber(cell: string | number): number | bigint {
  const [number, whole] = [Number(cell), /^(-?\d{16,})(\.0*)?$/.exec(String(cell))];
  return whole && !Number.isSafeInteger(number) ? BigInt(whole[1]) : number;
}

const dateOf = (milliseconds: string | number): Date | null =>
  Math.abs(Number(milliseconds)) <= 8.64e15 ? new Date(Math.floor(Number(milliseconds))) : null;

/** Dates come as milliseconds since 1970, times of day and durations as seconds, and lists as JSON. */
export const readings = {
  whole: { convert: exactNumber },
  double: { convert: Number, mayBeNaN: true },
  float32: { written: { type: 'float32' }, convert: (cell) => widenFloat32(Math.fround(Number(cell))), mayBeNaN: true },
  decimal: { written: { type: 'decimal' }, convert: exactNumber, mayBeNaN: true },
  boolean: { convert: (cell) => cell === true || cell === 't' },
  text: {},
  other: { written: { type: 'other' } },
  date: { convert: dateOf },
  moment: { written: { zone: 'UTC' }, convert: dateOf },
  time: { written: { type: 'time' }, shownAs: 'time', convert: Number },
  duration: { written: { type: 'duration' }, shownAs: 'duration', convert: Number },
  json: { convert: (cell) => JSON.parse(cell) },
} satisfies Record<string, Field['reading']>;

export const unreadField = (name: string, type: string): Field => ({
  name,
  select: 'NULL',
  reading: { unread: message('otherDatabaseType', [type]) },
});
