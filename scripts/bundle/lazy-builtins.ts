import type { Plugin } from 'rolldown';

/** These libraries load a costly part of Node at once, for features that a starting host doesn't use. */
const needlessImports: readonly [library: string, builtin: string][] = [
  ['vscode-jsonrpc', 'crypto'],
  // Loaded already, but the library's import would copy each of their members.
  ['vscode-jsonrpc', 'fs'],
  ['vscode-jsonrpc', 'os'],
  ['vscode-jsonrpc', 'path'],
  ['commander', 'node:child_process'],
  ['@vscode/l10n', 'fs/promises'],
  ['isexe', 'node:fs/promises'],
];

const prefix = '\0lazy:';

/** Has each of those imports load when it is first used. */
export const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  resolveId(source, importer, { kind }) {
    const from = importer?.replaceAll('\\', '/') ?? '';
    const needless = needlessImports.some(
      ([library, builtin]) => source === builtin && from.includes(`/node_modules/${library}/`),
    );
    return needless && kind === 'require-call' ? prefix + source : null;
  },
  load(id) {
    if (!id.startsWith(prefix)) return null;
    // TypeScript's `import * as` leaves a module alone only if it calls itself `__esModule`.
    const member = `name === '__esModule' || require('${id.slice(prefix.length)}')[name]`;
    return `module.exports = new Proxy({}, { get: (_, name) => ${member} });`;
  },
};
