import { render } from 'lit-html';
import { useLanguage } from '../../../host/protocol/wording/language.ts';
import type { ToPage } from '../messages.ts';
import { pageOf } from './page.ts';
import { send } from './parts.ts';

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  if (data.kind === 'language') return useLanguage(document.documentElement.lang, data.bundle);
  const focused = document.activeElement;
  render(pageOf(data), document.body);
  // A row that changes its place in a list keeps its element, but moving that takes the focus away.
  if (focused instanceof HTMLElement && focused !== document.activeElement && document.hasFocus())
    focused.focus({ preventScroll: true });
});

send({ kind: 'ready' });
