import { window } from 'vscode';
import { showFailure } from './failures.ts';
import { noticeText } from './text.ts';

/** Buttons by their label. */
export type Actions = Record<string, () => unknown>;

/** A notification that nobody waits for. */
export function inform(text: string, actions: Actions = {}): void {
  runChosen(window.showInformationMessage(noticeText(text), ...Object.keys(actions)), actions);
}

/** The same, for an error. */
export function complain(text: string, actions: Actions): void {
  runChosen(window.showErrorMessage(noticeText(text), ...Object.keys(actions)), actions);
}

function runChosen(choice: Thenable<string | undefined>, actions: Actions): void {
  choice.then((label) => label && actions[label]?.()).then(undefined, showFailure);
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
