import type { DateOrder, DecimalMark, ShownAs, Written } from '../../model/input';
import {
  parseClockDuration,
  parseIsoDuration,
  parseMonth,
  parseQuarter,
  parseTimeOfDay,
  signedParser,
} from '../../model/times';
import { dateParser, weekParser } from './dates';
import { isMissingValue } from './missing';
import { isIdentifier, parsePlain, parseWhole, parseWritten } from './numbers';

/** One way of writing numbers or dates. */
export interface Notation {
  readonly kind: 'number' | 'date';
  readonly shownAs?: ShownAs;
  /** NaN where the text is not written this way. */
  readonly parse: (text: string) => number;
  /** The side that this notation takes, where the same text can be read in two ways. */
  readonly convention?: DecimalMark | DateOrder;
  readonly written?: Written;
}

export const plainNumbers: Notation = { kind: 'number', parse: parsePlain, convention: 'point' };
export const plainDates: Notation = { kind: 'date', parse: dateParser(), written: { dateOrder: 'unambiguous' } };

/** Simplest first. */
export const notations: readonly Notation[] = [
  { kind: 'number', parse: parseWhole },
  plainNumbers,
  ...(['point', 'comma'] as const).map((decimal): Notation => {
    return { kind: 'number', parse: (text) => parseWritten(text, decimal), convention: decimal, written: { decimal } };
  }),
  plainDates,
  ...(['day-first', 'month-first'] as const).map((dateOrder): Notation => {
    return { kind: 'date', parse: dateParser(dateOrder), convention: dateOrder, written: { dateOrder } };
  }),
  { kind: 'number', shownAs: 'time', parse: parseTimeOfDay, written: {} },
  { kind: 'number', shownAs: 'duration', parse: parseClockDuration, written: { duration: 'clock' } },
  { kind: 'number', shownAs: 'duration', parse: parseIsoDuration, written: { duration: 'iso' } },
  {
    kind: 'number',
    shownAs: 'duration',
    parse: signedParser(parseClockDuration),
    written: { duration: 'clock', signed: true },
  },
  {
    kind: 'number',
    shownAs: 'duration',
    parse: signedParser(parseIsoDuration),
    written: { duration: 'iso', signed: true },
  },
  { kind: 'date', parse: weekParser(), written: { dateOrder: 'unambiguous', weeks: true } },
  { kind: 'date', shownAs: 'month', parse: parseMonth, written: { dateOrder: 'unambiguous' } },
  { kind: 'date', shownAs: 'quarter', parse: parseQuarter, written: { dateOrder: 'unambiguous' } },
];

/** The texts of a column: its distinct spellings, or every cell where those are too many. */
export interface Texts {
  readonly length: number;
  readonly rowCount: number;
  textAt(index: number): string;
  rowsAt(index: number): number;
}

/** A column's texts, read in one notation. */
export interface Parsing {
  readonly notation: Notation;
  readonly values: Float64Array;
  readonly missing: ReadonlySet<string>;
  /** Texts that are neither a value nor a known way to say that there is none. */
  readonly strays: ReadonlySet<string>;
  readonly strayRows: number;
}

/** A column with up to this many distinct values and a word among them is a scale such as 1, 2, 3+. */
const mostScaleSteps = 20;
const mostCodedStrings = 255;
const fewStrays = 5;
const mostStrays = 1000;
const strayShare = 0.005;

