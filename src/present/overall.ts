import type { Audit } from '../model/audit';
import type { RareEvents } from '../model/fault';
import { describeOutturn, describeShape } from './faults';
import { formatFigure } from './findings';
import { formatNumber, formatShare } from './numbers';
import { unitRemark } from './units';

/** What concerns the model or the rows as a whole. It is said here, once, and fails no gate. */
export function overallRemarks(audit: Audit): string[] {
  const { onlyPrediction, summary, roles } = audit;
  const { offOverall, isBent, lacksSignal } = summary ?? {};

  return [
    onlyPrediction !== undefined &&
      `The model predicts ${typeof onlyPrediction === 'number' ? formatNumber(onlyPrediction) : onlyPrediction} for every row${roles.threshold === undefined ? '' : ` at the threshold ${roles.threshold}`}.`,
    offOverall &&
      `${describeShape(offOverall, audit)} overall: ${describeOutturn(offOverall)}. Unless that is meant, as with ${roles.task === 'regression' ? 'a safety margin' : 'class weights'}, recalibrate it.`,
    lacksSignal &&
      `The truth does not rise with the model's ${roles.task === 'regression' ? 'predictions' : 'scores'} beyond chance, so faults cannot be told from hard rows. Check that they belong to these rows, and to this truth.`,
    isBent &&
      'At some levels of its predictions the model is off on all rows alike, which is no fault of a subgroup. A flexible recalibration, such as an isotonic one, would correct it.',
    audit.metric.name === 'coverage' &&
      roles.nominalCoverage !== undefined &&
      `The interval is meant to cover ${formatShare(roles.nominalCoverage, 3)}.`,
    unitRemark(audit, (value) => formatFigure(value, audit)),
  ].filter((remark) => typeof remark === 'string');
}

/** The figures that mean something where an error rate does not, most telling first. */
export function rareFigures({ recall, precision, auc, prAuc }: RareEvents): [title: string, figure: string][] {
  const figures: [string, string | false][] = [
    ['PR-AUC', prAuc !== undefined && prAuc.toFixed(4)],
    ['AUC', auc !== undefined && auc.toFixed(4)],
    ['Recall', formatShare(recall)],
    ['Precision', precision !== null && formatShare(precision)],
  ];
  return figures.flatMap(([title, figure]) => (figure ? [[title, figure]] : []));
}

export const describeRarity = ({ label, share }: RareEvents, { roles }: Audit): string =>
  `for ${roles.truth} = ${label}, which is only ${formatShare(share)} of the rows`;
