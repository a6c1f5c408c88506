import { chainOf } from '../../codex/instructions.ts';
import { rolesOf } from '../../layers/roles.ts';
import type { Finding } from '../../protocol/health.ts';
import type { Chain, InstructionFile } from '../../protocol/layers.ts';
import type { Exam } from '../exam.ts';

export function checkInstructions({ host, config }: Exam): Finding[] {
  const chain = chainOf(host, config);
  return chain.instructionFiles.flatMap((file) => findingOfFile(file, chain) ?? []);
}

function findingOfFile(
  { path: file, state, bytes, cutLine: line = 1, hiddenBy = '' }: InstructionFile,
  { budget, instructionFiles }: Chain,
): Finding | undefined {
  switch (state) {
    case 'cut':
    case 'past-budget': {
      const message = { code: 'doctor-instructions-cut', file, line, ...budget } as const;
      return { code: 'instructions-cut', severity: 'warning', message, fix: { kind: 'open', file, line } };
    }
    case 'hidden': {
      const empty = instructionFiles.some((other) => other.path === hiddenBy && other.state === 'empty');
      if (bytes === 0) return undefined;
      return {
        code: 'instructions-hidden',
        severity: empty ? 'warning' : 'info',
        message: { code: 'doctor-instructions-hidden', file, by: hiddenBy, empty },
        fix: { kind: 'open', file: hiddenBy, line: 1 },
      };
    }
    case 'untrusted':
      return { code: 'project-untrusted', severity: 'warning', message: { code: 'instructions-untrusted' } };
    case 'unreadable':
      return {
        code: 'instructions-hidden',
        severity: 'warning',
        message: { code: 'access-denied', path: file },
      };
    default:
      return undefined;
  }
}

export function checkRoles({ host, config }: Exam): Finding[] {
  return rolesOf(host, config).flatMap(({ path: file, state, problems: [problem] }): Finding[] => {
    if (state === 'untrusted')
      return [{ code: 'project-untrusted', severity: 'warning', message: { code: 'project-ignored', file } }];
    if (state !== 'invalid') return [];
    return [
      {
        code: 'role-invalid',
        severity: 'warning',
        message: { code: 'doctor-role-invalid', file },
        detail: problem,
        fix: { kind: 'open', file, line: problem && 'line' in problem ? problem.line : 1 },
      },
    ];
  });
}
