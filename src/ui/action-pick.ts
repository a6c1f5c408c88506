import { type QuickInputButton, type QuickPick, type QuickPickItem, ThemeIcon, window } from 'vscode';

type Action = () => Promise<unknown>;

export interface ActionButton extends QuickInputButton {
  run: Action;
}

export interface ActionRow extends QuickPickItem {
  /** A row without it only informs, and choosing it leaves the list open. */
  run?: Action;
  buttons?: ActionButton[];
}

export function actionButton(icon: string, tooltip: string, run: Action): ActionButton {
  return { iconPath: new ThemeIcon(icon), tooltip, run };
}

/** Shows a list while `fill` sets it up, then runs the row or button that the user chooses. */
export async function pickAction(
  title: string,
  fill: (pick: QuickPick<ActionRow>) => void | Promise<void>,
): Promise<void> {
  const pick = Object.assign(window.createQuickPick<ActionRow>(), {
    title,
    matchOnDescription: true,
    matchOnDetail: true,
  });
  const chosen = new Promise<Action | undefined>((resolve, reject) => {
    pick.onDidAccept(() => pick.selectedItems[0]?.run && resolve(pick.selectedItems[0].run));
    pick.onDidTriggerItemButton(({ item, button }) =>
      resolve(item.buttons?.find((own) => own === button)?.run),
    );
    pick.onDidHide(() => resolve(undefined));
    Promise.resolve(fill(pick)).catch(reject);
    pick.show();
  });
  const action = await chosen.finally(() => pick.dispose());
  await action?.();
}
