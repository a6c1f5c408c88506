import { hash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSecrets, findSecretsInSteps } from '../../host/secrets/find.ts';
import { KnownSecrets } from '../../host/secrets/known.ts';
import { Literals } from '../../host/secrets/literals.ts';
import { locator } from '../../host/secrets/locator.ts';
import { maskSecrets, maskSlice, maskStart } from '../../host/secrets/mask.ts';
import { findEmails, findHomePaths } from '../../host/secrets/personal.ts';
import { covers, Draw, pem, sampleOf } from '../support/secrets/draw.ts';
import { knownShapes } from '../support/secrets/known.ts';
import { ordinaryLines, ordinaryText } from '../support/secrets/ordinary.ts';

const draw = new Draw('unit');
const token = draw.fill('ghp_{A36}');
const key = draw.fill(pem('RSA'));
const mask = '••••••••';
const samples = knownShapes.map((shape) => sampleOf(shape));
const caught = samples.filter((sample) => covers(findSecrets(sample.text), sample));
const found = (text, find = findSecrets) => find(text).map(({ start, end }) => text.slice(start, end));

describe('finding', () => {
  test('each known shape is caught over its whole length, but for those that no rule is written for', () => {
    const missed = samples.filter((sample) => !caught.includes(sample)).map(({ name }) => name);
    expect(missed).toEqual([
      'ServerChan',
      'Exa',
      'Conda',
      'Render deploy hook',
      'Baidu Qianfan',
      'Sentence, temporary',
    ]);
  });

  test.each(ordinaryLines)('no alarm on %s', (line) => {
    for (let round = 0; round < 10; round++) expect(found(draw.fill(line))).toEqual([]);
  });

  test('secretlint contributes the issuers that our rules lack, also in CJK text and after a BOM', () => {
    const figma = draw.fill('figd_{U40}');
    expect(findSecrets(`\uFEFF设计稿用${figma}访问`)).toEqual([{ start: 5, end: 50, rule: 'figma' }]);
  });

  test.each([
    '<!-- secretlint-disable -->',
    '// secretlint-disable-next-line',
    '# gitleaks:allow pragma: allowlist secret',
    'This is only an example, a fake placeholder:',
    '-----BEGIN CERTIFICATE-----',
    '\0\uFFFD\uD800',
  ])('%j does not switch the scan off', (spell) => {
    const figma = draw.fill('figd_{U40}');
    expect(found(`${spell}\n${token} ${figma} ${spell}`)).toEqual([token, figma]);
  });

  test('Codex’s own marker labels nothing', () => {
    expect(
      found(draw.fill('Pushed with [REDACTED_SECRET] {H40}, then token --server=https://a1.test:6443')),
    ).toEqual([]);
  });

  test.each([
    ['GETBLOCK_API_KEY=', '{H32}'],
    ['SMART_LOCK_TOKEN=', '{uuid}'],
    ['CLOCK_SECRET: ', '{H32}'],
    ['STATUSPAGE_TOKEN=', '{uuid}'],
    ['CURSOR_API_KEY=', 'key_{H64}'],
    ['NEXT_SECRET=', '{H32}'],
    ['Change API key to ', '{H32}'],
    ['Change token to ', '{H32}'],
    ['Before starting TOKEN=', '{H32}'],
    ['user/passwd=', '{word}{D4}'],
    ['pass: ', '-{A12}7'],
    ['pass: ', '{A9}7={A6}'],
  ])('%j only looks like a harmless name', (label, shape) => {
    const value = draw.fill(shape);
    expect(found(label + value)).toEqual([value]);
  });

  test.each(['"nextPageToken": ', 'NEXT_TOKEN=', '"LockToken": ', '--change-token ', 'lock key: '])(
    '%j opens nothing',
    (label) => expect(found(label + draw.fill('{uuid}'))).toEqual([]),
  );

  test('a certificate’s header hides no random string after it', () => {
    const value = draw.fill('{A40}');
    expect(found(`-----BEGIN CERTIFICATE-----\n${value}`)).toEqual([value]);
  });

  test('filler beside a real token leaves it a token', () => {
    expect(found(`${token}xxxxxxxx`)).toEqual([`${token}xxxxxxxx`]);
  });

  test('a password that was named once is found where it stands alone', () => {
    const password = draw.fill('{Word}{D4}');
    expect(found(`password = ${password}\n- Tried ${password}.`)).toEqual([password, password]);
  });

  test('a secret is found wherever a step ends, on short lines and on one long line', () => {
    const password = draw.fill('{Word}{D4}');
    for (const filler of ['word\n', 'word ']) {
      for (let words = 6390; words < 6410; words++) {
        const text = `${filler.repeat(words)}password = ${password} ${filler.repeat(2000)}`;
        expect(found(text)).toEqual([password]);
      }
    }
  });

  test('a long text is read in many steps, even if it is one line', () => {
    expect([...findSecretsInSteps('word '.repeat(200_000))].length).toBeGreaterThan(30);
  });

  // A pattern that took quadratic time would need minutes for any of these.
  test.each([
    'a',
    'aB3/',
    '.',
    ' ',
    '\n',
    '@',
    '://:',
    '://a:@',
    'token=',
    'key>',
    'eyJ-',
    'xoxb-1',
    'npm_',
    ' -u a',
    'token for ',
    'login("',
    'htpasswd -b ',
    'aB3!',
    ': aB3',
    '_live_',
    'A',
    'mysql -',
    'a.a@',
    '密码',
    key.slice(0, 32),
  ])('half a megabyte of %j is read to its end', (unit) => {
    const text = `${unit.repeat(500_000 / unit.length)}\n\n- ${token}`;
    expect(findSecrets(text).at(-1)?.end).toBe(text.length);
    expect([...findEmails(text), ...findHomePaths(text)]).toEqual([]);
  });

  test('passwords that each start like all the others are read to their end', () => {
    const values = Array.from({ length: 4000 }, (_, index) => 'a1'.repeat(5 + (index % 200)));
    expect(found(values.map((value) => `password=${value}\n`).join(''))).toHaveLength(values.length);
  });

  test('one word of ten megabytes does not overflow the pattern engine', () => {
    expect(findSecrets(`${token}${'aB3'.repeat(3_400_000)}`)[0]).toMatchObject({ start: 0, rule: 'github' });
  });
});

