// Finds the few rules that an element might match, once for all elements with its tag and classes.
import { type Element, NO_ATTRIBUTES } from "../markup/html/elements.ts";
import type { Matcher } from "./match.ts";
import type { Compound, Declaration, Selector, Test } from "./syntax/sheet.ts";
import type { Values } from "./syntax/value.ts";

/** A cascade layer. A higher rank wins, but among important declarations. */
export interface CascadeLayer {
  rank: number;
}

export const DEFAULT_LAYER: CascadeLayer = { rank: -2 };
export const HINT_LAYER: CascadeLayer = { rank: -1 };
export const INLINE_LAYER: CascadeLayer = { rank: Infinity };

export interface DeclarationBlock {
  declarations: readonly Declaration[];
  layer: CascadeLayer;
}

export interface RuleEntry extends DeclarationBlock {
  selector: Selector;
  order: number;
  /** The `@container` rules around it. */
  queries: readonly Values[] | undefined;
}

/** The rules for an element or one of its pseudo-elements, weakest first. */
export interface Candidates {
  entries: RuleEntry[];
  /** Those that the element's tag, id and classes do not settle. */
  conditional: RuleEntry[];
  /** Whether siblings may differ in what they match. */
  positional: boolean;
  /** Whether more than the names and attributes of the element and its ancestors decides. */
  structural: boolean;
  hasContent: boolean;
}

/** By pseudo-element. The element's own are under an empty string. */
export type CandidateSet = Map<string, Candidates>;

/** SVG's and MathML's elements take nothing else from a default sheet. */
const FOREIGN_WITH_DEFAULTS = /^(svg|symbol|marker|pattern|foreignObject|math|annotation)$/;

/** Entries by the `#id`, `.class` or tag of their subject, or else `*`. */
export class Buckets extends Map<string, RuleEntry[]> {
  add(entry: RuleEntry): void {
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

/** What elements with one tag have in common, and their sets by class and id. */
interface TagRules {
  /** The rules for its tag or for any, weakest first. */
  entries: RuleEntry[];
  plain: CandidateSet;
  sets: Map<string, CandidateSet>;
}

export class RuleIndex {
  #bare = new Map<string, TagRules>();
  #withAttributes = new Map<string, TagRules>();
  #foreign = new Map<string, TagRules>();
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
    const { tag, attributes } = element, isBare = attributes === NO_ATTRIBUTES;
    const kinds = element.foreign ? this.#foreign : isBare ? this.#bare : this.#withAttributes;
    let kind = kinds.get(tag);
    if (!kind) kinds.set(tag, kind = this.#kindOf(element));
    if (isBare) return kind.plain;
    const id = attributes.id && this.authored.has(`#${attributes.id}`) ? attributes.id : "";
    const key = id ? `${attributes.class}\0${id}` : attributes.class;
    if (!key) return kind.plain;
    let set = kind.sets.get(key);
    if (!set) kind.sets.set(key, set = this.#setOf(element, id, kind));
    return set;
  }

  #kindOf(element: Element): TagRules {
    const { foreign, parent } = element, isBare = !foreign && element.attributes === NO_ATTRIBUTES;
    const found: RuleEntry[] = [];
    this.#gather("*", element, found);
    this.#gather(element.tag.toLowerCase(), element, found);
    const fails = ({ kind }: Test): boolean => kind === "attribute" ? isBare : kind === "root" && parent !== undefined;
    const entries = found.filter((entry) => !entry.selector.subject.tests.some(fails)).sort(byStrength);
    return { entries, plain: byPseudoElement(entries), sets: new Map() };
  }

  #setOf(element: Element, id: string, { entries, plain }: TagRules): CandidateSet {
    const found: RuleEntry[] = [];
    for (const name of this.matcher.classesIn(element.attributes.class)) this.#gather(`.${name}`, element, found);
    if (id) this.#gather(`#${id}`, element, found);
    this.matcher.spend(entries.length);
    return found.length ? byPseudoElement(entries.concat(found).sort(byStrength)) : plain;
  }

  #gather(key: string, element: Element, found: RuleEntry[]): void {
    const { defaults, matcher } = this, takesDefaults = !element.foreign || FOREIGN_WITH_DEFAULTS.test(element.tag);
    for (let source = takesDefaults ? 0 : defaults.length; source <= defaults.length; source++) {
      const entries = (source < defaults.length ? defaults[source] : this.authored).get(key);
      for (let index = 0; entries && index < entries.length; index++) {
        const { subject } = entries[index].selector;
        if (matcher.hasNames(subject, element) && this.#mayOccur(subject.before)) found.push(entries[index]);
      }
    }
  }

  #mayOccur(compound: Compound | null): boolean {
    return !compound || (compound.classes.every((name) => this.#classes.has(name)) && this.#mayOccur(compound.before));
  }
}

function byStrength(a: RuleEntry, b: RuleEntry): number {
  return a.layer.rank - b.layer.rank || a.selector.specificity - b.selector.specificity || a.order - b.order;
}

function byPseudoElement(entries: RuleEntry[]): CandidateSet {
  const set: CandidateSet = new Map().set("", noCandidates());
  for (const entry of entries) {
    const { pseudo, subject: { tests, before, combinator } } = entry.selector;
    let candidates = set.get(pseudo);
    if (!candidates) set.set(pseudo, candidates = noCandidates());
    candidates.entries.push(entry);
    if (tests.length || before || entry.queries) candidates.conditional.push(entry);
    candidates.positional ||= tests.length > 0 || combinator === "+" || combinator === "~";
    candidates.structural ||= isStructural(entry.selector.subject);
    if (pseudo) candidates.hasContent ||= entry.declarations.some(({ name }) => name === "content");
  }
  return set;
}

/** Nested lists are not looked into, which bounds the work. */
function isStructural(compound: Compound | null, nested = false): boolean {
  if (!compound) return false;
  const { tests, combinator, before } = compound;
  const depends = (test: Test): boolean =>
    test.kind === "is" || test.kind === "not"
      ? nested || test.list.some((inner) => isStructural(inner, true))
      : test.kind !== "attribute";
  return combinator === "+" || combinator === "~" || tests.some(depends) || isStructural(before, nested);
}

function noCandidates(): Candidates {
  return { entries: [], conditional: [], positional: false, structural: false, hasContent: false };
}
