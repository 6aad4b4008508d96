import { dimension, soleWord, type Value, type Values } from "./syntax/value.ts";
import type { Declaration } from "./syntax/sheet.ts";

/** Values in one declaration after substitution, since each variable may use the last one twice. */
const MAX_SIZE = 10_000;
/** Variables that wait for each other. */
const MAX_CHAIN = 100;

/** What `@property` declares. */
export interface Registration {
  inherits: boolean;
  /** Its lengths are measured where it is set, and not where it is used. */
  takesLengths: boolean;
  initial: Values | undefined;
}

/** The pixels in a unit that depends on the element's font; undefined for any other. */
type FontUnit = (name: string) => number | undefined;

let created = 0;

/** The custom properties of one element. Each is worked out when it is first used. */
export class Variables {
  /** Built-in sheets remember it, and must not keep a document alive. */
  readonly id = ++created;
  #resolved = new Map<string, Values | undefined>();
  #waiting: string[] = [];
  #inCycle?: Set<string>;
  #withoutOwn?: Variables;

  constructor(
    private registry: ReadonlyMap<string, Registration>,
    private parent?: Variables,
    private own?: ReadonlyMap<string, Declaration>,
    private fontUnit?: FontUnit,
  ) {}

  /** Those of a child. Children that declare none share one object. */
  child(own: ReadonlyMap<string, Declaration> | undefined, fontUnit: FontUnit): Variables {
    if (own) return new Variables(this.registry, this, own, this.registry.size ? fontUnit : undefined);
    return this.own && this.registry.size ? this.#withoutOwn ??= new Variables(this.registry, this) : this;
  }

  get(name: string): Values | undefined {
    const known = this.#resolved.get(name);
    if (known || this.#resolved.has(name)) return known;
    const cycleStart = this.#waiting.indexOf(name);
    if (cycleStart >= 0 || this.#waiting.length > MAX_CHAIN) {
      for (const member of this.#waiting.slice(Math.max(0, cycleStart))) (this.#inCycle ??= new Set()).add(member);
      return undefined;
    }
    this.#waiting.push(name);
    const values = this.#compute(name);
    this.#waiting.pop();
    this.#resolved.set(name, values);
    return values;
  }

  /** Undefined where a variable has no value and no fallback. */
  substitute(values: Values): Values | undefined {
    return this.#substitute(values, { left: MAX_SIZE });
  }

  #compute(name: string): Values | undefined {
    const declaration = this.own?.get(name), registration = this.registry.get(name);
    const word = declaration ? soleWord(declaration.values) : "unset";
    if (word === "initial") return registration?.initial;
    if (word === "inherit" || word === "unset" || word.startsWith("revert")) {
      const inherits = word === "inherit" || (registration?.inherits ?? true);
      return inherits && this.parent ? this.parent.get(name) : registration?.initial;
    }
    const values = declaration!.substitutes ? this.substitute(declaration!.values) : declaration!.values;
    if (!values || (declaration!.substitutes && this.#inCycle?.has(name))) return registration?.initial;
    return registration?.takesLengths ? this.#measured(values) : values;
  }

  #measured(values: Values): Values {
    return values.map((value) => {
      const pixels = value.type === "number" ? this.fontUnit!(value.name) : undefined;
      if (pixels !== undefined) return dimension(value.number * pixels, "px");
      return value.args.length ? { ...value, args: this.#measured(value.args) } : value;
    });
  }

  #substitute(values: Values, budget: { left: number }): Values | undefined {
    const result: Value[] = [];
    for (const value of values) {
      if (value.type === "function" && (value.name === "var" || value.name === "env")) {
        const [name, comma] = value.args;
        const found = value.name === "var" && name?.type === "ident" ? this.get(name.text) : undefined;
        if (found && (budget.left -= sizeOf(found)) < 0) return undefined;
        const inserted = found ?? (comma?.word === "," ? this.#substitute(value.args.slice(2), budget) : undefined);
        if (!inserted) return undefined;
        for (const item of inserted) result.push(item);
      } else if (value.args.length) {
        const args = this.#substitute(value.args, budget);
        if (!args) return undefined;
        result.push({ ...value, args });
      } else result.push(value);
    }
    return result;
  }
}

/** Deep nesting counts for more, which keeps every reader of values within the stack. */
function sizeOf(values: Values, depth = 1): number {
  let size = values.length * depth;
  for (const { args } of values) if (args.length) size += sizeOf(args, depth + 1);
  return size;
}
