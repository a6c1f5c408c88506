// The entry of the host that the extension launches, here or on another machine.
import { silenceSqliteWarning } from './core/warnings.ts';
import { serve } from './server.ts';

silenceSqliteWarning();
serve();
