// Turns what css-what reads into selectors that are matched from the right.
import { parse, type Selector as Part } from "css-what";
import { names } from "../../markup/html/elements.ts";
import type { Combinator, Compound, Selector, Test } from "./sheet.ts";
import { each } from "./value.ts";

/** Stands for `&`, which css-what does not read. */
export const SELF = ":-parent";
const NESTING_SIGN = /\\.|"[^"]*"|'[^']*'|\[[^\]]*\]|&/g;
const MAX_LENGTH = 50_000;
const MAX_COMPOUNDS = 64;
/** Classes and tests in a compound that took in another, since `&&` doubles them at each level. */
const MAX_MERGED = 32;
const MAX_DEPTH = 16;
const [ID, CLASS, TYPE] = [1 << 20, 1 << 10, 1];

const COMBINATORS: Record<string, Combinator | undefined> = {
  descendant: " ",
  child: ">",
  adjacent: "+",
  sibling: "~",
};
const NEVER: Test = { kind: "never" };
const CONTROLS = ":is(button,input,select,textarea,optgroup,option,fieldset)";

/** Pseudo-classes that other selectors can say, since nothing on paper changes. */
const ALIASES = new Map(Object.entries({
  "first-child": ":nth-child(1)",
  "last-child": ":nth-last-child(1)",
  "only-child": ":nth-child(1):nth-last-child(1)",
  "first-of-type": ":nth-of-type(1)",
  "last-of-type": ":nth-last-of-type(1)",
  "only-of-type": ":nth-of-type(1):nth-last-of-type(1)",
  "link": ":is(a,area)[href]",
  "any-link": ":is(a,area)[href]",
  "checked": "input[checked],option[selected]",
  "default": "input[checked],option[selected]",
  "disabled": `${CONTROLS}[disabled]`,
  "enabled": `${CONTROLS}:not([disabled])`,
  "required": `${CONTROLS}[required]`,
  "optional": `${CONTROLS}:not([required])`,
  "read-write": ":is(input,textarea):not([readonly],[disabled]),[contenteditable]",
  "read-only": ":not(:read-write)",
  "placeholder-shown": "input[placeholder]:not([value]:not([value=''])),textarea[placeholder]:empty",
  "invalid": "input[required]:not([value],[checked])",
  "valid": ":is(input,select,textarea,form):not(:invalid)",
  "open": ":is(details,dialog)[open]",
  "defined": "*",
}));

/** States that no element on paper is in. */
const NEVER_ON_PAPER = names(
  `hover active focus focus-visible focus-within visited target indeterminate autofill -webkit-autofill fullscreen modal
  popover-open user-valid user-invalid in-range out-of-range playing paused picture-in-picture host host-context state
  horizontal vertical window-inactive -webkit-full-screen -webkit-any-link -webkit-drag`,
);

interface Compiled {
  list: Compound[];
  specificity: number;
}

/** Undefined if any of them is invalid. `parent` has the selectors of the rule that they are nested in. */
export function parseSelectors(text: string, parent?: Selector[]): Selector[] | undefined {
  const source = text.includes("&") ? text.replace(NESTING_SIGN, (sign) => sign === "&" ? SELF : sign) : text;
  const list = partsOf(source);
  if (!list?.length) return undefined;
  const reader = new SelectorReader(parent);
  return each(list, (parts) => {
    const isRelative = parent && (parts[0]?.type in COMBINATORS || !mentionsParent(parts));
    return reader.selector(parts, isRelative ? reader.parentTest() : undefined);
  });
}

function partsOf(source: string): Part[][] | undefined {
  try {
    return source.length > MAX_LENGTH ? undefined : parse(source);
  } catch {
    return undefined;
  }
}

function mentionsParent(parts: Part[]): boolean {
  return parts.some((part) =>
    part.type === "pseudo" &&
    (`:${part.name}` === SELF || part.name === "scope" || (Array.isArray(part.data) && part.data.some(mentionsParent)))
  );
}

function sizeOf({ classes, tests }: Compound): number {
  return classes.length + tests.length;
}

function compoundAfter(before: Compound | null, combinator: Combinator, tests: Test[] = []): Compound {
  return { tag: "", id: "", classes: [], tests, combinator, before };
}

class SelectorReader {
  #depth = 0;

  constructor(private parent: Selector[] | undefined) {}

  parentTest(): [Test, number] {
    if (!this.parent) return [{ kind: "root" }, CLASS];
    const elements = this.parent.filter(({ pseudo }) => !pseudo);
    const specificity = elements.reduce((most, { specificity }) => Math.max(most, specificity), 0);
    return [{ kind: "is", list: elements.map(({ subject }) => subject) }, specificity];
  }

