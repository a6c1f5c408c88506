import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { threadRows } from '../codex/thread-rows.ts';
import { look } from '../core/files.ts';
import type { Handlers } from '../core/handlers.ts';
import { expandTilde, type Host } from '../core/host.ts';
import { Failure } from '../protocol/failure.ts';
import type { hostsRequests, Project } from '../protocol/hosts.ts';
import { readBack } from './receipts.ts';
import { stageProgram } from './stage-program.ts';

export const handlers: Handlers<typeof hostsRequests> = {
  'memories/projects': (_, { host }) => ({ projects: projectsOf(host) }),

  'memories/findProject': (typed) => {
    const path = resolve(homedir(), expandTilde(typed.path));
    if (!isFolder(path)) throw new Failure({ code: 'project-not-found', path });
    return { path };
  },

  'memories/readBack': ({ receipt }, { host, signal }) => readBack(host, receipt, signal),

  'memories/stageProgram': ({ argv, env }, { host, cwd }) => ({
    argv: stageProgram(host, { argv, env, cwd }),
  }),
};

function projectsOf(host: Host): Project[] {
  const projects = new Map<string, Project>();
  for (const { cwd: path, updatedAt, archived, interactive } of threadRows(host).rows) {
    if (archived || !interactive) continue;
    const project = projects.get(path) ?? { path, threads: 0, updatedAt };
    project.threads++;
    projects.set(path, project);
  }
  return [...projects.values()].filter(({ path }) => isFolder(path));
}

function isFolder(path: string): boolean {
  return look(path)?.isDirectory() ?? false;
}