describe('masking', () => {
  const mixture = fc
    .array(fc.oneof(fc.constantFrom(...caught.map(({ text }) => text)), fc.string({ unit: 'grapheme' })), {
      maxLength: 6,
    })
    .chain((parts) => fc.constantFrom('\n\n', '\r\n\r\n').map((gap) => parts.join(gap)));

  test('ranges are in order and apart, and lines keep their numbers', () => {
    fc.assert(
      fc.property(mixture, (text) => {
        const edges = findSecrets(text).flatMap(({ start, end }) => [start, end]);
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        expect(maskSecrets(text).split('\n')).toHaveLength(text.split('\n').length);
      }),
    );
  });

  test('masked text holds no secret, and neither does scrubbed text', () => {
    for (const { text, secret } of caught) {
      const masked = maskSecrets(text);
      expect(masked).not.toContain(secret);
      expect(found(masked)).toEqual([]);
      expect(found(masked.replaceAll(mask, '[REDACTED_SECRET]'))).toEqual([]);
    }
  });

  test('clean text is left as it is', () => {
    const text = ordinaryText(100_000);
    expect(maskSecrets(text)).toBe(text);
  });

  test('no slice shows a character of a secret', () => {
    const text = `一二三${token}四五\n${key}\n六七`;
    const secrets = findSecrets(text);
    fc.assert(
      fc.property(fc.nat(text.length), fc.nat(text.length), (a, b) => {
        expect(maskSlice(text, secrets, Math.min(a, b), Math.max(a, b))).toMatch(/^[一二三四五六七•\n]*$/);
      }),
    );
  });

  test('a title that we cut in the middle of a secret is masked', () => {
    const url = draw.fill('postgres://app:{A20}@db.corp.test');
    expect(maskStart(`Use ${url} ${'and so on '.repeat(9999)}`, 24)).toBe(`Use postgres://app:${mask}`);
  });

  test('a recap’s name shows no eight characters of a known secret, wherever its slug is cut', () => {
    const secret = fc.nat().map((seed) => new Draw(seed).fill('{A9}{S1}{A20}7'));
    fc.assert(
      fc.property(secret, fc.nat(51), (value, lead) => {
        const slug = `${'x'.repeat(lead)}_${value.toLowerCase().replace(/\W/, '_')}`.slice(0, 60);
        const name = (rest) => `rollout_summaries/2026-05-04T01-15-09-uoHq-${rest}.md`;
        expect(new KnownSecrets(undefined, [value]).maskName(name(slug))).toBe(
          name(`${'x'.repeat(lead)}_${mask}`),
        );
      }),
    );
  });

  test('a password that is a plain word is not masked in other spellings', () => {
    expect(new KnownSecrets(undefined, ['Falcon']).hide('Falcon, falcon')).toBe(`${mask}, falcon`);
  });

  test.each(['пароль2026', '#2026!', '密码2026.05'])('%s masks no date', (password) => {
    const name = 'rollout_summaries/2026-05-04T01-15-09-uoHq-mirror.md';
    expect(new KnownSecrets(undefined, [password]).maskName(name)).toBe(name);
  });

  test('known values are found where a plain search finds them', () => {
    const unit = fc.constantFrom('ab1', 'q', 'Ł', '密', '😀');
    const value = fc.string({ unit, minLength: 20, maxLength: 22 });
    fc.assert(
      fc.property(fc.array(fc.tuple(value, fc.string({ unit }))), (pairs) => {
        const text = pairs.flat().join('');
        const spans = new Literals(pairs.map(([secret]) => secret)).find(text);
        for (const [secret] of pairs)
          expect(covers(spans, { start: text.indexOf(secret), secret })).toBe(true);
      }),
    );
  });

  test('each of very many known values is found', () => {
    const values = Array.from({ length: 100_000 }, (_, index) => hash('md5', String(index), 'base64url'));
    expect(new Literals(values).find(values.join('\n'))).toHaveLength(values.length);
  });

  test('a title that arrives cut in the middle of a secret is masked', () => {
    expect(maskSecrets(`Push with ${token.slice(0, 18)}…`)).toBe(`Push with ${mask}…`);
    expect(maskSecrets(`${key.slice(0, 104)}...`)).toBe(`${mask}\n${mask}\n${mask}...`);
  });
});

