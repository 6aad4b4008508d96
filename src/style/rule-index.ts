// Finds the few rules that an element might match, once for all elements with its tag and classes.
import { type Element, NO_ATTRIBUTES } from "../markup/html/elements.ts";
import type { Matcher } from "./match.ts";
import type { Compound, Declaration, Selector, Test } from "./syntax/sheet.ts";
import type { Values } from "./syntax/value.ts";

/** A cascade layer. A higher rank wins, but among important declarations. */
export interface Layer {
  rank: number;
}

export const DEFAULT_LAYER: Layer = { rank: -2 };
export const HINT_LAYER: Layer = { rank: -1 };
export const INLINE_LAYER: Layer = { rank: Infinity };

export interface Block {
  declarations: readonly Declaration[];
  layer: Layer;
}

export interface Entry extends Block {
  selector: Selector;
  order: number;
  /** The `@container` rules around it. */
  queries: readonly Values[] | undefined;
}

/** The rules for an element or one of its pseudo-elements, weakest first. */
export interface Candidates {
  entries: Entry[];
  /** Those that the element's tag, id and classes do not settle. */
  conditional: Entry[];
  /** Whether siblings may differ in what they match. */
  positional: boolean;
  hasContent: boolean;
}

/** By pseudo-element. The element's own are under an empty string. */
export type CandidateSet = Map<string, Candidates>;

/** SVG's and MathML's elements take nothing else from a default sheet. */
const FOREIGN_WITH_DEFAULTS = /^(svg|symbol|marker|pattern|foreignObject|math|annotation)$/;

/** Entries by the `#id`, `.class` or tag of their subject, or else `*`. */
export class Buckets extends Map<string, Entry[]> {
  add(entry: Entry): void {
    const { id, classes, tag, tests } = entry.selector.subject;
    if (tests.some(({ kind }) => kind === "never")) return;
    const keys = id ? [`#${id}`] : classes.length ? [`.${classes[0]}`] : tag ? [tag] : tagsIn(tests[0]) ?? ["*"];
    for (const key of keys) if (!this.get(key)?.push(entry)) this.set(key, [entry]);
  }
}

/** The tags of a test such as `:is(h1, h2)`. */
function tagsIn(test: Test | undefined): Set<string> | undefined {
  return test?.kind === "is" && test.list.every(({ tag }) => tag)
    ? new Set(test.list.map(({ tag }) => tag))
    : undefined;
}

export class RuleIndex {
  #sets = new Map<string, Map<string | undefined, CandidateSet>>();
  #classes = new Set<string>();

  /** `classAttributes` are all that the document has. */
  constructor(
    private defaults: Buckets[],
    private authored: Buckets,
    classAttributes: Iterable<string>,
    private matcher: Matcher,
  ) {
    for (const attribute of classAttributes) for (const name of matcher.classesIn(attribute)) this.#classes.add(name);
  }

  candidatesOf(element: Element): CandidateSet {
    const { tag, attributes, foreign } = element, { id } = attributes;
    const name = foreign ? `<${tag}` : tag;
    let byClass = this.#sets.get(name);
    if (!byClass) this.#sets.set(name, byClass = new Map());
    let key = attributes === NO_ATTRIBUTES ? undefined : attributes.class ?? "";
    if (id && this.authored.has(`#${id}`)) key = `${key}\0${id}`;
    let set = byClass.get(key);
    if (!set) byClass.set(key, set = this.#gather(element));
    return set;
  }

  #gather(element: Element): CandidateSet {
    const { attributes } = element, tag = element.tag.toLowerCase(), classes = this.matcher.classesIn(attributes.class);
    const keys = ["*", tag, ...classes.map((name) => `.${name}`)];
    if (attributes.id) keys.push(`#${attributes.id}`);
    const sources = element.foreign && !FOREIGN_WITH_DEFAULTS.test(element.tag) ? [] : this.defaults;
    const found: Entry[] = [], own = new Set(classes);
    for (const buckets of [...sources, this.authored]) {
      for (const key of keys) {
        for (const entry of buckets.get(key) ?? []) {
          const { subject } = entry.selector;
          this.matcher.spend(1);
          if ((subject.tag && subject.tag !== tag) || !subject.classes.every((name) => own.has(name))) {
            continue;
          }
          if (attributes === NO_ATTRIBUTES && subject.tests.some(({ kind }) => kind === "attribute")) continue;
          if (element.parent && subject.tests.some(({ kind }) => kind === "root")) continue;
          if (this.#mayOccur(subject.before)) found.push(entry);
        }
      }
    }
    found.sort((a, b) =>
      a.layer.rank - b.layer.rank || a.selector.specificity - b.selector.specificity || a.order - b.order
    );
    const set: CandidateSet = new Map([["", noCandidates()]]);
    for (const entry of found) {
      const { pseudo, subject: { tests, before, combinator } } = entry.selector;
      const candidates = set.get(pseudo) ?? noCandidates();
      set.set(pseudo, candidates);
      candidates.entries.push(entry);
      if (tests.length || before || entry.queries) candidates.conditional.push(entry);
      candidates.positional ||= tests.length > 0 || combinator === "+" || combinator === "~";
      if (pseudo) candidates.hasContent ||= entry.declarations.some(({ name }) => name === "content");
    }
    return set;
  }

  #mayOccur(compound: Compound | null): boolean {
    return !compound || (compound.classes.every((name) => this.#classes.has(name)) && this.#mayOccur(compound.before));
  }
}

function noCandidates(): Candidates {
  return { entries: [], conditional: [], positional: false, hasContent: false };
}
