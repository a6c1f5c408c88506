import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Host } from '../core/host.ts';
import type { Program } from '../protocol/hosts.ts';

const keptMs = 120_000;

/** The new session's own variables, such as TERM, stay. It holds nothing that a shell expands inside double quotes. */
const runner = [
  "const fs=require('fs'),file=process.argv[1],{argv,cwd,base,env}=JSON.parse(fs.readFileSync(file));",
  'fs.rmSync(file);',
  "process.on('SIGINT',()=>{});",
  "const run=require('child_process').spawnSync(argv[0],argv.slice(1),{cwd,env:{...base,...process.env,...env},stdio:'inherit'});",
  'if(run.error)console.error(run.error.message);',
  'process.exit(run.status??1)',
].join('');

/**
 * A terminal is a second session, without the environment that this host took from the login shell. That may hold
 * API keys, which a command line would show to every user, so it is handed over in a private file.
 */
export function stageProgram(host: Host, { argv, cwd, env }: Program): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'codex-memories-'));
  const file = join(folder, 'program.json');
  const staged = { argv, cwd, base: host.env, env: { PATH: host.env['PATH'], ...env } };
  writeFileSync(file, JSON.stringify(staged), { mode: 0o600 });
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  setTimeout(remove, keptMs).unref();
  host.onClose(remove);
  return [process.execPath, '-e', runner, file];
}
