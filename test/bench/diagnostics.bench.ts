import { pathToFileURL } from 'node:url';
import type { Bench } from './bench.ts';

const servers = Array.from(
  { length: 400 },
  (_, index) =>
    `[mcp_servers.tool${index}]\ncommand = "npx" # why\nargs = ["-y", "tool-${index}"]\nenv = { PORT = "${index}" }\n`,
);

/** Each keystroke turns a sound value into one that is flagged, or back. A flagged one costs a second parse. */
export async function diagnostics(bench: Bench) {
  const home = await bench.emptyHome();
  const host = await home.connect();
  const uri = pathToFileURL(home.configPath).href;
  const text = `[memories]\nmin_rollout_idle_hours = 6\n${servers.join('\n')}`;
  let version = 0;

  const counted = (method: string, params: object) =>
    new Promise<number>((resolve) => {
      host.connection.onNotification('textDocument/publishDiagnostics', (published) =>
        resolve(published.diagnostics.length),
      );
      void host.notify(method, params);
    });
  const type = async (removed: number, typed: string, expected: number) => {
    const range = { start: { line: 1, character: 26 }, end: { line: 1, character: 26 + removed } };
    const change = { textDocument: { uri, version: ++version }, contentChanges: [{ range, text: typed }] };
    const found = await counted('textDocument/didChange', change);
    if (found !== expected) throw new Error(`Expected ${expected} diagnostics, and got ${found}.`);
  };

  await counted('textDocument/didOpen', { textDocument: { uri, languageId: 'toml', version, text } });
  await bench.time({
    name: 'a keystroke to its diagnostic, 2,000-line config',
    limit: 50,
    seconds: 2,
    async ours(clock) {
      await type(0, '0', 1);
      clock.stop();
      await type(1, '', 0);
    },
  });
}
