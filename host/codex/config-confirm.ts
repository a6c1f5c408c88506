import type { Host } from '../core/host.ts';
import { Failure, isFailure } from '../protocol/failure.ts';
import { lineOfKey, type Table, valueAt } from '../toml/parse.ts';
import { appServer } from './app-server.ts';
import { configOf, winnerOf } from './config-layers.ts';

/** What only Codex knows, since a policy from a device profile or the cloud is in no file. */
export interface CodexOpinion {
  enabled: boolean;
  /** What a policy demands, if one does. */
  pinned: boolean | undefined;
}

interface ConfigRead {
  config: Table;
  layers?: { name: { type: string }; config: Table }[] | null;
}

const policyLayers = ['legacyManagedConfigTomlFromMdm', 'legacyManagedConfigTomlFromFile'];

/** Asks the real Codex whether memories are on in `cwd`. Throws `config-invalid` if it rejects a file. */
export async function askCodex(host: Host, cwd: string): Promise<CodexOpinion> {
  try {
    const { config, layers } = await appServer(host).request<ConfigRead>('config/read', {
      cwd,
      includeLayers: true,
    });
    const requirements = await appServer(host).request<Table>('configRequirements/read', {});
    const policies = (layers ?? []).filter((layer) => policyLayers.includes(layer.name.type));
    const pins = [
      valueAt(requirements, ['requirements', 'featureRequirements']),
      ...policies.map((layer) => layer.config['features']),
    ].flatMap((features) =>
      ['memory_tool', 'memories'].map((name) => valueAt({ features }, ['features', name])),
    );
    return {
      enabled: valueAt(config, ['features', 'memories']) === true,
      pinned: pins.find((pin) => typeof pin === 'boolean'),
    };
  } catch (error) {
    if (!isFailure(error) || error.reason.code !== 'codex-refused') throw error;
    const place = rejectedPlace(host, cwd, error.reason.cause);
    throw place ? new Failure({ code: 'config-invalid', ...place }) : error;
  }
}

/** Codex names a position for bad syntax, and only the key for a wrong type. */
function rejectedPlace(
  host: Host,
  cwd: string,
  text: string,
): { file: string; line: number; cause: string } | undefined {
  const [, file, line, cause] = /((?:[A-Za-z]:)?[/\\][^\n]*?\.toml):(\d+):\d+: (.*)/.exec(text) ?? [];
  if (file && cause) return { file, line: Number(line), cause: `${cause}.` };
  const [, reason, key] = /invalid configuration: (.*)\nin `(.*)`/.exec(text) ?? [];
  const winner = key === undefined ? undefined : winnerOf(configOf(host, cwd), key.split('.'));
  return (
    winner && {
      file: winner.layer.file,
      line: lineOfKey(winner.layer.text, winner.path),
      cause: `${key}: ${reason}.`,
    }
  );
}
