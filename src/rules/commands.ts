import type { Rule } from '../../host/protocol/rules.ts';
import type { Commands } from '../app/app.ts';
import { setProjectDefault } from './defaults.ts';
import type { manifest } from './manifest.ts';
import { addRule, removeRule } from './rules.ts';

export function commandsOf(): Commands<typeof manifest> {
  return {
    addRule: (host) => addRule(host),
    excludeProject: (host, row: { cwd: string }) => addRule(host, { kind: 'folder', folder: row.cwd }),
    removeRule: (host, row?: { rule?: Rule }) => removeRule(host, row?.rule),
    setProjectDefault,
  };
}
