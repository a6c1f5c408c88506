/** Any number of calls while `work` runs lead to one more run. Each call resolves when the work has caught up. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let wanted = false;
  const drain = async (): Promise<void> => {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      // In the same step as the last look at `wanted`: a call between the two would be lost.
      running = undefined;
    }
  };
  return () => {
    wanted = true;
    return (running ??= drain());
  };
}
