import { describe, expect, test } from 'vitest';
import { languageOf } from '../../host/cli/language.ts';
import { languages } from '../../host/protocol/wording/language.ts';
import { readBundle } from '../../scripts/l10n/bundles.ts';
import { checkBundle } from '../../scripts/l10n/check.ts';
import { extract, extractEnglish } from '../../scripts/l10n/extract.ts';
import { manifests } from '../../src/manifests.ts';

describe('the product', () => {
  const { strings, faults } = extractEnglish();

  test('has only calls of t that can be translated', () => {
    expect(faults).toEqual([]);
    expect([...strings.keys()]).toEqual(expect.arrayContaining(['just now', 'Show Memory Folder']));
  });

  test('spells its apostrophes ’, but in the palette, where people type them', () => {
    const titles = manifests.flatMap(({ commands }) => Object.values(commands).map(({ title }) => title));
    expect([...strings.keys()].filter((text) => text.includes(titles.includes(text) ? '’' : "'"))).toEqual(
      [],
    );
  });

  test.each(languages)('is translated into %s', (language) => {
    expect(checkBundle(strings, readBundle(language))).toEqual({ missing: [], unused: [], broken: [] });
  });
});

test('literals are extracted, and any other call of t is a fault', () => {
  const source = [
    "const early = t('Too early');",
    "const a = (): string => t('It’s \\'here\\'', { b: t(\"Nested\") }); // t('A comment')",
    'function b(x: string) { return t(x) + t(`Template`) + x.t("Not ours"); }',
  ].join('\n');
  expect(extract([['a.ts', source]])).toEqual({
    strings: new Map([
      ["It’s 'here'", 'a.ts:2'],
      ['Nested', 'a.ts:2'],
    ]),
    faults: [
      'a.ts:1: t() runs before the language is known.',
      'a.ts:3: t() needs a string literal.',
      'a.ts:3: t() needs a string literal.',
    ],
  });
});

test('a bundle is checked for what it lacks and no longer needs', () => {
  const english = new Map(['A', 'B', 'C'].map((text) => [text, '']));
  expect(checkBundle(english, { A: 'あ', B: ' ', D: 'で' })).toEqual({
    missing: ['B', 'C'],
    unused: ['D'],
    broken: [],
  });
});

test.each([
  ['{a} of {b}', '{b} の {a}', true],
  ['{a} of {b}', '{b} の {名}', false],
  ['$(check) Done', '完了', false],
  ['No.\n[Go](command:a.b)', 'いいえ。\n[進む](command:a.b)', true],
  ['No.\n[Go](command:a.b)', 'いいえ。\n[進む]（command:a.b）', false],
  ['No.\n[Go](command:a.b)', 'いいえ。\n[進む](command:a.b)。', false],
])('%j as %j keeps its markup: %s', (text, translation, kept) => {
  expect(checkBundle(new Map([[text, '']]), { [text]: translation }).broken).toEqual(kept ? [] : [text]);
});

test.each([
  [{}, undefined],
  [{ LANG: 'ja_JP.UTF-8' }, 'ja'],
  [{ LANG: 'ja_JP.UTF-8', LC_MESSAGES: 'ko_KR.utf8' }, 'ko'],
  [{ LANG: 'ja_JP.UTF-8', LC_MESSAGES: 'ko_KR.utf8', LC_ALL: 'C' }, undefined],
  [{ LANG: 'zh_CN.UTF-8@pinyin', LC_ALL: '' }, 'zh-cn'],
  [{ LANG: 'zh_TW.UTF-8' }, undefined],
  [{ LANG: 'ja_JP.eucJP' }, undefined],
  [{ LANG: 'kok_IN.UTF-8' }, undefined],
])('the command line takes %j as %s', (env, language) => {
  expect(languageOf(env)).toBe(language);
});
