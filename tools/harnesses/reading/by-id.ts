/** What a reader remembers under the source's own ids. It is plain JSON, with no bound, and a look-up takes no search. */
export type ById<Value> = Record<string, Value>;

export function remember<Value>(table: ById<Value>, id: string | undefined, value: Value): void {
  table[keyOf(id)] = value;
}

export function recall<Value>(table: ById<Value>, id: string | undefined): Value | undefined {
  return table[keyOf(id)];
}

/** Recalls it, and forgets it. */
export function take<Value>(table: ById<Value>, id: string | undefined): Value | undefined {
  const key = keyOf(id);
  const value = table[key];
  delete table[key];
  return value;
}

/** The prefix keeps an id such as `__proto__` from meaning anything to JavaScript. */
function keyOf(id = ''): string {
  return `#${id}`;
}
