import { dayLength } from '../../engine/table/date-parts';
import { rangeOf } from '../../engine/table/statistics';
import type { Column } from '../../engine/table/table';
import type { Count } from '../../model/input';
import { message, type Message } from '../../model/message';
import { countedTime } from '../../model/times';

const dateName = /(^| )(date|datetime|timestamp)$|^(date|timestamp)( of |$)|^date \w+ed$/;
const eventName = /ed at$/;
const epochName = /(^| )(ts|epoch|unix|unixtime|unix time)$|^(created|updated|(last )?modified)$/;
const timeName = /(^| )(time|when|day|ds|dt)$/;
const unitWords = /( (utc|s|sec|seconds|ms|millis|us|micros))+$/;
/** As in `sales_to_date`, `days_from_start_date` and `elapsed_time`. */
const amountName =
  /(^| )(to|per|by|since|until|before|after) |(^| )(days|hours|minutes|seconds|elapsed|duration|age|count|total|num)( |$)/;
const outputName = /(^| )(y?pred|preds|predictions?|predicted|forecast|estimated?|y?hat)( |$)/;
/** It says when the model ran. */
const runName = /^(prediction|forecast) (date|datetime|timestamp|ts|time)$|ed at$/;

/** A spreadsheet counts days from 30 December 1899. */
const spreadsheetStart = Date.UTC(1899, 11, 30);
const [earliest, latest] = [Date.UTC(1990, 0), Date.UTC(2064, 0)];

/** The smaller the numbers, the likelier that they measure something else, and so the more the name must say. */
const countings: { what: string; count: Count; names: RegExp[] }[] = [
  { what: 'milliseconds', count: { unit: 'ms' }, names: [dateName, eventName, epochName, timeName] },
  { what: 'microseconds', count: { unit: 'us' }, names: [dateName, eventName, epochName, timeName] },
  { what: 'seconds', count: { unit: 's' }, names: [dateName, eventName, epochName] },
  {
    what: 'days',
    count: { unit: 's', times: dayLength / 1000, plus: spreadsheetStart / 1000 },
    names: [dateName, eventName],
  },
];

const wordsOf = ({ name }: Column): string =>
  name
    .replace(/([a-z])([A-Z])|[\s_.-]+/g, '$1 $2')
    .toLowerCase()
    .replace(unitWords, '');

function countingOf(column: Column): (typeof countings)[number] | undefined {
  if (column.kind !== 'number' || column.shownAs || column.values.every(Number.isNaN)) return undefined;
  const isTime = (time: number): boolean => Number.isNaN(time) || (time >= earliest && time < latest);
  return countings.find(({ count }) => column.values.every((value) => isTime(countedTime(count, value))));
}

/** Dates that were saved as numbers, as pandas does in JSON. Beside a prediction of their size, they may be what it predicts. */
export function withCountedDates(
  columns: readonly Column[],
  notices: Message[],
  numeric: readonly string[] = [],
): Column[] {
  const outputs = columns.filter((column) => outputName.test(wordsOf(column)) && !runName.test(wordsOf(column)));
  const predicted = outputs.map(countingOf);
  return columns.map((column) => {
    const [words, counting] = [wordsOf(column), countingOf(column)];
    if (column.kind !== 'number' || !counting || predicted.includes(counting) || numeric.includes(column.name))
      return column;
    const { name, values, missingAs, written } = column;
    const { what, count, names } = counting;
    const isPandasIndex = what === 'milliseconds' && written?.index === true && written.position === 0;
    // Moments lie close together, far from their zero. A count is spread about as widely as it is large.
    const { least, most } = rangeOf(column);
    const says = (pattern: RegExp): boolean => pattern.test(words) && (pattern === dateName || most < 1.5 * least);
    if (!isPandasIndex && (amountName.test(words) || !names.some(says))) return column;
    notices.push(message('countedDates', [name, what]));
    const times = values.map((value) => countedTime(count, value));
    return {
      kind: 'date',
      name,
      values: times,
      counts: values,
      written: { ...written, count },
      ...(missingAs && { missingAs }),
    };
  });
}
