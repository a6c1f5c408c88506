import { randomUUID } from 'node:crypto';
import { env, Uri, type Webview } from 'vscode';

/** The empty page. It holds no data, and may load only our one script and our styles. */
export function shellOf(webview: Webview, extension: Uri): string {
  const address = (path: string): string => webview.asWebviewUri(Uri.joinPath(extension, path)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="${env.language}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" nonce="${nonce}" href="${address('media/overview.css')}">
    <script defer nonce="${nonce}" src="${address('dist/overview.js')}"></script>
  </head>
  <body></body>
</html>`;
}