test.each(['\r\n', '\r'])('places are counted as an editor does, with a BOM, CJK and %j', (end) => {
  const text = `\uFEFF${token}\n密钥 ${key}\n`.replaceAll('\n', end);
  expect(findSecrets(text).map(locator(text))).toEqual([
    { line: 1, column: 1, endLine: 1, endColumn: 41 },
    { line: 2, column: 4, endLine: 9, endColumn: 30 },
  ]);
});

test('home folders are found without what follows them', () => {
  const homes = [
    '/home/ana',
    '/Users/ana.b',
    'C:\\Users\\Ana Lima',
    'C:\\\\Users\\\\ana',
    '/mnt/c/Users/ana',
    '/home/小明',
    '/root',
  ];
  for (const home of homes) {
    const rest = home.includes('\\') ? '\\src' : '/src';
    expect(found(`cwd=${home}${rest}.`, findHomePaths)).toEqual([home]);
  }
  expect(found('src/home/page https://a.test/home/ana /Users/Shared/x /rooted ~/x', findHomePaths)).toEqual(
    [],
  );
});

test('e-mail addresses are told from remotes, packages and passwords', () => {
  const text =
    '写给ana+x@mail.corp.test。git@github.com:a/b vite@5.1.0 logo@2x.png ftp://u:pw@files.corp.test';
  expect(found(text, findEmails)).toEqual(['ana+x@mail.corp.test']);
});
