import { silenceSqliteWarning } from '../core/warnings.ts';
import { errnoOf } from '../protocol/failure.ts';
import { followLocale } from './language.ts';

silenceSqliteWarning();
followLocale(process.env);
// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error) => errnoOf(error) === 'EPIPE' || (process.exitCode = 1));

// An editor is waiting for this one, and it has no options to parse.
if (process.argv.slice(2).join(' ') === 'serve --stdio')
  void import('../server.ts').then(({ serve }) => serve());
else void import('./program.ts').then(({ runProgram }) => runProgram());
