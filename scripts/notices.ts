import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './lib/paths.ts';

interface Manifest {
  name: string;
  version: string;
  license?: string;
}

const packageFolder = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** Writes the licences of the packages that these bundled modules come from. */
export function writeNotices(modulePaths: Iterable<string>): void {
  const folders = new Set([...modulePaths].flatMap((path) => packageFolder.exec(path) ?? []));
  const notices = new Set([...folders].map(noticeOf).toSorted());
  const text = ['Codex Memories includes the following software.', ...notices].join(
    `\n\n${'-'.repeat(80)}\n\n`,
  );
  writeFileSync(join(projectRoot, 'dist', 'THIRD-PARTY-NOTICES.txt'), `${text}\n`);
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  ) as Manifest;
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice|copying|third.?party)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (license === undefined && texts.length === 0)
    throw new Error(`${name} is bundled, but names no licence.`);
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}
