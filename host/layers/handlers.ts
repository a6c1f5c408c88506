import { configOf } from '../codex/config-layers.ts';
import type { Handlers } from '../core/handlers.ts';
import type { layersRequests } from '../protocol/layers.ts';
import { lineOfKey } from '../toml/parse.ts';
import { layersOf } from './layers.ts';

export const handlers: Handlers<typeof layersRequests> = {
  'memories/layers': (_params, { host, cwd }) => layersOf(host, cwd),
  'memories/keyLine': ({ file, path }, { host, cwd }) => {
    const layer = configOf(host, cwd).layers.find((each) => each.file === file);
    return { line: layer ? lineOfKey(layer.text, path) : 1 };
  },
};
