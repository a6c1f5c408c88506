import { CancellationTokenSource, type Progress, ProgressLocation, window } from 'vscode';
import type { RequestOptions } from '../../client/host-connection.ts';
import { say } from '../../host/protocol/messages.ts';
import { noticeText } from './text.ts';

/** Most work takes a moment, and a notification that flashed by would only push its outcome out of sight. */
const delayMs = 700;

/** Shows slow work's progress with a Cancel button: `withProgress(title, (options) => host.request(method, params, options))`. */
export async function withProgress<T>(
  title: string,
  work: (options: RequestOptions) => Promise<T>,
): Promise<T> {
  const cancellation = new CancellationTokenSource();
  let shown: Progress<{ message?: string }> | undefined;
  let message: string | undefined;
  const result = work({
    token: cancellation.token,
    onProgress: (step) => {
      message = noticeText(say(step));
      shown?.report({ message });
    },
  });
  const show = (): unknown =>
    window.withProgress(
      { location: ProgressLocation.Notification, title: noticeText(title), cancellable: true },
      (progress, token) => {
        shown = progress;
        progress.report({ message });
        token.onCancellationRequested(() => cancellation.cancel());
        return Promise.allSettled([result]);
      },
    );
  const timer = setTimeout(show, delayMs);
  try {
    return await result;
  } finally {
    clearTimeout(timer);
    cancellation.dispose();
  }
}
