import { t } from '@vscode/l10n';
import type { FileRole } from '../folder.ts';

export const folderMessages = {
  'file-not-found': (values: { file: string }): string => t('{file} is not in the memory folder.', values),
  'link-not-followed': (values: { file: string }): string =>
    t('{file} is a link to something other than a file of the memory folder, so it is not read.', values),
  'not-a-file': (values: { file: string }): string =>
    t('{file} is not a regular file, so it is not read.', values),
  'too-deep': (values: { file: string; limit: number }): string =>
    t('{file} is nested more than {limit} folders deep, so it is not read.', values),
  'too-many-files': (values: { root: string; limit: number }): string =>
    t('{root} holds more than {limit} files. Move away those that are not memories.', values),
};

/** A file's role in a word or two, and in a sentence. */
export function describeRole(role: FileRole): { label: string; meaning: string } {
  const descriptions: Record<FileRole, [string, string]> = {
    summary: [t('summary'), t('Codex gives this to each new thread.')],
    durable: [t('durable entries'), t('Codex looks things up here when the summary points to them.')],
    recent: [t('recent inputs'), t('What Codex extracted from threads, before consolidation.')],
    evidence: [t('evidence'), t('The recap that Codex wrote of a thread.')],
    skill: [t('skills'), t('A procedure that Codex learned.')],
    note: [t('notes'), t('Something that you asked Codex to remember.')],
    chronicle: [t('Chronicle'), t('What Codex’s desktop app noted from your screen.')],
    resource: [t('other sources'), t('Further input to consolidation.')],
    instructions: [t('instructions'), t('Tells consolidation how to read the files beside it.')],
    leftover: [t('leftover diff'), t('The changes shown to a consolidation that is running or has failed.')],
    unloaded: [t('not loaded by Codex'), t('This is none of the files that Codex keeps memories in.')],
  };
  const [label, meaning] = descriptions[role];
  return { label, meaning };
}
