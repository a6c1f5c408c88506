import { version } from '../../package.json';
import { roleKeys, settingKeys } from '../protocol/config-keys.ts';
import type { Diagnosis, Finding, PipelineStatus } from '../protocol/health.ts';
import { featurePath } from '../settings/resolve.ts';
import { hasDefaultModels } from './checks/providers.ts';
import type { Exam } from './exam.ts';

// The report is for maintainers, so it is not translated. It is built from what is known to be harmless,
// not by removing what looks private: codes, numbers and flags pass, and no other text does.

/** The values of messages that hold one of our own words. */
const ownWords = new Set(['code', 'failure', 'fault', 'kind']);
/** Any other `key` is a name that the user wrote. */
const knownKeys = new Set([featurePath.join('.'), ...settingKeys, ...Object.keys(roleKeys)]);
const times = /^(?:since|until)$|At$/;

export function reportOf(exam: Exam, { findings, pipeline, quota, subject }: Diagnosis): string {
  const { codex, store } = subject;
  const codexVersion = /^\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)[.\d]*)?/.exec(codex?.version ?? '')?.[0];
  const sections = {
    Setup: [
      `Codex Memories ${version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`,
      `Codex: ${codex ? (codexVersion ?? 'version unknown') : 'not found'}`,
      `Store: ${store?.version ?? 'unknown'}`,
      `Provider: ${hasDefaultModels(exam) ? 'OpenAI or Bedrock' : 'custom'}`,
      `Quota: ${quota ? harmless(quota, exam.now) : 'not asked'}`,
    ],
    Findings: findings.map((finding) => findingLine(finding, exam.now)),
    Pipeline: pipeline ? pipelineLines(pipeline, exam.now) : ['unreadable'],
    Settings: settingLines(exam),
  };
  const parts = Object.entries(sections).map(([title, lines]) =>
    [`### ${title}`, ...lines.map((line) => `- ${line}`)].join('\n'),
  );
  return ['## Codex Memories doctor', ...parts].join('\n\n');
}

function findingLine({ severity, code, message, detail }: Finding, now: number): string {
  const values = [message, ...(detail ? [detail] : [])].map((part) => harmless(part, now));
  return `${severity} \`${code}\`: ${values.join('; ')}`;
}

function pipelineLines({ databases, threads, failures, ...moments }: PipelineStatus, now: number): string[] {
  const names = databases.map((path) => /(?:state|memories(?:_v2)?)_\d+\.sqlite$/.exec(path)?.[0]);
  return [
    `Databases: ${names.join(', ') || 'none'}`,
    `Threads: ${harmless(threads, now) || 'none'}`,
    ...failures.map(({ cause, ...counts }) => `Failed, ${cause}: ${harmless(counts, now)}`),
    harmless(moments, now),
  ];
}

/** A model's name may name a company. */
function settingLines({ settings: { feature, settings } }: Exam): string[] {
  const changed = settingKeys.filter((key) => settings[key].origin !== 'default');
  return [
    `features.memories = ${feature.value} (${feature.origin})`,
    ...changed.map((key) => {
      const { value, origin } = settings[key];
      return `${key} = ${typeof value === 'string' && key !== 'version' ? 'set' : value} (${origin})`;
    }),
  ];
}

function harmless(values: object, now: number): string {
  const shown = Object.entries(values).flatMap(([name, value]: [string, unknown]) => {
    if (typeof value === 'number' && times.test(name))
      return value ? `${name}=${((value - now) / 3_600_000).toFixed(1)}h` : [];
    const passes =
      typeof value === 'number' ||
      typeof value === 'boolean' ||
      (typeof value === 'string' && (name === 'key' ? knownKeys.has(value) : ownWords.has(name)));
    return passes ? `${name}=${value}` : [];
  });
  return shown.join(', ');
}
