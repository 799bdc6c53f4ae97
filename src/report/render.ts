import type { Check } from '../model/project';
import { auditBlocks } from '../present/audit-blocks';
import type { Block } from '../present/blocks';
import { checkBlocks, gateBlocks } from '../present/gate-blocks';
import { auditReport, checkReport, rulesReport, type AuditReport } from '../present/json-reports';
import { recordBlocks } from '../present/provenance-blocks';
import { ruleBlocks } from '../present/rule-blocks';
import type { ReportContent, ReportLocation } from './content';
import { csvOf } from './csv';
import type { CheckFormat, ReportFormat } from './formats';
import { htmlOf, type PageSource } from './html';
import { jsonOf } from './json';
import { markdownOf } from './markdown';
import { sarifOf } from './sarif';
import { plainTextOf, type TextStyle } from './text';

export interface ReportHost extends PageSource {
  /** Given where text goes to standard output; the notices then go to standard error, and not into the text. */
  terminal?: TextStyle;
}

function blocksOf({ fileName, audit, rules, dismissed = [], gate }: ReportContent, withNotices: boolean): Block[] {
  return [
    ...(audit ? [...auditBlocks(fileName, audit, dismissed), ...recordBlocks(audit, withNotices)] : []),
    ...(gate ? gateBlocks(gate) : []),
    ...(rules ? [...ruleBlocks(fileName, rules), ...recordBlocks(rules, withNotices)] : []),
  ];
}

function jsonReport({ audit, rules, dismissed, gate }: ReportContent): object {
  if (!audit) return rules ? rulesReport(rules) : {};
  return {
    ...auditReport(audit),
    dismissed: dismissed?.length ? dismissed : undefined,
    gate,
    rules: rules && rulesReport(rules),
  } satisfies AuditReport;
}

/** The report in pieces, which are made as they are asked for. HTML asks the engine to explain each finding. */
export async function exportReport(
  format: ReportFormat,
  content: ReportContent,
  host: ReportHost,
): Promise<Iterable<string>> {
  if (format === 'html') return [await htmlOf(content, host)];
  if (format === 'text') return plainTextOf(blocksOf(content, !host.terminal), host.terminal);
  if (format === 'markdown') return markdownOf(blocksOf(content, true));
  if (format === 'csv') return csvOf(content);
  return jsonOf(format === 'json' ? jsonReport(content) : sarifOf([content]));
}

/** `locations` has an entry for each file, and matters to SARIF alone. */
export function renderCheck(
  format: CheckFormat,
  report: Check,
  { locations, terminal }: { locations: readonly ReportLocation[]; terminal?: TextStyle },
): Iterable<string> {
  if (format === 'text') return plainTextOf(checkBlocks(report), terminal);
  if (format === 'markdown') return markdownOf(checkBlocks(report));
  if (format === 'json') return jsonOf(checkReport(report));
  const contents = report.files.map((check, index) => ({
    ...check,
    fileName: check.file,
    gate: check,
    location: locations[index],
  }));
  return jsonOf(sarifOf(contents));
}
