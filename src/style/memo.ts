/** A path of keys leads to what they gave last time. */
export class Memo<T> {
  value: T | undefined = undefined;
  #key: unknown = undefined;
  #first: Memo<T> | undefined = undefined;
  #others: Map<unknown, Memo<T>> | undefined = undefined;

  at(key: unknown): Memo<T> {
    if (!this.#first) {
      this.#key = key;
      return this.#first = new Memo();
    }
    if (key === this.#key) return this.#first;
    let memo = (this.#others ??= new Map()).get(key);
    if (!memo) this.#others.set(key, memo = new Memo<T>());
    return memo;
  }
}
