import { describeConditions } from '../model/notation';
import { pinnedValue, pinPasses, type Check, type FileCheck, type GateFailure, type PinResult } from '../model/project';
import { describeOverall } from './audit-blocks';
import { figures, heading, note, paragraph, table, words, type Block } from './blocks';
import { comparisonSentence } from './findings';
import { counted, formatCount, formatRows, formatValue } from './numbers';
import { overallRemarks } from './overall';
import { recordFacts } from './provenance-blocks';
import { summarySentence } from './summary';
import { pinVerdicts } from './verdicts';

function pinBlocks(pins: readonly PinResult[]): Block[] {
  if (pins.length === 0) return [];
  return [
    table(pins, [
      figures('Rows', ({ measured }) => formatCount(measured.rows)),
      words('Metric', ({ metric }) => metric.name),
      figures('Value', ({ measured, metric }) => formatValue(pinnedValue(measured), metric, 1)),
      figures('Limit', ({ pin, metric }) => (pin.limit === undefined ? '' : formatValue(pin.limit, metric, 1))),
      words('Verdict', (result) =>
        pinPasses(result) ? pinVerdicts[result.verdict] : pinVerdicts[result.verdict].toUpperCase(),
      ),
      words('Pinned subgroup', ({ pin }) => pin.name || describeConditions(pin.conditions)),
    ]),
  ];
}

function failureItem({ message }: GateFailure): Block {
  return { kind: 'item', marker: '-', text: message, tone: 'bad', details: [] };
}

/** For the end of an audit, which has listed its findings already. */
export function gateBlocks({ failures, pins }: Pick<FileCheck, 'failures' | 'pins'>): Block[] {
  const title = failures.length === 0 ? heading('Gate: passed', 'good') : heading('Gate: failed', 'bad');
  return [title, ...failures.map(failureItem), ...pinBlocks(pins)];
}

function fileBlocks({ file, failures, pins, dismissed, audit }: FileCheck): Block[] {
  const verdict = failures.length === 0 ? 'Passed' : audit ? 'Failed' : 'Could not check';
  const title = heading(`${verdict}: ${file}`, failures.length === 0 ? 'good' : 'bad');
  if (!audit) return [title, ...failures.map(failureItem)];
  const { metric, comparison, findings, summary, rows } = audit;
  const overall = comparison
    ? comparisonSentence(comparison, metric)
    : `${describeOverall(audit)} on ${formatRows(rows)}.`;
  const found = [summary && summarySentence(summary, audit), findings.length > 0 && `${dismissed.length} dismissed.`];
  return [
    title,
    paragraph([overall, ...overallRemarks(audit), ...found].filter(Boolean).join(' ')),
    ...failures.map(failureItem),
    ...pinBlocks(pins),
    recordFacts(audit),
  ];
}

export function describeCheck({ files, passed }: Check): string {
  const failed = files.filter(({ failures }) => failures.length > 0).length;
  return passed
    ? `The gate passed on ${counted(files.length, 'file')}`
    : `The gate failed on ${failed} of ${counted(files.length, 'file')}`;
}

export function checkBlocks(report: Check): Block[] {
  const hasFindings = report.files.some(({ failures }) => failures.some(({ kind }) => /finding|regression/.test(kind)));
  return [
    { kind: 'title', text: describeCheck(report), tone: report.passed ? 'good' : 'bad' },
    ...report.files.flatMap(fileBlocks),
    ...(hasFindings
      ? [note('To accept a finding, dismiss it in the editor, or add it to "dismissed" in blindspot.json.')]
      : []),
  ];
}
