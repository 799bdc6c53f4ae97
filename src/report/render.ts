import type { Check } from '../model/project';
import { auditBlocks } from '../present/audit-blocks';
import type { Block } from '../present/blocks';
import { checkBlocks, gateBlocks } from '../present/gate-blocks';
import { auditReport, checkReport, rulesReport, wordedPins, type AuditReport } from '../present/json-reports';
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
import { withheldAudit, withheldRules } from './withhold';

export interface ReportHost extends PageSource {
  /** Given where text goes to standard output; the notices then go to standard error, and not into the text. */
  terminal?: TextStyle;
}

function blocksOf({ fileName, audit, rules, failures }: ReportContent, withNotices: boolean): Block[] {
  return [
    ...(audit ? [...auditBlocks(fileName, audit), ...recordBlocks(audit, withNotices)] : []),
    ...(failures ? gateBlocks(failures) : []),
    ...(rules ? [...ruleBlocks(fileName, rules), ...recordBlocks(rules, withNotices)] : []),
  ];
}

function jsonReport({ audit, rules, failures }: ReportContent): object {
  if (!audit) return rules ? rulesReport(rules) : {};
  return {
    ...auditReport(audit),
    gate: failures && { failures, pins: wordedPins(audit.pins).pins },
    rules: rules && rulesReport(rules),
  } satisfies AuditReport;
}

/** The report in pieces, which are made as they are asked for. HTML asks the engine to explain each finding. */
export async function exportReport(
  format: ReportFormat,
  whole: ReportContent,
  host: ReportHost,
): Promise<Iterable<string>> {
  const { audit, rules } = whole;
  const content =
    host.withValues || host.withRows
      ? whole
      : { ...whole, audit: audit && withheldAudit(audit), rules: rules && withheldRules(rules) };
  if (format === 'html') return [await htmlOf(content, audit, host)];
  if (format === 'text') return plainTextOf(blocksOf(content, !host.terminal), host.terminal);
  if (format === 'markdown') return markdownOf(blocksOf(content, true));
  if (format === 'csv') return csvOf(content);
  return jsonOf(format === 'json' ? jsonReport(content) : sarifOf([content]));
}

/** The audits must be fit to share already. `locations` has an entry for each file, and matters to SARIF alone. */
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

    location: locations[index],
  }));
  return jsonOf(sarifOf(contents));
}
