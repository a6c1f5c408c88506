import { createHash } from 'node:crypto';

const lower = 'abcdefghijklmnopqrstuvwxyz';
const upper = lower.toUpperCase();
const digits = '0123456789';
const alphabets = {
  A: upper + lower + digits,
  B: `${upper + lower + digits}+/`,
  U: `${upper + lower + digits}-_`,
  C: upper + digits,
  L: lower + digits,
  W: upper + lower,
  H: `${digits}abcdef`,
  D: digits,
  S: '!@#%^&*',
};
const words = 'otter maple cobalt harbor winter falcon pepper lantern orchid summit velvet canyon'.split(' ');

/** Seeded random text. Secrets are drawn when a test runs, so the repository holds none. */
export class Draw {
  #count = 0;

  constructor(readonly seed: string | number) {}

  below(limit: number) {
    return (
      createHash('sha256')
        .update(`${this.seed}:${this.#count++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  pick<T>(items: ArrayLike<T>) {
    return items[this.below(items.length)];
  }

  /**
   * Fills `{A36}` with 36 characters of an alphabet above, `{word}` and `{Word}` with a word, `{uuid}` with
   * one, `{pem64}` with lines of a key, and `{64:text}` with the text in Base64.
   */
  fill(shape: string): string {
    return shape
      .replace(/\{uuid\}/g, '{H8}-{H4}-4{H3}-a{H3}-{H12}')
      .replace(/\{pem(\d+)\}/g, (_, width) => `{B${width}}\n`.repeat(5) + '{B22}==')
      .replace(/\{([ABUCLWHDS])(\d+)\}/g, (_, name, length) =>
        Array.from({ length: Number(length) }, () => this.pick(alphabets[name])).join(''),
      )
      .replace(/\{word\}/g, () => this.pick(words))
      .replace(/\{Word\}/g, () => this.pick(words).replace(/./, (first) => first.toUpperCase()))
      .replace(/\{64:([^}]*)\}/g, (_, text) => Buffer.from(text).toString('base64'));
  }
}

/** A name, the secret's shape for `Draw.fill`, and the text around it with `§` in its place. */
export type Shape = readonly [name: string, secret: string, context?: string];

/** For tokens that need no label: none of these sentences says what the value is. */
const neutral = [
  '- The deploy worked with § after the retry.',
  '- User pasted `§` into the thread.',
  '- 部署时用了§，之后一切正常。',
  '- 本番では§を使う。',
  '| staging | § |',
  '- Ran `./sync.sh "§"` twice.',
  '§',
];

export interface Sample {
  name: string;
  text: string;
  secret: string;
  start: number;
}

export function sampleOf([name, shape, context]: Shape, seed: string | number = 0): Sample {
  const draw = new Draw(`${name}:${seed}`);
  const secret = draw.fill(shape);
  const [before, after] = draw.fill(context ?? draw.pick(neutral)).split('§');
  return { name, text: before + secret + after, secret, start: before.length };
}

/** A sample counts as caught only if one range covers the whole secret. */
export function covers(ranges: { start: number; end: number }[], { start, secret }: Sample) {
  return ranges.some((range) => range.start <= start && range.end >= start + secret.length);
}

/** The frame of a PEM block, put together here so that no scanner meets one in the source. */
export function pem(kind: string, body = '{pem64}') {
  const title = [kind, 'PRIVATE', kind === 'PGP' ? 'KEY BLOCK' : 'KEY'].join(' ').trim();
  return `-----BEGIN ${title}-----\n${body}\n-----END ${title}-----`;
}
