import type { Check, FileCheck, GateFailure } from '../model/project';
import { describeOverall } from './audit-blocks';
import { heading, note, paragraph, type Block } from './blocks';
import { changeSentence, inputRemarks } from './change';
import { comparisonSentence } from './findings';
import { counted, formatRows } from './numbers';
import { overallRemarks } from './overall';
import { describeWithheld, describePairing, describeSkipped, recordFacts } from './provenance-blocks';
import { reviewBlocks } from './review-blocks';
import { summarySentence } from './summary';

function failureItem({ message }: GateFailure): Block {
  return { kind: 'item', marker: '-', text: message, tone: 'bad', details: [] };
}

/** For the end of an audit, which has listed its findings already. */
export function gateBlocks(failures: readonly GateFailure[]): Block[] {
  const title = failures.length === 0 ? heading('Gate: passed', 'good') : heading('Gate: failed', 'bad');
  return [title, ...failures.map(failureItem)];
}

function fileBlocks({ file, failures, audit }: FileCheck): Block[] {
  const verdict = failures.length === 0 ? 'Passed' : audit ? 'Failed' : 'Could not check';
  const title = heading(`${verdict}: ${file}`, failures.length === 0 ? 'good' : 'bad');
  if (!audit) return [title, ...failures.map(failureItem)];
  const { comparison, change, summary, rows } = audit;
  const overall = comparison
    ? comparisonSentence(comparison, audit)
    : change
      ? changeSentence(change, audit)
      : `${describeOverall(audit)} on ${formatRows(rows)}.`;
  const found = [
    summary && summarySentence(summary, audit),
    describeSkipped(audit),
    describePairing(audit),
    describeWithheld(audit),
  ];
  return [
    title,
    paragraph([overall, ...overallRemarks(audit), ...found].filter(Boolean).join(' ')),
    ...failures.map(failureItem),
    ...(change ? inputRemarks(change, audit).map(note) : []),
    ...reviewBlocks(audit, false),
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
  const hasFindings = report.files.some(({ failures }) =>
    failures.some(({ kind }) => /finding|regression|group/.test(kind)),
  );
  return [
    { kind: 'title', text: describeCheck(report), tone: report.passed ? 'good' : 'bad' },
    ...report.files.flatMap(fileBlocks),
    ...(hasFindings ? [note('To accept a finding, dismiss it in the editor, or with blindspot dismiss.')] : []),
  ];
}
