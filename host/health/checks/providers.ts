import { winnerOf } from '../../codex/config-layers.ts';
import type { Finding, Fix } from '../../protocol/health.ts';
import type { SettingKey } from '../../protocol/settings.ts';
import { type Exam, groupsBySize, idsOf, willBeRead } from '../exam.ts';

const modelKeys = ['extract_model', 'consolidation_model'] as const;

function providerOf(exam: Exam): string {
  return textAt(exam, 'model_provider') ?? 'openai';
}

export function chooseModelFix(exam: Exam, keys: SettingKey[]): Fix {
  return { kind: 'choose-model', keys, suggestion: textAt(exam, 'model') ?? '' };
}

/** Codex's defaults are OpenAI's names, and it has others for Bedrock. */
export function hasDefaultModels(exam: Exam): boolean {
  const provider = providerOf(exam);
  const address = textAt(exam, 'model_providers', provider, 'base_url') ?? '';
  return (
    /^(?:openai$|amazon-bedrock)/.test(provider) || /^https:\/\/(?:api\.openai|chatgpt)\.com\//.test(address)
  );
}

export function checkModels(exam: Exam): Finding[] {
  const { settings } = exam.settings;
  const unset = modelKeys.filter((key) => settings[key].origin === 'default');
  if (exam.configProblem || unset.length === 0 || hasDefaultModels(exam)) return [];
  return [
    {
      code: 'custom-provider-models',
      severity: exam.whileOn('warning'),
      message: { code: 'doctor-default-models', provider: providerOf(exam) },
      fix: chooseModelFix(exam, unset),
    },
  ];
}

export function checkCrossProvider(exam: Exam): Finding[] {
  if (exam.configProblem) return [];
  const current = providerOf(exam);
  const foreign = exam.threads.filter((thread) => thread.provider !== current && willBeRead(thread));
  return groupsBySize(foreign, (thread) => thread.provider).map(([provider, threads]) => ({
    code: 'cross-provider',
    severity: exam.whileOn('warning'),
    message: { code: 'doctor-cross-provider', count: threads.length, provider, current },
    threadIds: idsOf(threads),
    fix: { kind: exam.settings.enabled ? 'exclude' : 'show-threads', threadIds: idsOf(threads) },
  }));
}

function textAt({ config }: Exam, ...path: string[]): string | undefined {
  const value = winnerOf(config, path)?.value;
  return typeof value === 'string' ? value : undefined;
}
