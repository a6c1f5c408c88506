import { t } from '@vscode/l10n';
import type { KeyType, Scalar } from './config-keys.ts';

/** Whether Codex takes this value for the key. One that it only clamps is taken. */
export function accepts(key: KeyType, value: unknown): value is Scalar {
  switch (key.type) {
    case 'integer':
      return typeof value === 'number' && Number.isInteger(value) && value >= (key.least ?? -Infinity);
    case 'choice':
      return typeof value === 'string' && key.choices.includes(value);
    case 'string':
      return typeof value === 'string' && !(key.nonEmpty && value === '');
    default:
      return typeof value === 'boolean';
  }
}

/** The value that Codex works with. */
export function clamped(key: KeyType, value: Scalar): Scalar {
  if (key.type !== 'integer' || !key.clamp || typeof value !== 'number') return value;
  return Math.min(Math.max(value, key.clamp[0]), key.clamp[1]);
}

/** Reads what a person typed as the key's type. Gives `undefined` for what Codex would reject or clamp. */
export function readValue(key: KeyType, input: Scalar): Scalar | undefined {
  const value = typeof input === 'string' ? fromText(key, input.trim()) : input;
  return accepts(key, value) && clamped(key, value) === value ? value : undefined;
}

function fromText(key: KeyType, text: string): Scalar | undefined {
  const word = text.toLowerCase();
  switch (key.type) {
    case 'boolean':
      if (['true', 'on', 'yes'].includes(word)) return true;
      return ['false', 'off', 'no'].includes(word) ? false : undefined;
    case 'integer':
      return /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
    case 'choice':
      return word;
    default:
      return text === '' || /\p{Cc}/u.test(text) ? undefined : text;
  }
}

/** A sentence that says what a key takes. */
export function expectation(name: string, key: KeyType): string {
  switch (key.type) {
    case 'boolean':
      return t('{name} must be true or false.', { name });
    case 'choice':
      return t('{name} must be one of {choices}.', { name, choices: key.choices.map(asToml).join(', ') });
    case 'string':
      return key.nonEmpty
        ? t('{name} must be text that is not empty.', { name })
        : t('{name} must be text.', { name });
    default:
      if (key.clamp) {
        const [min, max] = key.clamp;
        return t('{name} must be a whole number from {min} to {max}.', { name, min, max });
      }
      return key.least === undefined
        ? t('{name} must be a whole number.', { name })
        : t('{name} must be a whole number, {min} or more.', { name, min: key.least });
  }
}

/** A value as it is written in a config file. */
export function asToml(value: Scalar): string {
  // JSON's escapes are TOML's too, but TOML also wants DEL escaped.
  return JSON.stringify(value).replaceAll('\x7F', '\\u007F');
}
