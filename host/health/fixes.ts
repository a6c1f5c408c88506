import { winnerOf } from '../codex/config-layers.ts';
import type { Scalar } from '../protocol/config-keys.ts';
import type { Fix } from '../protocol/health.ts';
import type { SettingKey } from '../protocol/settings.ts';
import { type KeyPath, lineOfKey } from '../toml/parse.ts';
import type { Exam } from './exam.ts';

/** Changes a setting where it is decided: in the project's file, else in the user's. An administrator's stays. */
export function setFix({ settings, configProblem }: Exam, key: SettingKey, value: Scalar): Fix | undefined {
  const { origin } = settings.settings[key];
  if (origin === 'managed' || configProblem) return undefined;
  const project = origin === 'project';
  const before = project || origin === 'user' ? settings.values[key] : null;
  return { kind: 'set', key, value, before, project };
}

/** Opens the line that decides a key. */
export function openKeyFix({ config }: Exam, path: KeyPath): Fix | undefined {
  const winner = winnerOf(config, path);
  if (!winner || winner.layer.origin === 'managed') return undefined;
  return { kind: 'open', file: winner.layer.file, line: lineOfKey(winner.layer.text, winner.path) };
}
