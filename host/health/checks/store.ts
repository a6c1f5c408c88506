import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { userConfigFile, winnerOf } from '../../codex/config-layers.ts';
import { isConsolidating } from '../../codex/consolidating.ts';
import { type StoreFile, storeFiles } from '../../codex/store-files.ts';
import { chosenVersion, type StorePaths } from '../../codex/stores.ts';
import { summaryFile, summaryLimit } from '../../codex/summary-cut.ts';
import { ifExists, look } from '../../core/files.ts';
import { chronicleOf } from '../../memories/chronicle.ts';
import { readSummary } from '../../memories/summary.ts';
import type { Finding } from '../../protocol/health.ts';
import { scanStores } from '../../secrets/findings.ts';
import type { Exam } from '../exam.ts';
import { setFix } from '../fixes.ts';

/** Chronicle writes about every ten minutes. */
const chronicleSilenceMs = 3_600_000;

/** Codex gives up on a folder that is a link before it has written a job or a line of its log. */
export function checkFolder(exam: Exam): Finding[] {
  const { root } = exam.stores.active;
  if (ifExists(() => lstatSync(root))?.isDirectory() !== false) return [];
  return [
    { code: 'store-linked', severity: exam.whileOn('error'), message: { code: 'doctor-store-linked', root } },
  ];
}

export function checkInactiveStore(exam: Exam): Finding[] {
  const [active, other] = exam.stores.all;
  if (!active || !other || exam.configProblem) return [];
  const [used, unused] = [weightOf(exam, active), weightOf(exam, other)];
  const isLost = unused > used;
  if (unused === 0 || (!isLost && exam.stores.written.includes(other))) return [];
  const roots = { active: active.root, other: other.root };
  if (!isLost)
    return [{ code: 'inactive-store', severity: 'info', message: { code: 'doctor-store-left', ...roots } }];
  const chosen = chosenVersion(exam.config) !== undefined;
  return [
    {
      code: 'inactive-store',
      severity: exam.whileOn(chosen ? 'warning' : 'error'),
      message: { code: 'doctor-store-inactive', ...roots, chosen },
      fix: setFix(exam, 'version', other.version),
    },
  ];
}

/** How many files of a store hold something learnt. */
function weightOf({ host }: Exam, store: StorePaths): number {
  return storeFiles(host, store).filter(
    ({ role, size }) => size > 0 && ['summary', 'evidence', 'note', 'resource', 'skill'].includes(role),
  ).length;
}

export function checkSummary(exam: Exam): Finding[] {
  const { active } = exam.stores;
  const files = storeFiles(exam.host, active);
  const { unusable, cut } = readSummary(files.find(({ file }) => file === summaryFile));
  const bytes = cut.end - cut.start;
  if (unusable) {
    const fix = { kind: 'open', file: join(active.root, summaryFile), line: 1 } as const;
    return [{ code: 'summary-invalid', severity: exam.whileOn('error'), message: unusable, fix }];
  }
  if (bytes === 0) return [missingSummary(exam, files)];

  const fix = { kind: 'show-given' } as const;
  const findings: Finding[] = [];
  if (cut.marker) {
    const message = { code: 'doctor-summary-cut', bytes, limit: summaryLimit } as const;
    findings.push({ code: 'summary-truncated', severity: exam.whileOn('warning'), message, fix });
  }
  if (exam.generates && exam.settings.values.use_memories)
    findings.push({
      code: 'summary-ready',
      severity: 'info',
      message: { code: 'doctor-summary-ready', bytes },
      fix,
    });
  return findings;
}

function missingSummary(exam: Exam, files: readonly StoreFile[]): Finding {
  const count = files.filter(({ role }) => role === 'evidence').length || exam.unconsolidated.length;
  if (count === 0 || isConsolidating(exam.host, exam.stores.active))
    return { code: 'summary-missing', severity: 'info', message: { code: 'given-no-summary' } };
  return {
    code: 'summary-missing',
    severity: exam.whileOn('warning'),
    message: { code: 'doctor-summary-missing', count },
    fix: { kind: 'show-memories' },
  };
}

export async function checkSecrets({ host, cwd, signal }: Exam): Promise<Finding[]> {
  const { findings, unread } = await scanStores(host, cwd, signal);
  const unscanned = unread.map(({ problem }): Finding => ({
    code: 'check-failed',
    severity: 'info',
    message: { code: 'doctor-unscanned' },
    detail: problem,
  }));
  if (findings.length === 0) return unscanned;
  const message = { code: 'doctor-secrets', count: findings.length } as const;
  return [{ code: 'secrets', severity: 'error', message, fix: { kind: 'scrub' } }, ...unscanned];
}

export function checkChronicle(exam: Exam): Finding[] {
  const { count, newest } = chronicleOf(exam.host, exam.cwd);
  if (!newest) return [];
  const values = { count, file: newest.file, since: newest.modifiedAt };
  const fix = { kind: 'show-memories' } as const;
  return arrivesWhileOff(exam, newest)
    ? [
        {
          code: 'chronicle-running',
          severity: 'warning',
          message: { code: 'doctor-chronicle-running', ...values },
          fix,
        },
      ]
    : [{ code: 'chronicle', severity: 'info', message: { code: 'doctor-chronicle', ...values }, fix }];
}

/** The flag has been off at least since its file was last written. */
function arrivesWhileOff(exam: Exam, newest: StoreFile): boolean {
  const flag = winnerOf(exam.config, ['features', 'chronicle']);
  if (flag?.value === true || exam.configProblem) return false;
  const offSince = Math.floor(look(flag?.layer.file ?? userConfigFile(exam.host))?.mtimeMs ?? 0);
  return newest.modifiedAt >= offSince && !exam.isPast(newest.modifiedAt + chronicleSilenceMs);
}