function readAs(notation: Notation, texts: Texts, mostStrayRows: number): Parsing | undefined {
  // So few texts can hold no stray, and giving up at the first spares counting the rows.
  const allowsStrays = mostStrayRows > 0 && texts.length > mostScaleSteps;
  const values = new Float64Array(texts.length);
  const [missing, strays, distinct] = [new Set<string>(), new Set<string>(), new Set<number>()];
  let strayRows = 0;
  for (let index = 0; index < texts.length; index++) {
    const text = texts.textAt(index);
    values[index] = notation.parse(text);
    if (!Number.isNaN(values[index])) {
      if (distinct.size <= mostScaleSteps) distinct.add(values[index]);
    } else if (missing.has(text) || isMissingValue(text)) missing.add(text);
    else if (!allowsStrays) return undefined;
    else {
      strays.add(text);
      strayRows += texts.rowsAt(index);
      const areMany = strays.size > fewStrays && strayRows > texts.rowCount * strayShare;
      if (areMany || strays.size > mostStrays || strayRows > mostStrayRows) return undefined;
    }
  }
  return strayRows > 0 && distinct.size <= mostScaleSteps
    ? undefined
    : { notation, values, missing, strays, strayRows };
}

function someValue({ values }: Parsing, texts: Texts, test: (text: string, value: number) => boolean): boolean {
  return values.some((value, index) => !Number.isNaN(value) && test(texts.textAt(index), value));
}

/** 00501 and 01.02.03 can be read as a number and a date, but are codes unless their column shows otherwise. */
function holdsCodes(reading: Parsing, texts: Texts): boolean {
  const { kind, convention } = reading.notation;
  if (convention === undefined) return false;
  if (kind === 'number')
    return !someValue(reading, texts, (text) => /[.,]/.test(text)) && someValue(reading, texts, isIdentifier);
  return !someValue(reading, texts, (text, time) => /\d{4}|[/:]/.test(text) || new Date(time).getUTCDate() > 24);
}

/** A few such texts name slots, terms or ratios, and 2008-09 is a season. Nor may a label such as 24:00 be lost as missing. */
function holdsLabels(reading: Parsing, texts: Texts): boolean {
  const { notation, strays, missing } = reading;
  if ([...strays].some((text) => texts.length <= mostCodedStrings || /\d/.test(text))) return true;
  if (notation.kind === 'number') return texts.length - missing.size <= mostScaleSteps;
  const isSeason = (text: string): boolean => Number(text.slice(5)) === Number(text.slice(2, 4)) + 1;
  return notation.shownAs === 'month' && !someValue(reading, texts, (text) => !isSeason(text));
}

/** Strings are numbers only where they are plainly measured, as in a table whose every column was saved as text. */
function holdsMeasurements(reading: Parsing, texts: Texts): boolean {
  const areMany = texts.length > Math.min(mostCodedStrings, Math.max(mostScaleSteps, texts.rowCount / 2));
  return (
    areMany &&
    reading.strayRows === 0 &&
    someValue(reading, texts, (_, value) => !Number.isInteger(value)) &&
    !someValue(reading, texts, (text) => /^0\d/.test(text))
  );
}

/**
 * The notation that fits best, and its rival if that fits as well. None: the texts are not numbers or dates.
 * `areStrings`: the file declares them so. `areTimes`: it declares them times, durations or periods.
 */
export function bestReadings(texts: Texts, areStrings = false, areTimes = false): Parsing[] {
  let best: Parsing[] = [];
  for (const notation of notations) {
    const leader = best.at(0);
    const isRival = leader?.notation.convention !== undefined && leader.notation.convention !== notation.convention;
    const mayTie = isRival && !notation.shownAs && leader.notation.kind === notation.kind && best.length === 1;
    const mostStrayRows = leader === undefined ? Infinity : leader.strayRows - (mayTie ? 0 : 1);
    const reading = mostStrayRows < 0 ? undefined : readAs(notation, texts, mostStrayRows);
    if (reading) best = reading.strayRows === leader?.strayRows ? [leader, reading] : [reading];
  }
  if (best.length === 0 || holdsCodes(best[0], texts)) return [];
  if (best[0].notation.shownAs && !areTimes && holdsLabels(best[0], texts)) return [];
  return areStrings &&
    best[0].notation.kind === 'number' &&
    !best[0].notation.shownAs &&
    !holdsMeasurements(best[0], texts)
    ? []
    : best;
}
