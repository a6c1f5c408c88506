#!/usr/bin/env node
// Stands in front of the real Codex, and kills it at the request that the file $DOOM names as "method when".
// `when` is `sent`, or `answered`: Codex has then done the work, and only its reply is lost. It strikes once.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { DOOM: doom, REAL_CODEX: binary } = process.env;
const codex = spawn(binary, process.argv.slice(2), { stdio: ['pipe', 'pipe', 'inherit'] });
let lostReply;

codex.on('close', (code, signal) => (signal ? process.kill(process.pid, signal) : process.exit(code)));
createInterface(process.stdin)
  .on('close', () => codex.stdin.end())
  .on('line', (line) => {
    const { id, method } = JSON.parse(line);
    const [doomed, when] = existsSync(doom) ? readFileSync(doom, 'utf8').split(' ') : [];
    codex.stdin.write(`${line}\n`);
    if (method !== doomed) return;
    rmSync(doom);
    if (when === 'sent') codex.kill('SIGKILL');
    lostReply = `{"id":${id},`;
  });
createInterface(codex.stdout).on('line', (line) =>
  line.startsWith(lostReply) ? codex.kill('SIGKILL') : console.log(line),
);
