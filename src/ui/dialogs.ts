import { window } from 'vscode';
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
