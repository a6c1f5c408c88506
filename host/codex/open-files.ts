import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlessUnreadable } from '../core/files.ts';

/** A file that a process has open. */
export interface OpenFile {
  name: string;
  pid: number;
  argv: string[];
}

/** Asks the system who has the files of a folder open. To try their locks instead could shut Codex out. */
export function openFilesIn(realFolder: string): OpenFile[] {
  if (process.platform === 'linux') return byProcfs(realFolder);
  return process.platform === 'win32' ? byRestartManager(realFolder) : byLsof(realFolder);
}

function byProcfs(folder: string): OpenFile[] {
  const locks = readFileSync('/proc/locks', 'utf8').matchAll(/^\d+: FLOCK +\w+ +\w+ +(\d+)/gm);
  return [...new Set(Array.from(locks, ([, pid]) => Number(pid)))].flatMap((pid) => {
    const descriptors = `/proc/${pid}/fd`;
    return whileItRuns(() => readdirSync(descriptors))
      .flatMap((descriptor) => whileItRuns(() => [readlinkSync(join(descriptors, descriptor))]))
      .filter((path) => dirname(path) === folder)
      .map((path) => ({
        name: basename(path),
        pid,
        argv: whileItRuns(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')),
      }));
  });
}

/** A process may be another user's, or gone by now. */
function whileItRuns<T>(look: () => T[]): T[] {
  return unlessUnreadable(look) ?? [];
}

export function byLsof(folder: string): OpenFile[] {
  return output('lsof', ['-w', '-Fpn', '+d', folder])
    .split(/^p/m)
    .slice(1)
    .flatMap((entry) => {
      const pid = Number.parseInt(entry);
      const argv = output('ps', ['-ww', '-o', 'args=', '-p', String(pid)]).split(/\s+/);
      return Array.from(entry.matchAll(/^n(.+)$/gm), ([, path = '']) => ({
        name: basename(path),
        pid,
        argv,
      }));
    });
}

/** An entry of RmGetList takes 167 words, of which the first is the process id. */
const restartManagerScript = `
$ErrorActionPreference = 'Stop'
Add-Type -Namespace Windows -Name Rm -MemberDefinition '
[DllImport("rstrtmgr", CharSet = CharSet.Unicode)]
public static extern int RmStartSession(out uint session, int flags, System.Text.StringBuilder key);
[DllImport("rstrtmgr", CharSet = CharSet.Unicode)]
public static extern int RmRegisterResources(uint session, uint count, string[] files, uint a, IntPtr b, uint c, IntPtr d);
[DllImport("rstrtmgr")]
public static extern int RmGetList(uint session, out uint needed, ref uint count, [In, Out] int[] entries, out uint reasons);
[DllImport("rstrtmgr")]
public static extern int RmEndSession(uint session);
public static int UserOf(string file) {
  uint session, needed, reasons, count = 16;
  int[] entries = new int[167 * count];
  int error = RmStartSession(out session, 0, new System.Text.StringBuilder(64));
  if (error == 0) error = RmRegisterResources(session, 1, new[] { file }, 0, IntPtr.Zero, 0, IntPtr.Zero);
  if (error == 0) error = RmGetList(session, out needed, ref count, entries, out reasons);
  RmEndSession(session);
  if (error != 0) throw new System.ComponentModel.Win32Exception(error);
  return entries[0];
}'
foreach ($file in Get-ChildItem -LiteralPath $env:FOLDER -File) {
  $id = [Windows.Rm]::UserOf($file.FullName)
  if ($id) { 'open', $file.Name, $id, (Get-CimInstance Win32_Process -Filter "ProcessId=$id").CommandLine -join ' ' }
}
'done'`;

function byRestartManager(folder: string): OpenFile[] {
  const shell = join(
    process.env['SystemRoot'] ?? 'C:\\Windows',
    'System32/WindowsPowerShell/v1.0/powershell.exe',
  );
  const script = Buffer.from(restartManagerScript, 'utf16le').toString('base64');
  const listed = output(shell, ['-NoProfile', '-NonInteractive', '-EncodedCommand', script], {
    FOLDER: folder,
  });
  if (!listed.trimEnd().endsWith('done')) throw new Error('PowerShell: RmGetList');
  return Array.from(listed.matchAll(/^open (\S+) (\d+) (.*)$/gm), ([, name = '', pid, command = '']) => ({
    name,
    pid: Number(pid),
    argv: command.split(/[\s"]+/),
  }));
}

/** The exit code is ignored: lsof and ps also fail when they find nothing. */
function output(program: string, args: string[], env: Record<string, string> = {}): string {
  const { stdout, error } = spawnSync(program, args, {
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 15_000,
    windowsHide: true,
  });
  if (error) throw error;
  return stdout;
}
