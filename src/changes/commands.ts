import { commands } from 'vscode';
import type { Commands } from '../app/app.ts';
import { openChange } from './diffs.ts';
import { correct, forgetEntries, forgetProject, forgetThreads } from './forget.ts';
import { historyView, type manifest } from './manifest.ts';
import type { News } from './news.ts';
import { remember, rememberSelection } from './remember.ts';
import { scrub } from './scrub.ts';
import { eraseCopy, undo } from './undo.ts';

export function commandsOf(news: News): Commands<typeof manifest> {
  return {
    remember: (host) => remember(host),
    rememberSelection,
    forget: forgetEntries,
    correct,
    forgetThread: forgetThreads,
    forgetProject,
    scrub,
    undo,
    eraseCopy,
    showHistory: () => commands.executeCommand(`${historyView}.focus`),
    openChange: (host, row: Parameters<typeof openChange>[1]) => {
      news.dismiss();
      return openChange(host, row);
    },
  };
}
