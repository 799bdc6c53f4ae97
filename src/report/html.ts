import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { EmbeddedReport } from '../model/panel-api';
import { UserError } from '../model/user-error';
import { visible, visibleJson } from './visible-text';

/** A browser has to parse them all before it shows anything. */
const mostEntries = 100_000;

const escapeHtml = (text: string): string => visible(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The panel's own bundle with the results inside. `bundleFolder` holds `webview.js` and `webview.css`. */
export async function htmlOf(report: EmbeddedReport, bundleFolder: string): Promise<string> {
  if ((report.audit?.subgroups.length ?? 0) + (report.rules?.rules.length ?? 0) > mostEntries)
    throw new UserError('pageTooLarge');
  const [bundle, styles] = await Promise.all(
    ['webview.js', 'webview.css'].map((name) => readFile(join(bundleFolder, name), 'utf8')),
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
