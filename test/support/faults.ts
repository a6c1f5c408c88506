import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { cliPath } from '../../scripts/lib/paths.ts';
import { HostClient } from './host-client.ts';
import { makeHome, type TestHome } from './index.ts';

/** The requests that need Codex's databases, and those that change something. */
export const aboutThreads = ['threads', 'contribute', 'threadMemories', 'updatePreview', 'forget'];
export const writes = ['set', 'contribute', 'remember', 'forget', 'undo'];

/** A home with two remembered threads and a journal, of which `threadId` is excluded. */
export async function livedInHome() {
  const home = await makeHome({ trusted: true });
  const [, threadId] = await home.remember('Indent with tabs.', 'Ship on Fridays.');
  await home.json('contribute', threadId, 'off');
  return { home, threadId, ours: (name: string) => join(home.path, 'codex-memories', name) };
}

/** Asks something of each capability, and gives the code of each request that fails. What it forgets, it restores. */
export async function failuresOf(host: HostClient, threadId: string) {
  const failures: Record<string, string> = {};
  const ask = (method: string, params = {}) =>
    host.request(`memories/${method}`, params).catch((error) => {
      failures[method] = error.data?.code ?? error.message;
    });
  const plain = ['status', 'threads', 'folders', 'secrets', 'doctor', 'layers', 'history', 'updatePreview'];
  for (const method of plain) await ask(method);
  await ask('search', { query: 'tabs' });
  await ask('threadMemories', { threadId });
  await ask('set', { key: 'max_unused_days', value: 31 + (process.hrtime()[1] % 300) });
  await ask('contribute', { threadId, contributes: false });
  await ask('remember', { text: `A fact of ${process.hrtime.bigint()}.` });
  const entry = (await ask('list'))?.memories.find(({ text }) => text.includes('tabs'));
  await ask('forget', { target: { ids: [entry?.id ?? 'none'] } });
  await ask('undo');
  expect(host.process.exitCode).toBeNull();
  return failures;
}

export function failing(methods: string[], code: string) {
  return Object.fromEntries(methods.map((method) => [method, code]));
}

/** Waits until the host, unasked, reports a change of that topic that came after the start of `action`. */
export async function reported(host: HostClient, topic: string, action: () => unknown) {
  const earlier = host.received('memories/changed').length;
  await action();
  const topics = () =>
    host
      .received('memories/changed')
      .slice(earlier)
      .flatMap((change) => change.topics);
  await expect.poll(topics).toContain(topic);
}

/** A host that permissions bind. Root keeps its name, so that it finds the checkout, and loses its privileges. */
export function connectUnprivileged(home: TestHome) {
  const through = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : [];
  const host = new HostClient(home.env, home.project, [cliPath, 'serve', '--stdio'], through);
  home.defer(() => host.close());
  return host.initialize();
}

export function makePipe(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  execFileSync('mkfifo', [path]);
}

/** Also call it before damaging one: a connection that closes late would write its log back into the same file. */
export function removeDatabase(path: string) {
  for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true, maxRetries: 20 });
}
