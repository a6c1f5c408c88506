import type { SecretLintRuleContext, SecretLintRuleCreator, SecretLintSourceCode } from '@secretlint/types';
import type { SecretRange } from '../range.ts';
import { isHexadecimal, isPlaceholder, isRandom } from './values.ts';

const prefix = '@secretlint/secretlint-rule-';

/**
 * `filter-comments` lets a text switch the scan off, and `gcp` reads files. The others report a range
 * that is not the secret's, and rules of our own stand in for them.
 */
const leftOut = new Set(['filter-comments', 'gcp', 'aws', 'basicauth', 'database-connection-string']);

/**
 * Gives each random-looking word to secretlint's rules. They are called directly, because its engine is
 * asynchronous and masking cannot wait. A word is ASCII, so neither a BOM nor CJK text misleads them.
 */
export function findWithSecretlint(text: string): SecretRange[] {
  let lint: ((word: string) => SecretRange[]) | undefined;
  const found: SecretRange[] = [];
  for (const { 0: word, index } of text.matchAll(/(?<![\w.+/-])[\w.+/-]{24,2000}=*/g)) {
    const isPath = word.includes('/') && !/[A-Za-z\d]{16}/.test(word);
    if (isPath || isHexadecimal(word) || !isRandom(word)) continue;
    lint ??= createLinter();
    for (const { start, end, rule } of lint(word)) {
      if (!isPlaceholder(word.slice(start, end)))
        found.push({ start: index + start, end: index + end, rule });
    }
  }
  return found;
}

function createLinter(): (word: string) => SecretRange[] {
  // oxlint-disable-next-line typescript/no-require-imports -- loaded on first use, by a caller that cannot await
  const preset = require('@secretlint/secretlint-rule-preset-recommend') as {
    rules: SecretLintRuleCreator[];
  };
  const reports: SecretRange[] = [];
  const handlers = preset.rules.flatMap((creator) => {
    const rule = creator.meta.id.replace(prefix, '');
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (messageId) => ({ message: '', messageId: String(messageId), data: undefined }),
      report: ({ range: [start, end] }) => void reports.push({ start, end, rule }),
      ignore: () => {},
    };
    return leftOut.has(rule) ? [] : [creator.create(context, {})];
  });
  return (content) => {
    const source = { content, contentType: 'text', ext: '.md' } as SecretLintSourceCode;
    for (const handler of handlers) void handler.file?.(source);
    return reports.splice(0);
  };
}
