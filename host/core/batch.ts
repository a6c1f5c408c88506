/**
 * Gathers a burst into few calls of `flush`: the first after `delayMs`, later ones at least `gapMs` apart.
 * Unlike a debounce, it also reports while the burst goes on.
 */
export function batched<T>(
  flush: (items: T[]) => void,
  { delayMs, gapMs }: { delayMs: number; gapMs: number },
): (item: T) => void {
  const items = new Set<T>();
  let flushedAt = -Infinity;
  const release = (): void => {
    const batch = [...items];
    items.clear();
    flushedAt = performance.now();
    flush(batch);
  };
  return (item) => {
    if (items.size === 0) setTimeout(release, Math.max(delayMs, flushedAt + gapMs - performance.now()));
    items.add(item);
  };
}
