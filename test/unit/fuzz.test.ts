// Feeds the parsers and editors what no generator of valid input would. TEST_RUNS and TEST_SEED make a long run.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sshAliases } from '../../client/ssh-config.ts';
import { bare, linesOf } from '../../host/changes/lines.ts';
import { replay } from '../../host/changes/replay.ts';
import { parseMemoryFile } from '../../host/memories/parse.ts';
import { isFailure } from '../../host/protocol/failure.ts';
import { findSecrets } from '../../host/secrets/find.ts';
import { editToml } from '../../host/toml/edit.ts';
import { lineOfKey, parseToml, valueAt } from '../../host/toml/parse.ts';
import { tomlFileOf } from '../../host/toml/read.ts';
import { scratchFolder } from '../support/scratch.ts';

const runs = { numRuns: Number(process.env.TEST_RUNS ?? 300) };
const odd = ['\n', '\r\n', '\r', '\t', ' ', '\0', '\uFEFF', '\u2028', '語', '😀', '"', "'", '\\', '#'];
const sample = (file: string) => readFileSync(join(import.meta.dirname, '../fixtures', file));

/** A sound file with a few stretches cut out, or replaced by its own syntax, odd characters and any bytes. */
function mangled(sound: Buffer, syntax: string[]) {
  const piece = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom('', ...syntax, ...odd).map((text) => Buffer.from(text)) },
    fc.uint8Array({ maxLength: 3 }),
  );
  const splice = fc.tuple(fc.noBias(fc.nat(sound.length)), fc.constantFrom(0, 0, 1, 8, 200), piece);
  return fc
    .array(splice, { maxLength: 6 })
    .map((splices) =>
      splices.reduce(
        (bytes, [at, cut, put]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]),
        sound,
      ),
    );
}

test('a mangled config is edited as asked or refused with a cause', () => {
  const sound = `model = """a\n[memories]""" # c\nfeatures = { memories = true, a.b = [1, { c = 2 }] }\n\n[memories] # d\n"use_memories" = false\n\n[[x.y]]\nz = 'C:\\a'\n[projects."/a.b"]\nn = 1e3`;
  const syntax = [
    '[',
    ']',
    '{',
    '}',
    ',',
    '=',
    '.',
    'memories',
    '\n[features]\n',
    '__proto__',
    '\nconstructor.a = 1\n',
  ];
  const paths = ['features.memories', 'features.new', 'memories.use_memories', 'memories.new', 'agents.new'];
  const edits = fc.record({
    path: fc.constantFrom(...paths.map((path) => path.split('.'))),
    value: fc.constantFrom(null, true, 7, 'a"\n'),
  });
  fc.assert(
    fc.property(mangled(Buffer.from(sound), syntax), edits, (bytes, edit) => {
      const file = tomlFileOf('config.toml', String(bytes));
      expect(lineOfKey(file.text, edit.path)).toBeGreaterThan(0);
      let after;
      try {
        after = parseToml(editToml(file, [edit]));
      } catch (error) {
        const parent = valueAt(file.table, edit.path.slice(0, 1));
        const isSound =
          !file.problem && !Array.isArray(parent) && ['undefined', 'object'].includes(typeof parent);
        if (!isFailure(error) || (isSound && typeof valueAt(file.table, edit.path) !== 'object')) throw error;
        return;
      }
      expect([after.problem, valueAt(after.table, edit.path) ?? null]).toEqual([undefined, edit.value]);
      expect(after.table.model).toEqual(file.table.model);
    }),
    runs,
  );
});

const markdown = [
  '- ',
  '\n  - ',
  '\n# ',
  '\n## Task 1: ',
  '```',
  '> ',
  '[Task 1]',
  '\ncwd: ',
  '(',
  '---\n',
  '<!--',
];

test.each(['MEMORY.md', 'memory_summary.md', 'raw_memories.md'])(
  'a mangled %s gives passages of whole lines, on the lines that they name',
  (file) => {
    fc.assert(
      fc.property(mangled(sample(`v1-clean/${file}`), markdown), (bytes) => {
        const { passages } = parseMemoryFile('v1', file, bytes);
        expect(new Set(passages.map(({ id }) => id)).size).toBe(passages.length);
        for (const { start, end, line } of passages) {
          const before = bytes.toString('latin1', 0, start);
          const isWhole =
            /(?:^(?:\xef\xbb\xbf)?|[\r\n])$/.test(before.slice(-4)) && start < end && end <= bytes.length;
          if (!isWhole || before.split(/\r\n|\r|\n/).length !== line) throw new Error(`line ${line}`);
        }
      }),
      runs,
    );
  },
);

test('an undo on mangled text keeps each line that neither side of the change had', () => {
  const text = mangled(sample('v1-clean/memory_summary.md').subarray(0, 600), markdown);
  fc.assert(
    fc.property(text, text, text, (base, target, current) => {
      const ours = new Set([...linesOf(base), ...linesOf(target)].map(bare));
      const theirs = (bytes: Buffer) =>
        linesOf(bytes)
          .map(bare)
          .filter((line) => line && !ours.has(line));
      expect(theirs(replay(base, target, current))).toEqual(theirs(current));
    }),
    runs,
  );
});

test('secrets in mangled text are stretches that follow each other and split no character', () => {
  const sound =
    'password = Tr0ub4dor-horse-91\nurl: postgres://me:hunter2hunter2@db/x\nAuthorization: Bearer a8Fk29dLq0Zx7Vb3Nm5Tg1\n';
  fc.assert(
    fc.property(
      mangled(Buffer.from(sound), ['=', ':', '@', '`', '-----BEGIN PRIVATE KEY-----\n']),
      (bytes) => {
        const text = String(bytes);
        let reached = 0;
        for (const { start, end } of findSecrets(text)) {
          expect(reached <= start && start < end && end <= text.length).toBe(true);
          expect(text.slice(start, end).isWellFormed()).toBe(true);
          reached = end;
        }
      },
    ),
    runs,
  );
});

test('a mangled ssh config gives names without wildcards', async () => {
  const home = scratchFolder();
  mkdirSync(join(home, '.ssh'));
  const sound = 'Include ~/.ssh/conf* "a b"\nHost one two # three\n  HostName x\nHost=*.y !z "four"\n';
  await fc.assert(
    fc.asyncProperty(mangled(Buffer.from(sound), ['*', '?', '[', '(', '-o', '\nHost ']), async (bytes) => {
      writeFileSync(join(home, '.ssh/config'), bytes);
      for (const alias of await sshAliases(home)) expect(alias).toMatch(/^[^*?\r\n]+$/);
    }),
    runs,
  );
});
