import { spawn } from 'node:child_process';
import { userInfo } from 'node:os';
import { delimiter, dirname } from 'node:path';

const patienceMs = 5000;

/** It goes by way of the environment, so that no shell's quoting matters. */
const printer = "console.log('<%s>%j</%s>','codex-memories',process.env,'codex-memories')";
const command = '"$CODEX_MEMORIES_NODE" -e "$CODEX_MEMORIES_PRINTER"';

/**
 * `ssh HOST COMMAND` and its like skip the start-up files in which people put Codex on PATH and set CODEX_HOME or API
 * keys. This adds what a login shell would have. What the launch command did set stays in force.
 */
export async function adoptLoginEnv(env: NodeJS.ProcessEnv): Promise<void> {
  if (process.platform === 'win32') return;
  const login = await loginEnv(env).catch((): NodeJS.ProcessEnv => ({}));
  for (const [name, value] of Object.entries(login)) {
    if (!name.startsWith('CODEX_MEMORIES_')) env[name] ??= value;
  }
  const folders = [env['PATH'], login['PATH'], dirname(process.execPath)].flatMap(
    (path) => path?.split(delimiter) ?? [],
  );
  env['PATH'] = [...new Set(folders)].join(delimiter);
}

function loginEnv(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  return new Promise<string>((resolve, reject) => {
    const shell = env['SHELL'] || userInfo().shell || '/bin/sh';
    // The C shells take -l only alone.
    const child = spawn(shell, [shell.endsWith('csh') ? '-ic' : '-ilc', command], {
      env: { ...env, CODEX_MEMORIES_NODE: process.execPath, CODEX_MEMORIES_PRINTER: printer },
      stdio: ['ignore', 'pipe', 'ignore'],
      detached: true,
      timeout: patienceMs,
      killSignal: 'SIGKILL',
    });
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      const json = /<codex-memories>(.*)<\/codex-memories>/s.exec((output += text))?.[1];
      if (json) resolve(json);
    });
    child.once('error', reject).once('close', reject);
    setTimeout(reject, patienceMs).unref();
  }).then((json) => JSON.parse(json) as NodeJS.ProcessEnv);
}
