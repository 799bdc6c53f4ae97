import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

/** The page holds no data: it asks for its state when it is ready. */
export function pageHtml(webview: vscode.Webview, bundleFolder: vscode.Uri): string {
  const [nonce, styleNonce] = [0, 1].map(() => randomBytes(16).toString('base64'));
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(bundleFolder, name)).toString();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource} 'nonce-${styleNonce}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <meta property="csp-nonce" content="${styleNonce}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Blindspot</title>
    <link rel="stylesheet" href="${address('webview.css')}" />
  </head>
  <body>
    <div id="root"></div>
    <script nonce="${nonce}" src="${address('webview.js')}"></script>
  </body>
</html>`;
}
