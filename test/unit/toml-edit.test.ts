import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { editToml } from '../../host/toml/edit.ts';
import { repeatAt } from '../../host/toml/merge.ts';
import { lineOfKey, parseToml, valueAt } from '../../host/toml/parse.ts';
import { tomlFileOf } from '../../host/toml/read.ts';
import { styles, tomlText } from '../support/toml-text.ts';

const set = (text: string, key: string, value: any) =>
  editToml(tomlFileOf('config.toml', text), [{ path: key.split('.'), value }]);
const comments = (text: string): string[] => text.match(/# 注 \d+/g) ?? [];

const names = fc.constantFrom('a', 'b', 'memories', 'x-y');
const values = fc.constantFrom(
  'true',
  '1_000',
  '6.0',
  '0x10',
  "'C:\\Users\\é'",
  '"""[memories]"""',
  '[1, [2]]',
  '1979-05-27',
  'nan',
);
const keys = fc.dictionary(names, values);
const documents = fc
  .tuple(
    fc.record(
      {
        '': fc.dictionary(fc.constantFrom('a', 'model'), values),
        features: keys,
        memories: keys,
        other: keys,
      },
      { requiredKeys: [] },
    ),
    styles,
  )
  .map(([tables, style]) => ({ text: tomlText(tables, style), style }));
const paths = fc.oneof(
  fc.tuple(fc.constantFrom('features', 'memories', 'new'), names),
  fc.constantFrom(['model'], ['new', 'C:\\a b', 'c']),
);
const scalars = fc.oneof(fc.boolean(), fc.integer(), fc.string({ unit: 'binary', maxLength: 8 }));

describe('the editor', () => {
  test.each([
    ['', '[features]\nmemories = true\n'],
    ['a = 1', 'a = 1\n\n[features]\nmemories = true\n'],
    ['\uFEFFa = 1\r\n', '\uFEFFa = 1\r\n\r\n[features]\r\nmemories = true\r\n'],
    ['[features] # why\n', '[features] # why\nmemories = true\n'],
    [
      '[features]\n  a = true # c\n\n# next\n[t]\n',
      '[features]\n  a = true # c\n  memories = true\n\n# next\n[t]\n',
    ],
    ['features.a = true\n[t]\n', 'features.a = true\nfeatures.memories = true\n[t]\n'],
    ['features = {a=true}', 'features = {a=true, memories = true}'],
    ['features = {}', 'features = { memories = true }'],
    ['[features.x]\na = 1\n', '[features.x]\na = 1\n\n[features]\nmemories = true\n'],
    ['[[t]]\nfeatures = 1\n', '[[t]]\nfeatures = 1\n\n[features]\nmemories = true\n'],
    ['a=1\r\nb=2\n[features]\n"memories"=false#c', 'a=1\r\nb=2\n[features]\n"memories"=true#c'],
  ])('sets a key in %j', (before, after) => {
    expect(set(before, 'features.memories', true)).toBe(after);
  });

  test.each([
    ['[t]\n# why\nk = 1 # more\nb = 2\n', '[t]\n# why\n# more\nb = 2\n'],
    ['\uFEFFt.k = 1\r\nb = 2\r\n', '\uFEFFb = 2\r\n'],
    ['t = { k = 1, b = 2 }', 't = { b = 2 }'],
    ['t = { b = 2, k = 1 }', 't = { b = 2 }'],
    ['t = {\n  k = 1,\n  b = 2,\n}', 't = {\n  b = 2,\n}'],
  ])('removes a key from %j', (before, after) => {
    expect(set(before, 't.k', null)).toBe(after);
  });

  test('turns a float into the integer that it equals', () => {
    expect(set('k = 6.0', 'k', 6)).toBe('k = 6');
  });

  test('refuses a broken file, and an edit that would break one', () => {
    expect(() => set('[a]\n[a]\n', 'b', 1)).toThrow('line 2');
    expect(() => set('a = 1\n', 'a.b', 1)).toThrow('Edit the file by hand');
    expect(() => set('[[a]]\n', 'a.b', 1)).toThrow('Edit the file by hand');
  });

  test('any edit lands, keeps every comment, the BOM and the line ends, and is done when repeated', () => {
    fc.assert(
      fc.property(documents, paths, fc.option(scalars), ({ text, style }, path, value) => {
        const edit = (from: string) => editToml(tomlFileOf('f', from), [{ path, value }]);
        const after = edit(text);
        expect(valueAt(parseToml(after).table, path) ?? null).toBe(value);
        expect(comments(after)).toEqual(comments(text));
        expect(after.startsWith('\uFEFF')).toBe(style.bom);
        if (text.includes('\n')) expect(after).not.toMatch(style.ending === '\n' ? /\r/ : /(?<!\r)\n/);
        expect(edit(after)).toBe(after);
      }),
      { numRuns: 1000 },
    );
  });

  test('a new key is one insertion, so every old byte stays in order', () => {
    fc.assert(
      fc.property(documents, paths, scalars, ({ text }, path, value) => {
        fc.pre(valueAt(parseToml(text).table, path) === undefined);
        const after = editToml(tomlFileOf('f', text), [{ path, value }]);
        let same = 0;
        while (same < text.length && text[same] === after[same]) same++;
        expect(after.endsWith(text.slice(same))).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});

describe('merging a table that is declared twice', () => {
  test('moves keys with their comments', () => {
    const head = '[m]\na = 1\n\n[other]\nx = 1\n\n';
    const merged = repeatAt(`${head}[m]\n# why\nb = 2 # more\n\n[last]\n`, head.length)?.merged('later');
    expect(merged).toBe('[m]\na = 1\n# why\nb = 2 # more\n\n[other]\nx = 1\n\n[last]\n');
  });

  test('keeps every key and comment, however the first was written', () => {
    fc.assert(
      fc.property(documents, keys, fc.constantFrom('earlier', 'later'), ({ text, style }, more, keep) => {
        const earlier = parseToml(text).table;
        fc.pre(earlier.memories !== undefined);
        const head = text + style.ending;
        const section = tomlText({ memories: more }, { ...style, forms: ['header'], bom: false }).replaceAll(
          '注 ',
          '注 9',
        );
        const whole = head + section + ['', '[last]', 'z = 1'].join(style.ending);
        const offset = whole.split('\n', parseToml(whole).problem!.line - 1).join('\n').length + 1;
        const merged = repeatAt(whole, offset)!.merged(keep);

        const both = [earlier.memories, parseToml(section).table.memories];
        const memories = Object.assign({}, ...(keep === 'later' ? both : both.toReversed()));
        expect(parseToml(merged).problem).toBeUndefined();
        expect(parseToml(merged).table).toEqual({ ...earlier, memories, last: { z: 1 } });
        expect(comments(merged).toSorted()).toEqual(comments(whole).toSorted());
      }),
      { numRuns: 500 },
    );
  });
});

describe('the reader', () => {
  test('yields a result for any text', () => {
    const pieces = fc.constantFrom(
      '[',
      ']',
      '{',
      '}',
      '=',
      '"',
      "'",
      '.',
      ',',
      '#',
      '\n',
      '\r',
      'a',
      '1',
      ' ',
      '\\',
      '__proto__',
    );
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
        expect(parseToml(parts.join('')).table).toBeTypeOf('object');
      }),
      { numRuns: 2000 },
    );
  });

  test('reads what it can of a broken text', () => {
    const { table, problem } = parseToml('a = 1\nb = oops\n[m]\nv = "v1"\n[m]\nw = 2\n');
    expect(problem?.line).toBe(2);
    expect(table).toEqual({ a: 1, m: { v: 'v1', w: 2 } });
  });

  test.each([`a = ${'['.repeat(100_000)}`, `a${'.a'.repeat(100_000)} = 1`])(
    'refuses deep nesting',
    (text) => {
      expect(parseToml(text).problem?.fault).toEqual({ kind: 'too-deep' });
    },
  );

  test.each([
    ['a =\u00A0true', 'U+00A0'],
    ['\uFEFFa = “b”', 'U+201C'],
    ['# c\ra = 1\r', 'U+000D'],
  ])('names the character that spoils %j', (text, character) => {
    expect(parseToml(text).problem?.fault).toEqual({ kind: 'odd-character', character });
  });

  test('finds the line of a key among its namesakes', () => {
    expect(lineOfKey('# k\nk = "k"\n[a]\nk = 1\n[b]\n\n"k" = 2\n', ['b', 'k'])).toBe(7);
  });
});
