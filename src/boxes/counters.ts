// Counters and their scopes: CSS Lists, section 4.

interface Counter {
  value: number;
  /** Of the element that made it. It lasts until that element's parent ends. */
  depth: number;
  /** What each list item adds to it. */
  step: number;
}

export class Counters {
  readonly #byName = new Map<string, Counter[]>();
  /** Innermost last. */
  readonly #open: Counter[][] = [];

  reset(name: string, value: number, depth: number, step = 1): Counter {
    let nested = this.#byName.get(name);
    if (!nested) this.#byName.set(name, nested = []);
    if (nested.at(-1)?.depth === depth) nested.pop();
    else this.#open.push(nested);
    const counter = { value, depth, step };
    nested.push(counter);
    return counter;
  }

  /** The innermost of that name, which starts here if there is none. */
  get(name: string, depth: number): Counter {
    return this.#byName.get(name)?.at(-1) ?? this.reset(name, 0, depth);
  }

  /** Outermost first. */
  values(name: string): number[] {
    const nested = this.#byName.get(name);
    return nested?.length ? nested.map(({ value }) => value) : [0];
  }

  /** Ends those that were made at this depth or deeper. */
  close(depth: number): void {
    const open = this.#open;
    while (open.length > 0 && open[open.length - 1].at(-1)!.depth >= depth) open.pop()!.pop();
  }
}
