import { findsStrengths, isComparison, type Audit } from '../model/audit';
import { isShift, type Fault, type FindingKind, type ForecastSubject, type Miscalibration } from '../model/fault';
import type { MetricInfo } from '../model/metric';
import type { Finding } from '../model/subgroup';
import { digitsApart, formatNumber, formatShare, formatValue } from './numbers';

export const kindTitles: Record<FindingKind, string> = {
  fault: 'Fault',
  unexplained: 'Unexplained',
  hard: 'Hard rows',
};

export const hardMeaning =
  'The metric is worse here, but it is about as bad on the other rows with such predictions. These groups need no fix of their own.';

/** What a forecast is about, as a reader knows it. */
export function subjectName({ of, label }: ForecastSubject, { roles }: Audit): string {
  if (of === 'being right') return 'being right';
  return of === 'class' ? `${roles.truth} = ${label}` : String(roles.truth);
}

export const unitOfSubject = ({ of }: ForecastSubject): Pick<MetricInfo, 'unit'> => ({
  unit: of === 'class' || of === 'being right' ? 'share' : 'number',
});

/** For a fault's sentence and its bars alike, with the digits that tell its means apart. Counts are given as their totals. */
export function faultNotation(fault: Miscalibration): (mean: number) => string {
  const { of, rows, halves } = fault;
  const isTotal = of === 'count' && !halves;
  const format = (mean: number | null, digits: number): string =>
    isTotal ? formatNumber(Number(mean) * rows, 3 + digits) : formatValue(mean, unitOfSubject(fault), digits);
  const means = halves?.map(({ predicted }) => predicted) ?? [fault.predicted, fault.observed];
  const digits = digitsApart(means, format, [0, 1, 2, 3, 4, 6]);
  return (mean) => format(mean, digits);
}

/** "The model under-predicts churn = 1", to be followed by where. */
export function describeShape(miscalibration: Miscalibration, audit: Audit): string {
  const { of, shape } = miscalibration;
  if (of === 'being right' && isShift(shape))
    return `The model is ${shape === 'high' ? 'overconfident' : 'underconfident'}`;
  const name = subjectName(miscalibration, audit);
  return {
    low: `The model under-predicts ${name}`,
    high: `The model over-predicts ${name}`,
    extreme: `The model's predictions of ${name} vary more than the truth`,
    timid: `The model's predictions of ${name} vary less than the truth`,
  }[shape];
}

/** "it predicts 12% and 31% occur" */
export function describeOutturn(fault: Miscalibration & Pick<Fault, 'recalibrated'>): string {
  const { of, isImplied, predicted, observed, recalibrated, halves } = fault;
  const format = faultNotation(fault);
  if (halves) {
    const [said, happened] = (['predicted', 'observed'] as const).map((side) =>
      halves.map((half) => format(half[side])).join(' to '),
    );
    return `from the lower ones to the higher they go from ${said}, and the truth from ${happened}`;
  }
  const [said, happened, adjusted] = [predicted, observed, ...[recalibrated ?? []].flat()].map(format);
  const claim = (unit = ''): string =>
    adjusted && adjusted !== said ? `${adjusted}${unit} once recalibrated (${said} as it stands)` : said + unit;
  if (of === 'number') return `it predicts ${claim(' on average')} and the truth is ${happened}`;
  if (of === 'being right') return `it expects to be right on ${claim()} and is right on ${happened}`;
  if (of === 'count') return `it predicts ${claim(' in all')} and ${happened} occur`;
  return `${isImplied ? 'its scores imply' : 'it predicts'} ${claim()} and ${happened} occur`;
}

export function describeSaving({ saving, savingShare, loss }: Fault, { sample }: Audit): string {
  const amount = saving < 1e7 ? formatNumber(Number(saving.toPrecision(2)), 2) : saving.toPrecision(2);
  return `A correction here would save about ${amount} in ${loss}, ${formatShare(savingShare)} of the model's total${sample ? ' (estimated from the sample)' : ''}.`;
}

const faultAdvice: Record<Fault['shape'], string> = {
  low: "Check these rows' inputs and training labels, and whether their truth has risen since training; then retrain.",
  high: "Check these rows' inputs and training labels, and whether their truth has fallen since training; then retrain.",
  extreme:
    'Check whether a main input is wrong or means something else on these rows, or their labels are noisy; then retrain.',
  timid: 'Check whether a main input is missing, capped or in another unit on these rows; then retrain.',
};

/** Whether the findings are about where one model is wrong, so that their kinds mean something. */
export const hasKinds = (audit: Audit): boolean =>
  !isComparison(audit) &&
  !findsStrengths(audit) &&
  (audit.summary?.hasExpectation || audit.summary?.lossShare !== null);

/** What to do next. Hard rows need nothing. */
export function adviceOn(
  { kind, fault, value, rest, isMissing, lacksTruth }: Finding,
  audit: Audit,
): string | undefined {
  if (lacksTruth)
    return 'No other figure covers these rows. Restore their truth, or dismiss this if it cannot be known.';
  if (isMissing)
    return 'No other figure covers these rows. Check what fails on them, such as an unseen category or a missing input.';
  if (fault) return faultAdvice[fault.shape];
  if (kind === 'hard' || !hasKinds(audit) || audit.summary?.lacksSignal) return undefined;
  if (value === 1 && rest.value === 0)
    return 'These are exactly the wrong rows. If the column was computed from the errors, ignore it.';
  if (audit.summary?.hasExpectation)
    return 'No correction of the predictions explains it. Look for noisy labels, a missing feature, or missing or overruled scores.';
  const hasOnlyLabels =
    audit.roles.classes !== undefined && audit.roles.task !== 'multilabel' && !audit.metric.isPerQuery;
  return hasOnlyLabels
    ? "Labels alone cannot tell a fault from hard rows. Save the model's probabilities too, and audit again."
    : undefined;
}
