// Loaded with --import. SABOTAGE=how:n makes the nth write of a change go wrong, with no hook in the product.
// `how` is kill, hang, or the code of an error. Errors spare renames and deletes, which need no space.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const [how, nth] = process.env.SABOTAGE.split(':');
const { writeSync } = fs;
let steps = 0;
// Codex's npm launcher is a Node program too.
delete process.env.NODE_OPTIONS;

function sabotage(owner, name, concerns = () => true) {
  const original = owner[name];
  owner[name] = (...args) => {
    if (!concerns(...args) || ++steps !== Number(nth)) return original(...args);
    writeSync(2, 'sabotaged\n');
    if (how === 'kill') process.kill(process.pid, 'SIGKILL');
    if (how === 'kill' || how === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    throw Object.assign(new Error(how), { code: how, path: args[0] });
  };
}

sabotage(fs, 'openSync', (_path, flags) => flags === 'w' || flags === 'wx' || flags & fs.constants.O_CREAT);
sabotage(fs, 'writeFileSync');
sabotage(fs, 'fsyncSync');
sabotage(fs, 'fsync');
if (how === 'kill') {
  sabotage(fs, 'rmSync');
  sabotage(fs.promises, 'rm');
  sabotage(fs, 'renameSync');
}
syncBuiltinESMExports();
