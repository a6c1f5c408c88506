import { hostname } from 'node:os';
import { reasonOf } from '../protocol/failure.ts';
import { type Diagnosis, type Finding, severities } from '../protocol/health.ts';
import type { Call } from '../core/handlers.ts';
import { maskValues } from '../secrets/mask-values.ts';
import { answersOf } from './ask-codex.ts';
import { checkCodex, checkHome, checkQuota } from './checks/codex.ts';
import { checkConfig } from './checks/config.ts';
import { checkConsolidation, checkFailedExtractions, checkRunningExtractions } from './checks/jobs.ts';
import { checkInstructions, checkRoles } from './checks/layers.ts';
import { checkCrossProvider, checkModels } from './checks/providers.ts';
import { checkBacklog, checkNextSteps } from './checks/queue.ts';
import {
  checkChronicle,
  checkFolder,
  checkInactiveStore,
  checkSecrets,
  checkSummary,
} from './checks/store.ts';
import { type Check, Exam } from './exam.ts';
import { pipelineOf } from './pipeline.ts';

/** Among findings of one severity, causes come before their effects. */
const checks: readonly Check[] = [
  checkHome,
  checkConfig,
  checkFolder,
  checkInactiveStore,
  checkModels,
  checkCrossProvider,
  checkConsolidation,
  checkFailedExtractions,
  checkRunningExtractions,
  checkBacklog,
  checkSummary,
  checkSecrets,
  checkChronicle,
  checkInstructions,
  checkRoles,
  checkNextSteps,
];

/** Without `askCodex` it only reads files. */
export async function diagnose(call: Call, { askCodex = false } = {}): Promise<Diagnosis> {
  const exam = new Exam(call);
  const findings: Finding[] = [];
  const attempt = async <Value>(work: () => Value | Promise<Value>): Promise<Value | null> => {
    try {
      return await work();
    } catch (error) {
      call.signal.throwIfAborted();
      findings.push(findingOfError(error));
      return null;
    }
  };

  const answers = await attempt(() => answersOf(exam, askCodex));
  if (answers) findings.push(...checkCodex(answers), ...checkQuota(exam, answers));
  for (const check of checks) findings.push(...((await attempt(() => check(exam))) ?? []));
  const pipeline = await attempt(() => pipelineOf(exam));
  const active = await attempt(() => exam.stores.active);
  return {
    findings: presented(findings),
    pipeline,
    quota: maskValues(answers?.quota ?? null),
    subject: {
      host: hostname(),
      home: call.host.home,
      codex: answers?.codex ?? null,
      store: active && { version: active.version, root: active.root },
    },
    staleAt: exam.staleAt,
  };
}

function findingOfError(error: unknown): Finding {
  const reason = reasonOf(error);
  if (reason.code === 'schema-unknown' || reason.code === 'database-unreadable')
    return { code: reason.code, severity: 'error', message: reason };
  return {
    code: 'check-failed',
    severity: 'error',
    message: { code: 'doctor-check-failed' },
    detail: reason,
  };
}

/** Masked, the worst first, and each once: a broken database fails several checks in the same way. */
function presented(findings: readonly Finding[]): Finding[] {
  const unique = new Map(
    findings.map((finding) => {
      const words = maskValues({ message: finding.message, detail: finding.detail });
      return [JSON.stringify(words), { ...finding, ...words }];
    }),
  );
  const rank = ({ severity }: Finding): number => severities.indexOf(severity);
  return [...unique.values()].toSorted((a, b) => rank(a) - rank(b));
}
