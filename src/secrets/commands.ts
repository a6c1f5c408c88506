import type { Commands } from '../app/app.ts';
import { dismiss, type FindingSubject } from './actions.ts';
import type { manifest } from './manifest.ts';
import { reviewBeforeSharing, showSecrets } from './review.ts';

export function commandsOf(): Commands<typeof manifest> {
  return {
    showSecrets,
    reviewBeforeSharing,
    dismissSecret: (host, { finding }: FindingSubject) => dismiss(host, finding),
  };
}
