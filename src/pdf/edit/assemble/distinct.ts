/** Hands out names, adding `_2`, `_3` and so on to those that an earlier input has taken. */
export class DistinctNames {
  readonly #taken = new Set<string>();
  readonly #lastSuffix = new Map<string, number>();

  /** A renamer for one input. `own` lists the input's names, so that a new name avoids these too. */
  forInput(own: Iterable<string> = []): (name: string) => string {
    const reserved = new Set(own);
    const given = new Map<string, string>();
    return (name) => {
      if (given.has(name)) return given.get(name)!;
      let distinct = name;
      while (this.#taken.has(distinct) || (distinct !== name && reserved.has(distinct))) {
        const suffix = (this.#lastSuffix.get(name) ?? 1) + 1;
        this.#lastSuffix.set(name, suffix);
        // A name tree's key may be UTF-16, one character a byte.
        distinct = name + (name.startsWith("\xfe\xff") ? `_${suffix}`.replace(/./g, "\0$&") : `_${suffix}`);
      }
      this.#taken.add(distinct);
      given.set(name, distinct);
      return distinct;
    };
  }
}
