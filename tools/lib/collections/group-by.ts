/** The items under each key, in their order. Node 18 lacks `Map.groupBy`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

export function addToGroup<Item, Key>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The first item of each group, then the second of each, and so on. */
export function takeTurns<Item>(groups: Iterable<readonly Item[]>): Item[] {
  const turns: Item[][] = [];
  for (const group of groups) {
    for (const [turn, item] of group.entries()) {
      turns[turn] ??= [];
      turns[turn].push(item);
    }
  }
  return turns.flat();
}
