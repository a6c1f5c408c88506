import { pinOf, winnerOf } from '../../codex/config-layers.ts';
import { memoryKeys, settingKeys } from '../../protocol/config-keys.ts';
import type { Finding, Fix } from '../../protocol/health.ts';
import type { Message } from '../../protocol/messages.ts';
import { featurePath } from '../../settings/resolve.ts';
import { statusOf } from '../../settings/status.ts';
import { valueAt } from '../../toml/parse.ts';
import type { Exam } from '../exam.ts';
import { openKeyFix, setFix } from '../fixes.ts';

/** Nothing is said of the switches in a config that Codex refuses: they may be in the part that can't be read. */
export function checkConfig(exam: Exam): Finding[] {
  const { configProblem: message } = exam;
  if (message) {
    const fix: Fix | undefined =
      message.code === 'config-invalid'
        ? { kind: 'open', file: message.file, line: message.line }
        : undefined;
    return [{ code: 'config-invalid', severity: 'error', message, fix }];
  }
  return [
    ...switches(exam),
    ...closedWindow(exam),
    ...overriddenFeature(exam),
    ...overriddenSettings(exam),
    ...statusOf(exam.host, exam.cwd).notices.flatMap((notice) => findingsOfNotice(exam, notice)),
  ];
}

function switches(exam: Exam): Finding[] {
  const { feature, values } = exam.settings;
  const findings: Finding[] = [];
  if (!feature.value) {
    findings.push({
      code: 'memories-off',
      severity: 'warning',
      message: { code: 'doctor-memories-off', file: feature.file },
      fix: enableFix(exam),
    });
  }
  for (const [key, code] of [
    ['use_memories', 'use-off'],
    ['generate_memories', 'generate-off'],
  ] as const) {
    if (values[key]) continue;
    const message = { code: `doctor-${code}`, file: exam.settings.settings[key].file ?? '' } as const;
    findings.push({ code, severity: 'warning', message, fix: setFix(exam, key, true) });
  }
  return findings;
}

/** Enabling has a dialog of its own, since it lets Codex read earlier threads. */
function enableFix(exam: Exam): Fix | undefined {
  const { origin } = exam.settings.feature;
  if (origin === 'managed') return undefined;
  return origin === 'project' ? openKeyFix(exam, featurePath) : { kind: 'enable' };
}

function closedWindow(exam: Exam): Finding[] {
  const { max_rollout_age_days: days, min_rollout_idle_hours: hours } = exam.settings.values;
  if (days * 24 > hours) return [];
  return [
    {
      code: 'generation-blocked',
      severity: exam.whileOn('error'),
      message: { code: 'doctor-window-closed', days, hours },
      fix: setFix(exam, 'max_rollout_age_days', Number(memoryKeys.max_rollout_age_days.default)),
    },
  ];
}

function overriddenFeature(exam: Exam): Finding[] {
  const { config, settings } = exam;
  const { value, origin, file = '' } = settings.feature;
  const winner = winnerOf(config, featurePath);
  const byOldName = pinOf(config) === undefined && winner?.path.at(-1) !== featurePath.at(-1);
  const loser = config.layers.find(
    (layer) =>
      layer.active &&
      valueAt(layer.table, featurePath) === !value &&
      (byOldName || layer.origin !== 'system'),
  );
  if (!loser) return [];
  const key = featurePath.join('.');
  const places = { key, value: String(value), file, loser: loser.file };
  return [
    {
      code: 'overridden',
      severity: value && origin === 'project' && !byOldName ? 'info' : 'warning',
      message: { code: byOldName ? 'doctor-old-key-wins' : 'doctor-overridden', ...places },
      fix: value ? (origin === 'managed' ? undefined : openKeyFix(exam, featurePath)) : enableFix(exam),
    },
  ];
}

/** A project may well have values of its own, so only a switch that it turns off is a warning. */
function overriddenSettings(exam: Exam): Finding[] {
  const own = { layers: exam.config.layers.filter((layer) => layer.origin === 'user') };
  return settingKeys.flatMap((key): Finding[] => {
    const path = ['memories', key];
    const [wish, winner] = [winnerOf(own, path), winnerOf(exam.config, path)];
    if (!wish || !winner || wish.value === winner.value) return [];
    const value = String(exam.settings.values[key]);
    return [
      {
        code: 'overridden',
        severity: winner.value === false || winner.layer.origin === 'managed' ? 'warning' : 'info',
        message: { code: 'doctor-overridden', key, value, file: winner.layer.file, loser: wish.layer.file },
        fix: openKeyFix(exam, path),
      },
    ];
  });
}

function findingsOfNotice(exam: Exam, message: Message): Finding[] {
  switch (message.code) {
    case 'project-ignored':
      return [{ code: 'project-untrusted', severity: 'warning', message }];
    case 'setting-clamped':
      return [
        {
          code: 'value-clamped',
          severity: 'warning',
          message,
          fix: openKeyFix(exam, ['memories', message.key]),
        },
      ];
    case 'profile-differs':
      return [{ code: 'profile-differs', severity: 'info', message }];
    default:
      return [];
  }
}
