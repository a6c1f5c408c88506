import type { AppServerProcess } from './app-server-process.ts';

/**
 * The parameters for a thread that is ours and not the user's: it runs none of the programs that their config
 * names, and asks nothing. `config` holds further overrides.
 */
export async function quietThread(codex: AppServerProcess, cwd: string, config: object): Promise<object> {
  // An empty table would switch none off: each server has to be named.
  const read = await codex.request<{ config: { mcp_servers?: object | null } }>('config/read', { cwd });
  const servers = Object.keys(read.config.mcp_servers ?? {});
  return {
    cwd,
    // A writable sandbox would mark the project as trusted.
    sandbox: 'read-only',
    approvalPolicy: 'never',
    config: {
      mcp_servers: Object.fromEntries(servers.map((name) => [name, { enabled: false }])),
      notify: [],
      'features.hooks': false,
      'features.plugins': false,
      'features.apps': false,
      'features.shell_snapshot': false,
      ...config,
    },
  };
}
