import { exactDigits, powersOfTen } from '../../model/floats';
import type { DecimalMark } from '../../model/input';

const [minus, point, comma, zero] = [...'-.,0'].map((character) => character.charCodeAt(0));

/** Digits with a sign and a decimal mark, which is nearly every number in a file; NaN for all else. */
function parseDigits(text: string, mark: number): number {
  const start = text.charCodeAt(0) === minus ? 1 : 0;
  let digits = 0;
  let markAt = -1;
  for (let index = start; index < text.length; index++) {
    const digit = text.charCodeAt(index) - zero;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (digit === mark - zero && markAt < 0) markAt = index;
    else return NaN;
  }
  if (text.length - start === (markAt < 0 ? 0 : 1)) return NaN;
  const size = markAt < 0 ? digits : digits / powersOfTen[text.length - markAt - 1];
  return start === 1 ? 0 - size : size;
}

const isShort = (text: string): boolean => text.length > 0 && text.length <= exactDigits;
const plainNumber = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
const infinity = /^\s*([-+]?)inf(inity)?\s*$/i;

/** What every dataframe library reads as a number. */
export function parsePlain(text: string): number {
  const value = isShort(text) ? parseDigits(text, point) : NaN;
  if (!Number.isNaN(value)) return value;
  // `Number` also takes blanks and 0x1F, which never begin with a digit and a mark.
  if (text.charCodeAt(1) === point || plainNumber.test(text)) return Number(text) + 0;
  const sign = infinity.exec(text)?.[1];
  return sign === undefined ? NaN : Number(`${sign}Infinity`);
}

/** Digits that a number would not give back: leading zeros, or more than a double holds. */
export function isIdentifier(text: string): boolean {
  return /^\s*(0\d+|-?\d{16,})\s*$/.test(text) && (/^\s*0/.test(text) || !Number.isSafeInteger(Number(text)));
}

export function parseWhole(text: string): number {
  const isPadded = text.length > 1 && text.charCodeAt(0) === zero;
  const value = isShort(text) && !isPadded ? parseDigits(text, -1) : NaN;
  if (!Number.isNaN(value)) return value;
  return /^\s*-?\d+\s*$/.test(text) && !isIdentifier(text) ? Number(text) + 0 : NaN;
}

const currency = /^(?:[A-Z]{0,2}\p{Sc}) ?|(?<=^[-+(])\p{Sc} ?| ?\p{Sc}$/u;

function groupedNumber(mark: string, groupMark: string): RegExp {
  // Groups of two are Indian: 12,34,567.
  const whole = `[1-9]\\d{0,2}(?:[${groupMark} '’]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}|\\d*`;
  return new RegExp(`^([-+]?)(${whole})(?:[${mark}](\\d+))?(?:e([-+]?\\d+))?( ?%)?$`, 'i');
}

const groupedNumbers = { point: groupedNumber('.', ','), comma: groupedNumber(',', '.') };

/** As Python prints an array of one number, or a tensor. */
const wrappedNumber = /^(?:\[+ ?|tensor\(\[?|np\.float\d\d\()(-?\d+\.\d*(?:e[-+]\d+)?) *[\])]+$/;

/** A number as people and spreadsheets write it: `$1,234.50`, `1 234,5`, `(12)`, `−3`, `12%`. */
export function parseWritten(text: string, mark: DecimalMark): number {
  const value = isShort(text) ? parseDigits(text, mark === 'point' ? point : comma) : NaN;
  if (!Number.isNaN(value)) return value;
  const wrapped = mark === 'point' && wrappedNumber.exec(text);
  if (wrapped) return parsePlain(wrapped[1]);
  const signed = text
    .normalize('NFKC')
    .replaceAll('\0', '')
    .trim()
    .replace(/[−–]/, '-')
    .replace(currency, '')
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2');
  const [, sign, whole, fraction = '', exponent = '0', percent] = groupedNumbers[mark].exec(signed) ?? [];
  if (!whole && !fraction) return infinity.test(signed) ? parsePlain(signed) : NaN;
  return Number(`${sign}0${whole.replace(/\D/g, '')}.${fraction}e${Number(exponent) - (percent ? 2 : 0)}`) + 0;
}
