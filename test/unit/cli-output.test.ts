import { expect, test } from 'vitest';
import { terminalJson, terminalText } from '../../host/cli/output.ts';

const title = 'a\u001b[2J b\u009b2J c\u202ed 日本語';

test('text for people holds nothing that a terminal obeys', () => {
  expect(terminalText(`${title}\r\n\tend`)).toBe('a\ufffd[2J b\ufffd2J c\ufffdd 日本語\n\tend');
});

test('JSON holds nothing that a terminal obeys, and keeps its value', () => {
  const json = terminalJson({ title });
  expect(json).toBe('{"title":"a\\u001b[2J b\\u009b2J c\\u202ed 日本語"}');
  expect(JSON.parse(json)).toEqual({ title });
});
