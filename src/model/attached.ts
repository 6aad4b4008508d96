/**
 * A cache that lives as long as its key, like a `WeakMap`, but is kept on the key, where no copy or encoding sees it.
 * V8's young collector frees nothing that a `WeakMap` holds, so with those every short-lived document would linger.
 */
export class Attached<Key extends object, Value> {
  readonly #name = Symbol();

  get(key: Key): Value | undefined {
    return (key as Record<symbol, Value>)[this.#name];
  }

  set(key: Key, value: Value | undefined): void {
    Object.defineProperty(key, this.#name, { value, writable: true });
  }
}
