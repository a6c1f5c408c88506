import type { Handlers } from '../core/handlers.ts';
import { setDismissed } from '../journal/dismissals.ts';
import { Failure } from '../protocol/failure.ts';
import type { secretsRequests } from '../protocol/secrets.ts';
import { filesOfBothStores, foundSecrets, scanStores } from './findings.ts';
import { reviewSharing } from './sharing.ts';

export const handlers: Handlers<typeof secretsRequests> = {
  'memories/secrets': (_, { host, cwd, signal }) => scanStores(host, cwd, signal),

  'memories/dismissSecret': async ({ id, dismissed }, { host, cwd, signal }) => {
    const found = await foundSecrets(host, filesOfBothStores(host, cwd), signal);
    const secret = found.find(({ finding }) => finding.id === id);
    if (!secret) throw new Failure({ code: 'finding-not-found' });
    setDismissed(host, secret.value, dismissed);
    host.changed('secrets');
    return scanStores(host, cwd, signal);
  },

  'memories/reviewSharing': (_, { host, cwd, signal }) => reviewSharing(host, cwd, signal),
};
