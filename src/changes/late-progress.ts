import { CancellationTokenSource } from 'vscode';
import type { RequestOptions } from '../../client/host-connection.ts';
import type { Message } from '../../host/protocol/messages.ts';
import { withProgress } from '../ui/dialogs.ts';

const delayMs = 700;

/** Most changes take a moment, and a notification that flashed by would only push their outcome out of sight. */
export async function withLateProgress<T>(
  title: string,
  work: (options: RequestOptions) => Promise<T>,
): Promise<T> {
  const cancellation = new CancellationTokenSource();
  let shown: RequestOptions | undefined;
  let latest: Message | undefined;
  const result = work({
    token: cancellation.token,
    onProgress: (message) => {
      latest = message;
      shown?.onProgress?.(message);
    },
  });
  const show = (options: RequestOptions): Promise<unknown> => {
    shown = options;
    options.token?.onCancellationRequested(() => cancellation.cancel());
    if (latest) options.onProgress?.(latest);
    return Promise.allSettled([result]);
  };
  const timer = setTimeout(() => void withProgress(title, show), delayMs);
  try {
    return await result;
  } finally {
    clearTimeout(timer);
    cancellation.dispose();
  }
}
