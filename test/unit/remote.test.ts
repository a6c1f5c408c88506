import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { launchCommands } from '../../client/bootstrap.ts';
import { interactive, quoted, wordsOf } from '../../client/command-line.ts';
import { whyNotStarted } from '../../client/diagnosis.ts';
import { framesOnly } from '../../client/frames.ts';
import { sshAliases } from '../../client/ssh-config.ts';
import { localTarget, remoteTarget } from '../../client/target.ts';

test.runIf(process.platform !== 'win32')('any words come through a shell as they were', () => {
  const letter = fc.constantFrom(...Array.from('ab -=\'"\\$`!*?;&|<>(){}#%\n記'));
  fc.assert(
    fc.property(fc.array(fc.string({ unit: letter }), { minLength: 1, maxLength: 12 }), (words) => {
      const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(quoted).join(' ')}`], {
        encoding: 'utf8',
      });
      expect(printed.split('\0').slice(0, -1)).toEqual(words);
    }),
  );
});

test('messages survive any noise between them, however the stream is cut', async () => {
  const noise = fc.oneof(fc.string(), fc.constant('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nWelcome'));
  const part = fc.record({ noise, text: fc.string({ unit: 'grapheme' }), packed: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(part), fc.integer({ min: 1, max: 200 }), async (parts, size) => {
      const frames = parts.map(({ text, packed }) => {
        const json = Buffer.from(JSON.stringify({ jsonrpc: '2.0', text }));
        const body = packed ? gzipSync(json) : json;
        return Buffer.concat([Buffer.from(`Content-Length: ${body.length}\r\n\r\n`), body]);
      });
      const all = Buffer.concat(parts.flatMap((each, index) => [Buffer.from(each.noise), frames[index]!]));
      const chunks = Array.from({ length: Math.ceil(all.length / size) }, (_, index) =>
        all.subarray(index * size, (index + 1) * size),
      );
      const passed = await buffer(Readable.from(chunks).pipe(framesOnly(() => {})));
      expect(passed.equals(Buffer.concat(frames))).toBe(true);
    }),
  );
});

test.each([
  ['docker exec -i box', 'docker exec -t -i box codex'],
  ['sudo /usr/bin/podman exec -i -u me box', 'sudo /usr/bin/podman exec -t -i -u me box codex'],
  ['docker compose exec -T web', 'docker compose exec -t web codex'],
  ['kubectl -n dev exec -i pod --', 'kubectl -n dev exec -t -i pod -- codex'],
  ['wsl.exe -d Ubuntu -e', 'wsl.exe -d Ubuntu -e codex'],
  ['ssh -T -p 22 box', 'ssh -t -o RemoteCommand=none -o ClearAllForwardings=yes -p 22 box codex'],
])('%s gets a terminal', (prefix, expected) => {
  expect(interactive(wordsOf(prefix), ['codex']).join(' ')).toBe(expected);
});

test('a command gets Node’s arguments as they are, and ssh keeps its host key checking', () => {
  expect(launchCommands(['wsl', '-e'], '/my node', 1)).toEqual([
    ['wsl', '-e', '/my node', '--no-warnings', '-e', expect.any(String)],
  ]);
  for (const command of launchCommands(['ssh', '--', 'box'], undefined, 1)) {
    expect(command.join(' ')).not.toMatch(/HostKey|KnownHosts|[!\\\n]/);
  }
});

test.each([
  [127, 'bash: line 1: node: command not found', 'node-missing'],
  [127, 'env: «node»: Datei oder Verzeichnis nicht gefunden', 'node-missing'],
  [126, 'OCI runtime exec failed: exec: "node": executable file not found in $PATH: unknown', 'node-missing'],
  [
    1,
    'WSL (9) ERROR: CreateProcessCommon:559: execvpe(node) failed: No such file or directory',
    'node-missing',
  ],
  [1, "'sh' is not recognized as an internal or external command,", 'node-missing'],
  [127, '/bin/sh: 1: docker: not found', 'host-not-started'],
  [1, 'Error from server (NotFound): pods "node-1" not found', 'host-not-started'],
  [1, 'Error response from daemon: No such container: node', 'host-not-started'],
  [255, 'ssh: connect to host box port 22: No route to host', 'ssh-unreachable'],
  [255, 'ssh: Could not resolve hostname box: Name or service not known', 'ssh-unreachable'],
])('exit %i with "%s" is %s', (status, output, code) => {
  expect(whyNotStarted({ status, output }, 'node').code).toBe(code);
});

test('an id changes with what the host points to, and fits a URI', () => {
  const entries = [
    { name: 'Box', ssh: 'a' },
    { name: 'box', ssh: 'a' },
    { name: 'box', ssh: 'b' },
    { name: 'box', ssh: 'b', codexHome: '/x' },
    { name: '開発 @:/', command: ['wsl', '-e'] },
    { name: 'local', ssh: 'a' },
  ];
  const ids = [...entries.map(remoteTarget), localTarget({}), localTarget({ home: '/x' })].map(
    ({ id }) => id,
  );
  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids) expect(id).toMatch(/^[a-z0-9-]+$/);
});

test.each([
  [{}, 'ssh / command'],
  [{ ssh: 'a', command: ['b'] }, 'ssh / command'],
  [{ command: 'docker exec -i box' }, 'command'],
  [{ command: [] }, 'command'],
  [{ ssh: 'a', node: 22 }, 'node'],
])('the faulty entry %j names its field', (entry, field) => {
  expect(remoteTarget({ name: 'box', ...entry }).route).toEqual({
    kind: 'invalid',
    reason: { code: 'host-invalid', name: 'box', field },
  });
});

test('ssh aliases come from the config and all that it includes', async () => {
  const home = mkdtempSync(join(tmpdir(), 'aliases-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const files = {
    '.ssh/config':
      '\uFEFFHost one two # not this\r\n  HostName example.invalid\r\nInclude conf.d/*.conf "~/my hosts" gone\r\nhost=* !bad *.corp web?\r\n#Host off\r\nHOST\t"last" one\r\n',
    '.ssh/conf.d/b.conf': 'Host 開発\nInclude config\n',
    '.ssh/conf.d/a.conf': 'Host work\n',
    '.ssh/conf.d/a.conf.bak': 'Host stale\n',
    'my hosts': 'Host home\n',
  };
  expect(await sshAliases(home)).toEqual([]);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  expect(await sshAliases(home)).toEqual(['one', 'two', 'work', '開発', 'home', 'last']);
});
