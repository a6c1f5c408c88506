import type { LogOutputChannel } from 'vscode';
import type { HostOptions } from '../host/protocol/core.ts';
import type { Listeners } from './session.ts';

/** What starting a session takes, on any route. */
export interface Launch {
  distFolder: string;
  options: HostOptions;
  listeners: Listeners;
  log: LogOutputChannel;
  /** Ends the session, also while it starts. */
  signal: AbortSignal;
}
