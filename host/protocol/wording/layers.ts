import { t } from '@vscode/l10n';

export const layersMessages = {
  'role-field-missing': (values: { key: string }): string =>
    t('Codex ignores this role, because {key} is missing or blank.', values),
  'role-key-unknown': (values: { key: string }): string =>
    t(
      'Unless your Codex is newer than this extension, it does not know {key} and ignores this role.',
      values,
    ),
  'role-nicknames': (): string =>
    t(
      'Codex ignores this role. nickname_candidates must list different names made of ASCII letters, digits, spaces, hyphens and underscores.',
    ),
  'role-duplicate': (values: { name: string; first: string }): string =>
    t('Codex ignores this role, because {first} already has the name {name}.', values),
  'role-replaced': (values: { name: string; by: string }): string =>
    t('Codex takes the role {name} from {by} instead.', values),
  'preview-stale': (): string =>
    t('A file has changed since the preview, so nothing was saved. Start again to see the new edit.'),
  'link-leaves-project': (values: { file: string; target: string }): string =>
    t(
      '{file} leads through a link to {target}, which is not among the project’s files. Nothing was saved. Remove the link, or edit that file yourself.',
      values,
    ),
  'link-followed': (values: { file: string; target: string }): string =>
    t('{file} leads through a link, so the edit goes into {target}.', values),
  'file-not-text': (values: { file: string }): string =>
    t('{file} is not a UTF-8 text file, so nothing was added to it. Save it as UTF-8 and try again.', values),
  'no-project': (values: { folder: string }): string =>
    t('{folder} is not a project’s folder. Open a project, or name one with --cwd.', values),
  'budget-passed': (values: { needed: number; limit: number }): string =>
    t(
      'The project’s instructions would take {needed} bytes, and Codex reads only the first {limit}. Shorten them, or raise project_doc_max_bytes.',
      values,
    ),
  'instructions-untrusted': (): string =>
    t('Codex reads no instructions in this project while it is marked as untrusted.'),
  'override-chosen': (values: { file: string }): string =>
    t('This goes into {file}, because Codex reads that file in place of AGENTS.md.', values),
  'knowledge-unannounced': (values: { index: string }): string =>
    t('Codex does not find {index} by itself, and no instruction tells it to read it.', values),
  'model-unknown': (values: { model: string; models: string }): string =>
    t('Codex does not list the model {model}. Choose one of {models}.', values),
  'role-kept': (values: { name: string; file: string }): string =>
    t('The role {name} was not added, because {file} is there already.', values),
  'role-would-replace': (values: { name: string; file: string }): string =>
    t('In this project, the role {name} takes the place of the one in {file}.', values),
  'read-only-by-request': (): string =>
    t(
      'Read-only roles are told to change nothing, but Codex gives every subagent the sandbox of its parent.',
    ),
  'limit-kept': (values: { limit: string }): string =>
    t('The project keeps its own limit of {limit} subagents.', values),
  'section-pointless': (): string =>
    t(
      'The section in AGENTS.md names the knowledge folder and the roles. The project has neither, so it was left out.',
    ),
};
