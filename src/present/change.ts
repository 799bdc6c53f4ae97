import type { Audit } from '../model/audit';
import type { Change, MixShift, Onset } from '../model/change';
import type { Interval } from '../model/interval';
import { describeConditions, formatDate } from '../model/notation';
import { isWithheld } from '../model/subgroup';
import { overallIn } from './extent';
import { quoteAll } from './lists';
import {
  digitsApart,
  formatApart,
  formatBracketed,
  formatRows,
  formatShare,
  formatSteps,
  formatValue,
} from './numbers';
import { inSample } from './sample';

export const referenceName = ({ file, conditions = [] }: Change): string =>
  file ?? `the rows where ${describeConditions(conditions)}`;

export const changeTitles = {
  worse: 'Worse than in the reference',
  better: 'Better than in the reference',
  shifts: 'Where the predictions moved',
  moved: 'Change of mix',
};

const verdicts = (overall: string): Record<Change['verdict'], string> => ({
  worse: 'the model got worse',
  better: 'the model got better',
  same: `no change of performance ${overall} that is clear and matters`,
  unknown: 'chance cannot be judged',
});

/** For the sentence and the chart alike. The two steps add up as they are shown. */
export function changeFigures(
  { was, mix, performance }: Change,
  { metric }: Audit,
): { before: string; now: string; steps?: string[] } {
  const format = (value: number | null, digits: number): string => formatValue(value, metric, digits);
  const digits = digitsApart([was.value, metric.overall], format, [1, 2, 3]);
  const figures = { before: format(was.value, digits), now: format(metric.overall, digits) };
  if (mix === null || performance === null) return figures;
  const ends: Interval = [was.value ?? Number(metric.overall) - mix - performance, Number(metric.overall)];
  return { ...figures, steps: formatSteps(ends, [mix, performance], metric, digits) };
}

/** The overall change, split into mix and performance. */
export function changeSentence(change: Change, audit: Audit): string {
  const [{ was, interval, verdict, awaitsTruth }, { metric }] = [change, audit];
  const { before, now, steps } = changeFigures(change, audit);
  const lead = `${metric.title} is ${now}, against ${isWithheld(was) ? 'a withheld value' : before} in ${referenceName(change)} (${formatRows(was.rows)})`;
  const range = interval ? `, 95% interval ${formatBracketed(interval, metric, { isGap: true })}` : '';
  const split = steps
    ? `: ${steps[0]} from a change of mix and ${steps[1]} ${awaitsTruth ? 'on like rows' : 'from performance'}${range}`
    : '';
  return awaitsTruth
    ? `${lead}${split}. These rows have no truth yet, so performance is unknown.`
    : `${lead}${split}; ${change.isWorseApart ? 'apart from wild values and outages, ' : ''}${verdicts(overallIn(audit))[verdict]}.`;
}

/** Follows a shift's conditions. */
export function describeShift(shift: MixShift, { metric }: Audit): string {
  const { share, was } = shift;
  const [now, before] = [shift, was].map((side) => (isWithheld(side) ? 'withheld' : formatValue(side.value, metric)));
  const values = shift.rows === 0 ? `was ${before}` : was.rows === 0 ? `is ${now}` : `is ${now}, and was ${before}`;
  const shares =
    was.rows === 0
      ? `new, with ${formatShare(share)} of the rows`
      : `from ${formatShare(was.share)} to ${formatShare(share)} of the rows`;
  return `${shares}. ${metric.title} there ${values}.`;
}

export const shiftSentence = (shift: MixShift, audit: Audit): string =>
  `${describeConditions(shift.conditions)}: ${describeShift(shift, audit)}`;

export const columnRemarks = ({ lostColumns, addedColumns, unlikeColumns }: Change): string[] => [
  ...(lostColumns.length > 0 ? [`Only the reference has values in ${quoteAll(lostColumns, 10)}.`] : []),
  ...(addedColumns.length > 0 ? [`Only the audited rows have values in ${quoteAll(addedColumns, 10)}.`] : []),
  ...(unlikeColumns.length > 0
    ? [`The two sides hardly share a value of ${quoteAll(unlikeColumns, 10)}. Check for another unit or spelling.`]
    : []),
];

/** Each stands alone. */
export const inputRemarks = (change: Change, audit: Audit): string[] => [
  ...[...change.moved, ...change.newValues].map((shift) => shiftSentence(shift, audit)),
  ...columnRemarks(change),
];

export const mixHeld = "No subgroup's share of the rows has clearly moved.";

export function onsetSentence({ column, time, before, after }: Onset, { metric, sample }: Audit): string {
  const [earlier, later] = formatApart(
    [before, after],
    (value, digits) => formatValue(value, metric, digits),
    [0, 1, 2],
  );
  return `It changed around ${formatDate(time).slice(0, 16)} (${column}): ${metric.title} was ${earlier} before, and is ${later} since${inSample({ sample })}.`;
}
