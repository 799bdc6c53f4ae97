import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { UserError } from '../model/message';
import type { CodeDialect, EmbeddedReport } from '../model/panel-api';
import type { ReportContent } from './content';
import { filterCode } from './filter-code';
import { visible, visibleJson } from './visible-text';

export interface PageSource {
  engine: Pick<EngineApi, 'explain' | 'rows'>;
  /** The request that gave the audit. */
  request: AuditRequest;
  /** Adds each finding's worst rows. */
  withRows?: boolean;
  /** Holds `webview.js` and `webview.css`. */
  bundleFolder: string;
}

const embeddedRowCount = 100;
/** A browser has to parse them all before it shows anything. */
const mostEntries = 100_000;

const escapeHtml = (text: string): string => visible(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

async function embeddedReport(
  { fileName, audit, rules, dismissed }: ReportContent,
  { engine, request, withRows }: PageSource,
): Promise<EmbeddedReport> {
  const details: EmbeddedReport['details'] = [];
  if (!audit) return { fileName, rules, details };
  for (const { conditions } of [...audit.findings, ...(audit.comparison?.improvements ?? [])]) {
    const code = (dialect: CodeDialect): string => filterCode(conditions, dialect, audit);
    details.push({
      conditions,
      // The stops are values from the file, and serve only a control that a report does not have.
      explanation: { ...(await engine.explain(request, conditions)), stops: [] },
      code: { pandas: code('pandas'), polars: code('polars'), sql: code('sql'), r: code('r') },
      rows: withRows ? await engine.rows(request, conditions, { offset: 0, limit: embeddedRowCount }) : undefined,
    });
  }
  return { fileName, audit, rules, dismissed, details };
}

/** The panel's own bundle with the results inside. */
export async function htmlOf(content: ReportContent, source: PageSource): Promise<string> {
  const report = await embeddedReport(content, source);
  if ((report.audit?.subgroups.length ?? 0) + (report.rules?.rules.length ?? 0) > mostEntries)
    throw new UserError('pageTooLarge');
  const [bundle, styles] = await Promise.all(
    ['webview.js', 'webview.css'].map((name) => readFile(join(source.bundleFolder, name), 'utf8')),
  );
  // The hash must be of the text as a browser parses it.
  const script = bundle.replace(/\r\n?/g, '\n').replace(/<(?=\/script|!--)/gi, '\\x3C');
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    "style-src 'unsafe-inline'",
    'img-src data:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Blindspot: ${escapeHtml(report.fileName)}</title>
<style>${styles}</style>
</head>
<body class="report">
<div id="root"></div>
<noscript>This report needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="report">${visibleJson(report).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
