import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allFindings, type Audit } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { UserError } from '../model/message';
import { codeDialects, type CodeDialect, type EmbeddedReport } from '../model/panel-api';
import type { ReportContent } from './content';
import { filterCode, testedConditions } from './filter-code';
import { visible, visibleJson } from '../model/visible-text';
import { hasWithheld, withheldExplanation } from './withhold';

export interface PageSource {
  engine: Pick<EngineApi, 'explain' | 'rows'>;
  /** The request that gave the audit. */
  request: AuditRequest;
  /** Adds each finding's worst rows. */
  withRows?: boolean;
  /** Withholds nothing. Rows imply it. */
  withValues?: boolean;
  /** Holds `webview.js` and `webview.css`. */
  bundleFolder: string;
}

const embeddedRowCount = 100;
/** A browser has to parse them all before it shows anything. */
const mostEntries = 100_000;

const escapeHtml = (text: string): string => visible(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The details are asked for by the conditions of `whole`, from which nothing is withheld. */
async function embeddedReport(
  { fileName, audit, rules }: ReportContent,
  whole: Audit | undefined,
  { engine, request, withRows }: PageSource,
): Promise<EmbeddedReport> {
  const details: EmbeddedReport['details'] = [];
  if (!audit || !whole) return { fileName, rules, details };
  const [shown, exact] = [audit, whole].map(allFindings);
  for (const [index, { conditions, isMissing }] of shown.entries()) {
    if (isMissing) continue;
    const filters = codeDialects.map((dialect) => [dialect, filterCode(conditions, dialect, audit)]);
    // The stops are values from the file, and serve only a control that a report does not have.
    const explanation = { ...(await engine.explain(request, exact[index].conditions)), stops: [] };
    details.push({
      conditions,
      explanation: audit === whole ? explanation : withheldExplanation(explanation, whole),
      ...(!hasWithheld(testedConditions(conditions, audit)) && {
        code: Object.fromEntries(filters) as Record<CodeDialect, string>,
      }),
      rows: withRows ? await engine.rows(request, conditions, { offset: 0, limit: embeddedRowCount }) : undefined,
    });
  }
  return { fileName, audit, rules, details };
}

/** The panel's own bundle with the results inside. */
export async function htmlOf(content: ReportContent, whole: Audit | undefined, source: PageSource): Promise<string> {
  const report = await embeddedReport(content, whole, source);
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
