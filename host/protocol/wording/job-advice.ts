import { t } from '@vscode/l10n';
import type { FailureCause } from '../threads.ts';

/** What Codex records for a failed consolidation, after `failed_`. */
export const consolidationFaults = [
  'agent',
  'spawn_agent',
  'sandbox_policy',
  'invalid_artifacts',
  'claim',
  'confirm_ownership',
  'load_stage1_outputs',
  'workspace_lock',
  'prepare_workspace',
  'sync_workspace_inputs',
  'workspace_diff_file',
  'workspace_status',
  'workspace_commit',
] as const;
export type ConsolidationFault = (typeof consolidationFaults)[number] | 'unknown';

export function extractionAdvice(cause: FailureCause): string {
  const advice: Record<FailureCause, () => string> = {
    'too-long': () =>
      t('Set extract_model to one with a larger context, or save what matters with Remember.'),
    quota: passingAdvice,
    capacity: passingAdvice,
    connection: passingAdvice,
    'sign-in': () => t('Sign in to Codex again, or check the provider’s key.'),
    model: () => t('Set extract_model to a model that it offers.'),
    'bad-answer': () => t('Set extract_model to a model that supports structured output.'),
    'log-unreadable': () => t('Restore the log in Codex’s sessions folder, or exclude the thread.'),
    unknown: passingAdvice,
  };
  return advice[cause]();
}

export function consolidationAdvice(fault: ConsolidationFault): string {
  const advice: Record<ConsolidationFault, () => string> = {
    agent: () =>
      t(
        'Its agent stopped early: Codex was closed, or the model failed. If this repeats, check that the provider offers the consolidation_model.',
      ),
    spawn_agent: () =>
      t(
        'Its agent could not start. Check that Codex’s sandbox works on this machine, and that the provider offers the consolidation_model.',
      ),
    sandbox_policy: () =>
      t(
        'A policy forbids the sandbox that it needs, with write access to the memory folder. Ask your administrator.',
      ),
    invalid_artifacts: () =>
      t(
        'The model wrote a summary that is too long or lacks a required heading. If this repeats, set consolidation_model to a stronger one.',
      ),
    claim: () => t('Codex could not reserve the job in its database. Check that the database is writable.'),
    confirm_ownership: () =>
      t(
        'Codex could not confirm that the job was still its own, as after a long sleep. The next run mends this.',
      ),
    load_stage1_outputs: () =>
      t('Codex could not read the recaps from its database. Restart Codex, which repairs a damaged one.'),
    workspace_lock: () =>
      t(
        'Codex could not lock the memory folder. Check that the Codex home is writable, on a disk that supports locks.',
      ),
    prepare_workspace: () =>
      t('Codex could not set up the memory folder or its .git. Check its permissions and the free space.'),
    sync_workspace_inputs: () =>
      t('Codex could not write the recaps into the memory folder. Check its permissions and the free space.'),
    workspace_diff_file: () =>
      t(
        'Codex could not write phase2_workspace_diff.md. Check the memory folder’s permissions and the free space.',
      ),
    workspace_status: () =>
      t('Codex could not compare the memory folder with its .git. Check that every file there can be read.'),
    workspace_commit: () =>
      t(
        'Codex could not record the result in the memory folder’s .git. Check its permissions and the free space.',
      ),
    unknown: () =>
      t('This version of Codex Memories does not know that error. Update it, or report the error.'),
  };
  return advice[fault]();
}

function passingAdvice(): string {
  return t('A new message in a thread gives it fresh tries.');
}
