import { t } from '@vscode/l10n';

export const hostsMessages = {
  'host-stopped': (values: { cause: string }): string =>
    t('The host stopped ({cause}). It restarts by itself.', values),
  'host-switched': (): string => t('Nothing was done: this belongs to a host that is no longer connected.'),
  'host-unknown': (values: { name: string }): string =>
    t('No host is named "{name}". Add it to codexMemories.hosts, or connect to another.', values),
  'host-invalid': (values: { name: string; field: string }): string =>
    t('In codexMemories.hosts, "{name}" has no valid {field}. Correct it in your user settings.', values),
  'host-not-started': (values: { cause: string }): string =>
    t('The host did not start ({cause}). Check that its command works in a terminal.', values),
  'host-not-answering': (): string =>
    t('The host did not answer. Check that its command and its shell’s start-up files ask for no input.'),
  'launcher-missing': (values: { program: string; cause: string }): string =>
    t('{program} could not be run on this machine ({cause}). Install it, or give its full path.', values),

  'link-lost': (values: { cause: string }): string =>
    t('The link to the host was lost ({cause}). It reconnects by itself.', values),
  'link-silent': (): string => t('The link to the host went silent. It reconnects by itself.'),

  'ssh-host-key-unknown': (): string =>
    t(
      'ssh does not know this host’s key. Log in once from a terminal to check and accept it, then try again.',
    ),
  'ssh-host-key-changed': (): string =>
    t(
      'This host’s key is not the one in known_hosts, so it may be another machine. If its owner confirms the new key, remove the old one with "ssh-keygen -R".',
    ),
  'ssh-key-locked': (values: { key: string }): string =>
    t('The key {key} needs a passphrase. Unlock it with "ssh-add", then try again.', values),
  'ssh-login-refused': (values: { cause: string }): string =>
    t(
      'The host refused the login ({cause}). A password cannot be asked for here: install a key with "ssh-copy-id", and unlock it with "ssh-add".',
      values,
    ),
  'ssh-unreachable': (values: { cause: string }): string =>
    t(
      'The host cannot be reached ({cause}). Check its address, your network and that it is running.',
      values,
    ),
  'node-missing': (): string =>
    t(
      'Node was not found on the host. Install Node 22.13 or later there, or give its path as "node" in codexMemories.hosts.',
    ),
  'node-too-old': (values: { version: string }): string =>
    t(
      'Node {version} on the host is too old. Install Node 22.13 or later there, or give its path as "node" in codexMemories.hosts.',
      values,
    ),
  'project-not-found': (values: { path: string }): string =>
    t('{path} is not a folder on the host. Check its spelling.', values),

  'write-pending': (): string =>
    t('The link was lost during a change. Once it is back, you will be told whether the change was made.'),
  'write-done': (): string => t('The link is back. The change was made.'),
  'write-not-done': (): string => t('The link was lost, and the change was not made. Try it again.'),
  'write-interrupted': (): string =>
    t(
      'The host stopped in the middle of a change. The views show what holds now: check them before you repeat it.',
    ),
  'write-unconfirmed': (): string =>
    t(
      'The link ended during a change, and its outcome could not be read back. Look at that host before you repeat it.',
    ),
};
