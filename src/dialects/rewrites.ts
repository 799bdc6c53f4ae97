import type { ColumnSummary, Written } from '../model/input';

/** A replacement that all four languages understand, once `\1` is put in their own way. */
export type Rewrite = [pattern: string, replacement: string];

/** From numbers such as "(1.234,5)" or "12%" to plain ones. An exponent, unlike a division, keeps the bounds exact. */
function numberRewrites({ decimal, percent, bare }: Written): Rewrite[] {
  if (!decimal) return [];
  const rewrites: Rewrite[] = bare
    ? []
    : [
        [`[A-Za-z]{2,}|[^0-9eE${decimal === 'comma' ? ',' : '.'}(%−-]`, ''],
        ['^[(−](.*)|^(.*)-$', '-\\1\\2'],
      ];
  if (decimal === 'comma') rewrites.push([',', '.']);
  if (percent) rewrites.push(['%', 'e-2']);
  return rewrites;
}

/** From dates such as 31/12/2024 to ISO order. */
function orderRewrites({ dateOrder = 'unambiguous', format }: Written): Rewrite[] {
  if (dateOrder === 'unambiguous' || format) return [];
  const order = dateOrder === 'day-first' ? '\\2-\\1' : '\\1-\\2';
  const start = '^ *([0-9]{1,2})[./-] ?([0-9]{1,2})[./-] ?';
  return [
    [`${start}([0-9]{4})`, `\\3-${order}`],
    [`${start}(69|[7-9][0-9])`, `19\\3-${order}`],
    [`${start}([0-9]{2})`, `20\\3-${order}`],
  ];
}

/** From weeks, months and quarters to their first days. */
function periodRewrites({ shownAs, written }: ColumnSummary): Rewrite[] {
  if (written?.type === 'period') return [];
  if (written?.weeks) return [['/.*', '']];
  if (shownAs === 'month') return [['^(.{7})$', '\\1-01']];
  if (shownAs !== 'quarter') return [];
  return ['01', '04', '07', '10'].map((month, index) => [`[- ]?Q${index + 1}`, `-${month}-01`]);
}

/** What leaves a time as its own clock shows it. */
export const zoneRewrite: Rewrite = ['(:[0-9.]+(?: ?[AaPp][Mm])?) ?(?:Z|UTC|GMT)?(?:[-+][0-9:]+)?$', '\\1'];

/** Whether the zone is cut off the text, and not read and then undone. */
export const dropsZone = ({ zone, format, dateOrder }: Written): boolean =>
  zone === 'mixed' || (zone !== undefined && dateOrder !== undefined && (!!format || dateOrder !== 'unambiguous'));

export function rewritesFor(column: ColumnSummary): Rewrite[] {
  const { written = {} } = column;
  return [
    ...numberRewrites(written),
    ...(dropsZone(written) ? [zoneRewrite] : []),
    ...orderRewrites(written),
    ...periodRewrites(column),
    ...(written.signed ? [['-', ''] satisfies Rewrite] : []),
  ];
}
