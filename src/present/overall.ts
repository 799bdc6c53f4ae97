import type { Audit } from '../model/audit';
import type { RareEvents } from '../model/fault';
import { message } from '../model/message';
import { allRowsOf, isCohort, overallIn } from './extent';
import { describeOutturn, describeShape } from './faults';
import { formatFigure } from './findings';
import { formatNumber, formatShare } from './numbers';
import { inSample } from './sample';
import { say } from './say';
import { unitRemark } from './units';

/** What concerns the model or the rows as a whole. It is said here, once. */
export function overallRemarks(audit: Audit): string[] {
  const { onlyPrediction, summary, roles } = audit;
  const { offOverall, isBent, lacksSignal } = summary ?? {};

  return [
    onlyPrediction !== undefined &&
      `The model predicts ${typeof onlyPrediction === 'number' ? formatNumber(onlyPrediction) : onlyPrediction} for every row${inSample(audit)}${roles.threshold === undefined ? '' : ` at the threshold ${roles.threshold}`}.`,
    offOverall &&
      `${describeShape(offOverall, audit)} ${overallIn(audit)}: ${describeOutturn(offOverall)}${inSample(audit)}. Unless that is meant, as with ${roles.task === 'regression' ? 'a safety margin' : 'class weights'}, recalibrate it.`,
    lacksSignal &&
      `The truth does not rise with the model's ${roles.task === 'regression' ? 'predictions' : 'scores'} beyond chance, so faults cannot be told from hard rows. Check that they belong to these rows, and to this truth.`,
    audit.isInverted && say(message('inverted')),
    isBent &&
      `At some levels of its predictions the model is off on ${allRowsOf(audit)} alike, which is no fault of a subgroup. A flexible recalibration, such as an isotonic one, would correct it.`,
    audit.metric.name === 'coverage' &&
      roles.nominalCoverage !== undefined &&
      `The interval is meant to cover ${formatShare(roles.nominalCoverage, 3)}.`,
    unitRemark(audit, (value) => formatFigure(value, audit)),
  ].filter((remark) => typeof remark === 'string');
}

/** The figures that mean something where an error rate does not, most telling first. */
export function rareFigures(
  { label, recall, precision, auc, prAuc }: RareEvents,
  { roles }: Audit,
): [title: string, figure: string][] {
  // The audit's metric may have one of these titles. It is about the positive class, and shown with three digits.
  const ofClass = label === roles.positive ? '' : ` (class ${label})`;
  const figures: [string, string | false][] = [
    [`PR-AUC${ofClass}`, prAuc !== undefined && prAuc.toFixed(4)],
    ['AUC', auc !== undefined && auc.toFixed(4)],
    [`Recall${ofClass}`, formatShare(recall, 3)],
    [`Precision${ofClass}`, precision !== null && formatShare(precision, 3)],
  ];
  return figures.flatMap(([title, figure]) => (figure ? [[title, figure]] : []));
}

export const describeRarity = ({ label, share }: RareEvents, audit: Audit): string =>
  `for ${audit.roles.truth} = ${label}, which is only ${formatShare(share)} of the ${isCohort(audit) ? 'audited ' : ''}rows${inSample(audit)}`;
