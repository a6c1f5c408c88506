import { ProgressLocation, window } from 'vscode';
import type { RequestOptions } from '../../client/host-connection.ts';
import { say } from '../../host/protocol/messages.ts';
import { showFailure } from './failures.ts';
import { noticeText } from './text.ts';

/** Buttons by their label. */
export type Actions = Record<string, () => unknown>;

/** A notification that nobody waits for. */
export function inform(text: string, actions: Actions = {}): void {
  window
    .showInformationMessage(noticeText(text), ...Object.keys(actions))
    .then((chosen) => chosen && actions[chosen]?.())
    .then(undefined, showFailure);
}

/** A modal question. Gives the key of the chosen button, or `undefined` for Cancel. */
export async function ask<Choice extends string>(
  question: string,
  detail: string,
  buttons: Record<Choice, string>,
): Promise<Choice | undefined> {
  const items = Object.entries<string>(buttons).map(([key, title]) => ({ key: key as Choice, title }));
  return (
    await window.showInformationMessage(
      noticeText(question),
      { modal: true, detail: noticeText(detail) },
      ...items,
    )
  )?.key;
}

/** Shows the host's progress with a Cancel button: `withProgress(title, (options) => host.request(method, params, options))`. */
export async function withProgress<T>(
  title: string,
  work: (options: RequestOptions) => Promise<T>,
): Promise<T> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title: noticeText(title), cancellable: true },
    (progress, token) =>
      work({ token, onProgress: (message) => progress.report({ message: noticeText(say(message)) }) }),
  );
}
