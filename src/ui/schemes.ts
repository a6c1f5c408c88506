/** The schemes of all our documents. Any of them may hold a model's text, so each gets the guard against command links. */
export const schemes = {
  memory: 'codex-memory',
  history: 'codex-memory-history',
  proposal: 'codex-memory-proposal',
  givenToNewThreads: 'codex-given',
  givenToThread: 'codex-memory-given',
} as const;
