import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { choicesIn, flagsFor, withFlags } from '../../host/codex/launch-flags.ts';
import { rolloutLines } from '../../host/codex/rollout-lines.ts';
import { eventsOf } from '../../host/codex/rollout-records.ts';

const folder = mkdtempSync(join(tmpdir(), 'rollout-'));
afterAll(() => rmSync(folder, { recursive: true }));

const closing = '========= MEMORY_SUMMARY ENDS =========';
const text = fc
  .array(
    fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('\n', '\r\n', closing, '"role":"developer"')),
  )
  .map((parts) => parts.join(''));

function message(role: string, parts: string[]) {
  const payload = {
    type: 'message',
    role,
    content: parts.map((part) => ({ type: 'input_text', text: part })),
  };
  return Buffer.from(JSON.stringify({ timestamp: '2026-01-01T00:00:00Z', type: 'response_item', payload }));
}

test('any summary comes back whole, however its message is split, and only from Codex’s own message', () => {
  fc.assert(
    fc.property(text, fc.nat(), (summary, cut) => {
      const whole = `## Memory\n========= MEMORY_SUMMARY BEGINS =========\n${summary}\n${closing}\nMore.`;
      const parts = [whole.slice(0, cut % whole.length), whole.slice(cut % whole.length)];
      expect(eventsOf(message('developer', parts))).toMatchObject([{ kind: 'summary', text: summary }]);
      expect(eventsOf(message('user', parts))).toEqual([]);
    }),
  );
});

test('lines are the same whether a log is read at once or as it grows', () => {
  const line = fc.tuple(fc.constantFrom('é', 'x', '語'), fc.oneof(fc.nat(9), fc.nat(300_000)));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 6 }), fc.nat(), (shapes, cut) => {
      const lines = shapes.map(([character, count]) => character.repeat(count));
      const bytes = Buffer.from(`${lines.map((each) => `${each}\n`).join('')}unfinished`);
      const path = join(folder, 'log.jsonl');
      writeFileSync(path, bytes);
      const found: string[] = [];
      let start = 0;
      for (const end of [cut % bytes.length, bytes.length]) {
        for (const [each, after] of rolloutLines(path, { start, end })) {
          found.push(each.toString());
          start = after;
        }
      }
      expect(found).toEqual(lines);
    }),
    { numRuns: 30 },
  );
});

test('choices are read back from an argv, whatever else is in it', () => {
  const choice = fc.option(fc.boolean(), { nil: undefined });
  const word = fc.constantFrom('-c', 'memories.use_memories=true', 'resume', '--', 'hello');
  fc.assert(
    fc.property(fc.record({ use: choice, contributes: choice }), fc.array(word), (choices, args) => {
      expect(choicesIn(withFlags(args, flagsFor(choices)))).toEqual(choices);
    }),
  );
  expect(choicesIn([...flagsFor({ use: false }), '-c', 'memories.use_memories=true']).use).toBeUndefined();
  expect(choicesIn(['--', ...flagsFor({ use: false })]).use).toBeUndefined();
});
