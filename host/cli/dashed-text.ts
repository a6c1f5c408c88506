import { t } from '@vscode/l10n';
import type { Command } from 'commander';

/** Lets a text such as `- Use tabs` or `--force is banned` be an argument. One word with a dash stays a mistyped option. */
export function allowDashedText(command: Command): Command {
  return command.allowUnknownOption().hook('preAction', () => {
    const end = process.argv.indexOf('--');
    const beforeEnd = end === -1 ? process.argv : process.argv.slice(0, end);
    const option = command.args.find((word) => /^--?[a-z]\S*$/i.test(word) && beforeEnd.includes(word));
    if (option)
      command.error(t('There is no option {option}. If that is the text, put -- before it.', { option }));
  });
}
