import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { pack, type Parcel, unpack } from '../../host/transfer/archive.ts';

const parcel = (file: string, text = '- 缩进用制表符\r\n'): Parcel => ({
  store: 'v1',
  file,
  bytes: Buffer.from(text),
});
const packed = (...parcels: Parcel[]) => pack(parcels, new Date(0));

function outcomeOf(archive: Uint8Array) {
  try {
    return unpack(Buffer.from(archive));
  } catch (error: any) {
    return error.reason.code;
  }
}

test('any text comes out as it went in', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary' })), (texts) => {
      const parcels = texts.map((text, at) => parcel(`skills/技能 ${at}.md`, text));
      expect(unpack(packed(...parcels))).toEqual(parcels);
    }),
  );
});

test('a changed byte or a cut is refused, or changes no memory', () => {
  const parcels = [parcel('MEMORY.md'), parcel('memory_summary.md')];
  const archive = packed(...parcels);
  for (let at = 0; at < archive.length; at++) {
    const flipped = Buffer.from(archive);
    flipped[at] ^= 0x15;
    for (const outcome of [outcomeOf(flipped), outcomeOf(archive.subarray(0, at))])
      expect([parcels, 'archive-damaged', 'archive-unsafe-path', 'too-large']).toContainEqual(outcome);
  }
});

test.each([
  '../x.md',
  '/x.md',
  'skills/../../x',
  'skills\\..\\x',
  'C:/x',
  '.git/config',
  'skills/NUL.md',
  'a./b',
])('%s is refused', (file) => expect(outcomeOf(packed(parcel(file)))).toBe('archive-unsafe-path'));

test('a bomb is refused, also when it lies about its size', () => {
  const bomb = Buffer.from(zipSync({ 'v1/MEMORY.md': new Uint8Array(17 * 2 ** 20) }, { level: 1 }));
  expect(outcomeOf(bomb)).toBe('too-large');
  bomb.writeUInt32LE(10, 22);
  bomb.writeUInt32LE(10, bomb.lastIndexOf('PK\u0001\u0002') + 24);
  expect(outcomeOf(bomb)).toBe('too-large');
});

test('a later format asks for an update', () => {
  const manifest = Buffer.from('{"kind": "codex-memories", "format": 2}');
  expect(outcomeOf(zipSync({ 'manifest.json': manifest }))).toBe('archive-too-new');
});
