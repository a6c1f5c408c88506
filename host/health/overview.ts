import type { Call, Handlers } from '../core/handlers.ts';
import { givenOf } from '../memories/given.ts';
import { folderName } from '../memories/projects.ts';
import { isFailure } from '../protocol/failure.ts';
import type { overviewRequests, SummarySize } from '../protocol/overview.ts';
import { diagnose } from './doctor.ts';
import { Exam, groupsBySize } from './exam.ts';
import { runsOf } from './overview-runs.ts';
import { usageOf } from './overview-usage.ts';

export const handlers: Handlers<typeof overviewRequests> = {
  async 'memories/overview'(params, call) {
    const diagnosis = await diagnose(call, params);
    const exam = new Exam(call);
    return {
      now: exam.now,
      enabled: exam.settings.enabled,
      // A finding's fix names the same threads, and they may be thousands.
      diagnosis: {
        ...diagnosis,
        findings: diagnosis.findings.map((one) => ({ ...one, threadIds: undefined })),
      },
      runs: unlessBroken(() => runsOf(exam.extractions, exam.now)),
      summary: unlessBroken(() => summarySizeOf(call)),
      usage: unlessBroken(() => usageOf(exam)),
    };
  },
};

/** The diagnosis has met the same failure, and explains it. */
function unlessBroken<Part>(read: () => Part): Part | null {
  try {
    return read();
  } catch (error) {
    if (isFailure(error)) return null;
    throw error;
  }
}

function summarySizeOf({ host, cwd }: Call): SummarySize {
  const { bytes, limit, withheld, cut, parts } = givenOf(host, cwd);
  const shares = groupsBySize(parts, ({ project }) => project).map(([project, own]) => ({
    project,
    name: folderName(project ?? ''),
    bytes: own.reduce((sum, part) => sum + part.bytes, 0),
    givenBytes: own.reduce((sum, part) => sum + part.givenBytes, 0),
  }));
  return {
    bytes,
    limit,
    withheld,
    cutBytes: cut?.bytes ?? 0,
    shares: shares.toSorted((a, b) => b.bytes - a.bytes),
  };
}
