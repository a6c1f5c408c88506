/** Any number of calls while `work` runs lead to one more run. Each call resolves when the work has caught up. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let wanted = false;
  const drain = async (): Promise<void> => {
    while (wanted) {
      wanted = false;
      await work();
    }
  };
  return () => {
    wanted = true;
    return (running ??= drain().finally(() => (running = undefined)));
  };
}
