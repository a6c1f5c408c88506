import type { ContributeChoice } from '../journal/choices.ts';

/**
 * How a recorded Contribute choice relates to the mode that Codex holds.
 * - `held`: Codex holds it.
 * - `pending`: Codex has not taken it yet.
 * - `lost`: Codex had it, and rebuilt its database since.
 * - `overruled`: the user has since chosen otherwise in Codex.
 */
export type Standing = 'held' | 'pending' | 'lost' | 'overruled';

/** `mode` is undefined for a thread that has no row, as before its first message. */
export function standingOf(
  choice: ContributeChoice,
  mode: string | undefined,
  database: string | undefined,
): Standing {
  if (mode === undefined) return 'pending';
  if (satisfies(mode, choice)) return 'held';
  if (choice.database === null) return 'pending';
  // Only exclusions come back: to enable a thread in doubt could hand over what the user withdrew.
  return choice.database !== database && !choice.contributes ? 'lost' : 'overruled';
}

export function awaitsCodex(standing: Standing): boolean {
  return standing === 'pending' || standing === 'lost';
}

/** The choice that counts now: a later one made in Codex replaces the recorded one. */
export function choiceInEffect(
  choice: ContributeChoice,
  mode: string | undefined,
  database: string | undefined,
): ContributeChoice {
  if (standingOf(choice, mode, database) !== 'overruled') return choice;
  return {
    contributes: !choice.contributes,
    origin: 'user',
    chosenAt: Date.now(),
    database: database ?? null,
  };
}

function satisfies(mode: string, { contributes, origin, database }: ContributeChoice): boolean {
  if (!contributes) return mode !== 'enabled';
  // Enabling clears Codex's mark of external context, which only a fresh choice of the user's may do.
  return origin === 'user' && database === null ? mode === 'enabled' : mode !== 'disabled';
}