  /** A relative selector starts from `anchor`. */
  selector(parts: Part[], anchor?: [Test, number]): Selector | undefined {
    const startsWithCombinator = parts[0]?.type in COMBINATORS;
    if (!parts.length || (startsWithCombinator && !anchor) || parts.at(-1)!.type in COMBINATORS) return undefined;
    let subject = compoundAfter(null, " ", anchor && [anchor[0]]);
    if (anchor && !startsWithCombinator) subject = compoundAfter(subject, " ");
    let specificity = anchor?.[1] ?? 0, pseudo = "", compounds = 0;
    for (const part of parts) {
      const combinator = COMBINATORS[part.type];
      if (combinator) {
        if (pseudo || ++compounds > MAX_COMPOUNDS) return undefined;
        subject = compoundAfter(subject, combinator);
      } else if (part.type === "pseudo-element") {
        if (/^-(moz|ms|o)-/.test(part.name)) return undefined;
        pseudo += part.name;
        specificity += TYPE;
      } else {
        const weight = this.#add(part, subject);
        if (weight === undefined) return undefined;
        specificity += weight;
      }
    }
    return { subject, pseudo, specificity };
  }

  /** Returns the part's specificity. */
  #add(part: Part, compound: Compound): number | undefined {
    if (part.type === "universal") return 0;
    if (part.type === "tag") {
      compound.tag = part.name.toLowerCase();
      return TYPE;
    }
    if (part.type === "attribute") {
      const { name, action, value, ignoreCase } = part, isShort = ignoreCase === "quirks";
      if (isShort && name === "class") compound.classes.push(value);
      else if (isShort && !compound.id) compound.id = value;
      else {
        const folds = ignoreCase === true || (ignoreCase === null && name === "type");
        compound.tests.push({ kind: "attribute", name, action, value, ignoreCase: folds });
      }
      return action === "not" ? undefined : isShort && name === "id" ? ID : CLASS;
    }
    if (part.type !== "pseudo" || this.#depth >= MAX_DEPTH) return undefined;
    this.#depth++;
    const [test, specificity] = this.#pseudoClass(part.name, part.data) ?? [];
    this.#depth--;
    if (!test) return undefined;
    // `:is(.a)` is `.a`, by which a rule can be indexed.
    const [only, ...others] = test.kind === "is" ? test.list : [];
    if (
      only && !others.length && !only.before && !only.id && !(only.tag && compound.tag) &&
      sizeOf(only) + sizeOf(compound) <= MAX_MERGED
    ) {
      compound.tag ||= only.tag;
      compound.classes = compound.classes.concat(only.classes);
      compound.tests = compound.tests.concat(only.tests);
    } else compound.tests.push(test);
    return specificity;
  }

  #pseudoClass(name: string, data: Part[][] | string | null): [Test, number] | undefined {
    if (`:${name}` === SELF || name === "scope") return this.parentTest();
    if (name === "root" || name === "empty") return [{ kind: name }, CLASS];
    if (NEVER_ON_PAPER.has(name)) return [NEVER, CLASS];
    if (ALIASES.has(name)) return [{ kind: "is", list: this.#list(parse(ALIASES.get(name)!))!.list }, CLASS];
    if (typeof data === "string") {
      if (name !== "lang" && name !== "dir") return this.#nth(name, data);
      return [{ kind: name, values: data.toLowerCase().replace(/["'\s]/g, "").split(",") }, CLASS];
    }
    if (!data) return undefined;
    if (name === "is" || name === "where") {
      const { list, specificity } = this.#list(data, { forgiving: true })!;
      return [{ kind: "is", list }, name === "is" ? specificity : 0];
    }
    if (name !== "not" && name !== "has") return undefined;
    const compiled = this.#list(data, { anchored: name === "has" });
    return compiled && [{ kind: name, list: compiled.list }, compiled.specificity];
  }

  #list(data: Part[][], { forgiving = false, anchored = false } = {}): Compiled | undefined {
    const compiled: Compiled = { list: [], specificity: 0 };
    for (const parts of data) {
      const selector = this.selector(parts, anchored ? [{ kind: "anchor" }, 0] : undefined);
      if (selector && !selector.pseudo) {
        compiled.list.push(selector.subject);
        compiled.specificity = Math.max(compiled.specificity, selector.specificity);
      } else if (!forgiving) return undefined;
    }
    return compiled;
  }

  #nth(name: string, argument: string): [Test, number] | undefined {
    const [isNth, last, kind] = /^nth-(last-)?(child|of-type)$/.exec(name) ?? [];
    const of = /\sof\s/i.exec(argument);
    const formula = argument.slice(0, of?.index).toLowerCase().replace(/\s/g, "");
    const [isFormula, step, offset, alone] = /^(?:([+-]?\d*)n([+-]\d+)?|([+-]?\d+))$/
      .exec(formula === "odd" ? "2n+1" : formula === "even" ? "2n" : formula) ?? [];
    const filter = of && this.#list(partsOf(argument.slice(of.index + of[0].length)) ?? [[]]);
    if (!isNth || !isFormula || filter === undefined) return undefined;
    return [{
      kind: "nth",
      step: step === undefined ? 0 : Number(/\d/.test(step) ? step : `${step}1`),
      offset: Number(offset ?? alone ?? 0),
      fromEnd: last !== undefined,
      ofType: kind === "of-type",
      list: filter?.list ?? null,
    }, CLASS + (filter?.specificity ?? 0)];
  }
}
