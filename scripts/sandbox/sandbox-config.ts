import { delimiter, dirname, join } from 'node:path';
import { stringify } from 'smol-toml';
import { codex, type StoreVersion } from './codex-package.ts';

export interface ConfigOptions {
  /** `features.memories`: on unless false. `'unset'` leaves the key out, as in a new user's file. */
  enabled?: boolean | 'unset';
  /** Sets `memories.version`. Without it Codex chooses. */
  store?: StoreVersion;
  /** Keys under `[memories]`. */
  memories?: Record<string, unknown>;
  /** Keys under `[features]`. */
  features?: Record<string, unknown>;
  /** Any other keys and tables of config.toml. */
  config?: Record<string, unknown>;
  /** Marks the project as trusted, so that Codex reads its `.codex/` folder. */
  trusted?: boolean;
}

/** Top-level keys only, so that any TOML may follow. */
export function providerToml(modelUrl: string): string {
  return `model_provider = "scripted"
model_providers.scripted = { name = "scripted", base_url = "${modelUrl}/v1", wire_api = "responses", request_max_retries = 0, stream_max_retries = 0 }
chatgpt_base_url = "${modelUrl}"
check_for_update_on_startup = false
analytics.enabled = false
`;
}

export function settingsToml(options: ConfigOptions, project: string): string {
  const { enabled = true, store, trusted } = options;
  const offline = {
    plugins: false,
    remote_plugin: false,
    apps: false,
    daemon_auto_start: false,
    shell_snapshot: false,
  };
  const memories = { ...(store && { version: store }), ...options.memories };
  return `\n${stringify({
    ...(trusted && { projects: { [project]: { trust_level: 'trusted' } } }),
    ...options.config,
    features: { ...offline, ...(enabled !== 'unset' && { memories: enabled }), ...options.features },
    ...(Object.keys(memories).length > 0 && { memories }),
  })}`;
}

const inherited = /^(?:SystemRoot|SystemDrive|ComSpec|PATHEXT|ProgramData|TE?MP|TMPDIR|USER|LOGNAME|TZ)$/i;

/** An environment that knows nothing of the person's own Codex, and whose proxy keeps Codex on loopback. */
export function sandboxEnv(userHome: string, codexHome: string, modelUrl: string): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => inherited.test(name));
  return {
    ...(Object.fromEntries(kept) as Record<string, string>),
    PATH: [dirname(codex.binary), pathWithoutNpmBins()].join(delimiter),
    HOME: userHome,
    USERPROFILE: userHome,
    CODEX_HOME: codexHome,
    LANG: 'C.UTF-8',
    HTTPS_PROXY: modelUrl,
    NO_PROXY: '127.0.0.1,localhost',
  };
}

/** `npm run` puts node_modules/.bin first, where `codex` is either of the two that are installed for tests. */
export function pathWithoutNpmBins(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.filter((folder) => !folder.endsWith(join('node_modules', '.bin'))).join(delimiter);
}
