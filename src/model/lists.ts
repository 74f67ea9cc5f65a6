// Machine contexts are compared as JSON, so their collections are arrays in a stable order.

export function withMember(names: readonly string[], name: string, isMember = true): readonly string[] {
  if (names.includes(name) === isMember) return names;
  return isMember ? [...names, name].toSorted() : names.filter((other) => other !== name);
}

/** Replaces, adds or (given null) removes the item whose `key` field is `name`. */
export function withItem<Key extends string, Item extends Readonly<Record<Key, string>>>(
  items: readonly Item[],
  key: Key,
  name: string,
  item: Item | null,
): readonly Item[] {
  const others = items.filter((other) => other[key] !== name);
  return item ? [...others, item].toSorted((a, b) => (a[key] < b[key] ? -1 : 1)) : others;
}
