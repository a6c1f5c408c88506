import type { SecretLintRuleContext, SecretLintRuleCreator, SecretLintSourceCode } from '@secretlint/types';
import { either, type Rule } from './rule.ts';
import { isPlaceholder, isRandom } from './values.ts';

/**
 * The preset's rules for tokens, and what those start with: the preset loads only once a text has such a word.
 * Of its other rules, `filter-comments` lets a text switch the scan off and `gcp` reads files. Ours stand in for the rest.
 */
export const secretlintPrefixes: Readonly<Record<string, string>> = {
  '1password': 'ops_',
  anthropic: 'sk-ant-',
  databricks: 'dapi',
  docker: 'dckr_',
  figma: 'figd_',
  github: 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_',
  gitlab: 'glpat-',
  grafana: 'glc_ glsa_',
  groq: 'gsk_',
  'hashicorp-vault': 'hvs. hvb. hvr.',
  huggingface: 'hf_',
  linear: 'lin_api_',
  notion: 'ntn_',
  npm: 'npm_',
  openai: 'sk-',
  sendgrid: 'SG.',
  shopify: 'shppa_ shpca_ shpat_ shpss_',
  slack: 'xox xapp-',
  vercel: 'vcp_ vci_ vca_ vcr_ vck_',
};

/** Each is given one random-looking word at a time. That is ASCII, so neither a BOM nor CJK text misleads it. */
export const secretlintRules = Object.entries(secretlintPrefixes).map(([rule, prefixes]): Rule => {
  const cues = prefixes.split(' ');
  return {
    cues,
    pattern: new RegExp(String.raw`(?<![A-Za-z])(?=${either(cues)})[\w.+/-]{24,2000}=*`, 'y'),
    secretsOf: ({ 0: word, index }) =>
      (isRandom(word) ? lint(rule, word) : [])
        .filter(([start, end]) => !isPlaceholder(word.slice(start, end)))
        .map(([start, end]) => ({ start: index + start, end: index + end, rule })),
  };
});

/** Calls the rule directly, because secretlint's engine is asynchronous and masking cannot wait. */
function lint(rule: string, content: string): (readonly [number, number])[] {
  // oxlint-disable-next-line typescript/no-require-imports -- loaded on first use, by a caller that cannot await
  const preset = require('@secretlint/secretlint-rule-preset-recommend') as {
    rules: SecretLintRuleCreator[];
  };
  const ranges: (readonly [number, number])[] = [];
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    createTranslator: () => (messageId) => ({ message: '', messageId: String(messageId), data: undefined }),
    report: ({ range }) => void ranges.push(range),
    ignore: () => {},
  };
  const creator = preset.rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${rule}`);
  void creator
    ?.create(context, {})
    .file?.({ content, contentType: 'text', ext: '.md' } as SecretLintSourceCode);
  return ranges;
}
