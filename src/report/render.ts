import { auditBlocks } from './audit-blocks';
import type { Block } from './blocks';
import type { AuditReport, CheckReport, ReportContent, ReportLocation } from './content';
import { csvOf } from './csv';
import { embeddedReport, type DetailSource } from './embedded';
import type { CheckFormat, ReportFormat } from './formats';
import { checkBlocks, gateBlocks } from './gate-blocks';
import { htmlOf } from './html';
import { jsonOf } from './json';
import { markdownOf } from './markdown';
import { recordBlocks } from './provenance-blocks';
import { ruleBlocks } from './rule-blocks';
import { sarifOf } from './sarif';
import { plainStyle, plainTextOf, type TextStyle } from './text';

export type { ReportContent, ReportLocation } from './content';
export { reportFormats, type ReportFormat } from './formats';

export interface ReportHost extends DetailSource {
  /** Holds `webview.js` and `webview.css`. */
  bundleFolder: string;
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
  if (!audit) return { ...rules };
  return { ...audit, dismissed: dismissed?.length ? dismissed : undefined, gate, rules } satisfies AuditReport;
}

/** The report in pieces, which are made as they are asked for. */
function renderReport(
  format: Exclude<ReportFormat, 'html'>,
  content: ReportContent,
  terminal?: TextStyle,
): Iterable<string> {
  if (format === 'text') return plainTextOf(blocksOf(content, !terminal), terminal ?? plainStyle);
  if (format === 'markdown') return markdownOf(blocksOf(content, true));
  if (format === 'csv') return csvOf(content);
  return jsonOf(format === 'json' ? jsonReport(content) : sarifOf([content]));
}

/** Any format. HTML asks the engine to explain each finding. */
export async function exportReport(
  format: ReportFormat,
  content: ReportContent,
  host: ReportHost,
): Promise<Iterable<string>> {
  if (format !== 'html') return renderReport(format, content, host.terminal);
  return [await htmlOf(await embeddedReport(content, host), host.bundleFolder)];
}

/** `locations` has an entry for each file, and matters to SARIF alone. */
export function renderCheck(
  format: CheckFormat,
  report: CheckReport,
  { locations, terminal }: { locations: readonly ReportLocation[]; terminal?: TextStyle },
): Iterable<string> {
  if (format === 'text') return plainTextOf(checkBlocks(report), terminal ?? plainStyle);
  if (format === 'markdown') return markdownOf(checkBlocks(report));
  if (format === 'json') return jsonOf(report);
  const contents = report.files.map(({ file, audit, dismissed, ...gate }, index) => {
    return { fileName: file, audit, dismissed, gate, location: locations[index] };
  });
  return jsonOf(sarifOf(contents));
}
