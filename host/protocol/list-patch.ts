/** A stretch of the earlier list that stands unchanged in the later. */
type Kept = [from: number, count: number];

/** A list, told by what it keeps of an earlier one. Its items are objects, and never arrays. */
export type ListPatch<Item> = (Item | Kept)[];

export function patchBetween<Item extends { id: string }>(
  before: readonly Item[],
  after: readonly Item[],
  isSame: (a: Item, b: Item) => boolean,
): ListPatch<Item> {
  const places = new Map<string, number>();
  for (const [index, { id }] of before.entries()) places.set(id, index);
  const patch: ListPatch<Item> = [];
  for (const item of after) {
    const place = places.get(item.id) ?? -1;
    const [earlier, last] = [before[place], patch.at(-1)];
    if (!earlier || !isSame(earlier, item)) patch.push(item);
    else if (Array.isArray(last) && last[0] + last[1] === place) last[1]++;
    else patch.push([place, 1]);
  }
  return patch;
}

export function patched<Item>(before: readonly Item[], patch: ListPatch<Item>): Item[] {
  return patch.flatMap((step) => (Array.isArray(step) ? before.slice(step[0], step[0] + step[1]) : step));
}
