/** Plain data that the page keeps in the browser. Where the browser refuses storage, it lasts until a reload. */
class Shelf {
  readonly #storage: () => Storage;
  readonly #unstored = new Map<string, string | undefined>();

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  text(name: string): string | undefined {
    if (this.#unstored.has(name)) return this.#unstored.get(name);
    try {
      return this.#storage().getItem(`handoff-kit.${name}`) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** `undefined` removes it. */
  putText(name: string, text: string | undefined): void {
    try {
      if (text === undefined) this.#storage().removeItem(`handoff-kit.${name}`);
      else this.#storage().setItem(`handoff-kit.${name}`, text);
      this.#unstored.delete(name);
    } catch {
      this.#unstored.set(name, text);
    }
  }

  get<Value>(name: string): Value | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : JSON.parse(text);
  }

  put(name: string, value: object | undefined): void {
    this.putText(name, value && JSON.stringify(value));
  }
}

export const forThisTab = new Shelf(() => sessionStorage);
export const forThisBrowser = new Shelf(() => localStorage);
