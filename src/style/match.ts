import { childElements, type Element, placeOf } from "../markup/html/elements.ts";
import { limitExceeded, MAX_STYLE_STEPS } from "../markup/limits.ts";
import type { Compound, Test } from "./syntax/sheet.ts";

/** How far a failure reaches. Knowing it keeps a selector with many combinators from trying every path. */
const [MATCHES, FAILS, FAILS_FOR_SIBLINGS, FAILS_FOR_ANCESTORS] = [0, 1, 2, 3];
const SPACE = /[ \t\n\f]+/;
const NO_CLASSES: readonly string[] = [];

/** Tests selectors against the elements of one document, and counts the work. */
export class Matcher {
  #steps = 0;
  #classes = new Map<string, readonly string[]>();
  #anchor?: Element;
  /** Answers that take a walk over many elements. */
  #answers = new Map<Test | Compound, Map<Element, number>>();

  spend(steps: number): void {
    if ((this.#steps += steps) <= MAX_STYLE_STEPS) return;
    throw limitExceeded("Styling the markup", MAX_STYLE_STEPS, "steps", "Use fewer or simpler CSS rules.");
  }

  matches(compound: Compound, element: Element): boolean {
    return this.#match(compound, element) === MATCHES;
  }

  classesIn(attribute: string | undefined): readonly string[] {
    if (!attribute) return NO_CLASSES;
    let classes = this.#classes.get(attribute);
    if (!classes) {
      this.#classes.set(
        attribute,
        classes = SPACE.test(attribute) ? [...new Set(attribute.split(SPACE))] : [attribute],
      );
    }
    return classes;
  }

  /** Whether the element has a compound's tag, id and classes. */
  hasNames({ tag, id, classes }: Compound, element: Element): boolean {
    this.spend(1);
    if (tag && tag !== (element.foreign ? element.tag.toLowerCase() : element.tag)) return false;
    if (id && id !== element.attributes.id) return false;
    if (!classes.length) return true;
    const own = this.classesIn(element.attributes.class);
    this.#steps += classes.length * own.length >> 3;
    for (let index = 0; index < classes.length; index++) if (!own.includes(classes[index])) return false;
    return true;
  }

  #match(compound: Compound, element: Element): number {
    if (!this.#matchesAlone(compound, element)) return FAILS;
    const { before, combinator } = compound;
    if (!before) return MATCHES;
    if (combinator === ">") {
      const result = element.parent ? this.#match(before, element.parent) : FAILS_FOR_ANCESTORS;
      return result === FAILS ? FAILS_FOR_SIBLINGS : result;
    }
    if (combinator === " ") {
      for (let ancestor = element.parent; ancestor; ancestor = ancestor.parent) {
        const result = this.#match(before, ancestor);
        if (result === MATCHES || result === FAILS_FOR_ANCESTORS) return result;
      }
      return FAILS_FOR_ANCESTORS;
    }
    const { siblings, index } = placeOf(element);
    if (combinator === "+") return index ? this.#match(before, siblings[index - 1]) : FAILS_FOR_SIBLINGS;
    return this.#matchEarlier(before, siblings, index);
  }

  /** The answer for the nearest earlier sibling that has one also holds for those before it. */
  #matchEarlier(compound: Compound, siblings: Element[], index: number): number {
    const answers = this.#anchor ? undefined : this.#answersOf(compound);
    let result = FAILS;
    for (let at = index - 1; at >= 0 && result === FAILS; at--) {
      result = this.#match(compound, siblings[at]);
      if (result === FAILS) result = answers?.get(siblings[at]) ?? FAILS;
    }
    if (result === FAILS) result = FAILS_FOR_SIBLINGS;
    answers?.set(siblings[index], result);
    return result;
  }

  #matchesAlone(compound: Compound, element: Element): boolean {
    if (!this.hasNames(compound, element)) return false;
    const { tests } = compound;
    for (let index = 0; index < tests.length; index++) if (!this.#passes(tests[index], element)) return false;
    return true;
  }

  #passes(test: Test, element: Element): boolean {
    switch (test.kind) {
      case "attribute":
        return hasAttribute(test, element);
      case "is":
        return this.#matchesAny(test.list, element);
      case "not":
        return !this.#matchesAny(test.list, element);
      case "nth":
        return this.#isNth(test, element);
      case "has": {
        const answers = this.#answersOf(test);
        if (!answers.has(element)) answers.set(element, Number(test.list.some((each) => this.#has(each, element))));
        return answers.get(element) === 1;
      }
      case "lang": {
        const language = `${nearest(element, "lang")}-`;
        return test.values.some((range) => language.startsWith(`${range}-`));
      }
      case "dir":
        return test.values[0] === (nearest(element, "dir") === "rtl" ? "rtl" : "ltr");
      case "root":
        return !element.parent;
      case "empty":
        return element.children.every((child) => child === "" && element.tag !== "tr");
      case "anchor":
        return element === this.#anchor;
      case "never":
        return false;
    }
  }

  #matchesAny(list: Compound[], element: Element): boolean {
    for (const compound of list) if (this.#match(compound, element) === MATCHES) return true;
    return false;
  }

  #isNth(test: Extract<Test, { kind: "nth" }>, element: Element): boolean {
    const { siblings, index, indexOfType, totals } = placeOf(element), { step, offset, list } = test;
    let position = test.ofType ? indexOfType : index;
    if (test.fromEnd) position = (test.ofType ? totals.get(element.tag)! : siblings.length) - 1 - position;
    if (list) {
      const positions = this.#answersOf(test);
      if (!this.#matchesAny(list, element)) return false;
      if (!positions.has(element)) {
        const counted = siblings.filter((sibling) => this.#matchesAny(list, sibling));
        (test.fromEnd ? counted.reverse() : counted).forEach((sibling, at) => positions.set(sibling, at));
      }
      position = positions.get(element)!;
    }
    const distance = position + 1 - offset;
    return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
  }

  /** Looks only as deep, and as far along, as the selector's combinators reach. */
  #has(selector: Compound, anchor: Element): boolean {
    let [depth, along] = [0, 0];
    for (let compound = selector; compound.before; compound = compound.before) {
      const { combinator } = compound;
      if (combinator === " " || combinator === ">") [depth, along] = [depth + (combinator === ">" ? 1 : Infinity), 0];
      else along += combinator === "+" ? 1 : Infinity;
    }
    const search = (element: Element, levels: number): boolean =>
      this.matches(selector, element) ||
      (levels > 0 && childElements(element).some((child) => search(child, levels - 1)));
    const outer = this.#anchor;
    this.#anchor = anchor;
    let found = !along && search(anchor, depth);
    if (along) {
      const { siblings, index } = placeOf(anchor), last = Math.min(index + along, siblings.length - 1);
      for (let at = index + 1; at <= last && !found; at++) found = search(siblings[at], depth);
    }
    this.#anchor = outer;
    return found;
  }

  #answersOf(question: Test | Compound): Map<Element, number> {
    let answers = this.#answers.get(question);
    if (!answers) this.#answers.set(question, answers = new Map());
    return answers;
  }
}

function nearest(element: Element | undefined, attribute: string): string {
  return element ? element.attributes[attribute]?.toLowerCase() ?? nearest(element.parent, attribute) : "";
}

function hasAttribute(test: Extract<Test, { kind: "attribute" }>, { attributes, foreign }: Element): boolean {
  const written = attributes[foreign ? test.name : test.name.toLowerCase()];
  if (typeof written !== "string" || test.action === "exists") return typeof written === "string";
  const [actual, wanted] = test.ignoreCase ? [written.toLowerCase(), test.value.toLowerCase()] : [written, test.value];
  if (test.action === "equals") return actual === wanted;
  if (test.action === "hyphen") return `${actual}-`.startsWith(`${wanted}-`);
  if (wanted === "") return false;
  if (test.action === "start") return actual.startsWith(wanted);
  if (test.action === "end") return actual.endsWith(wanted);
  return test.action === "any" ? actual.includes(wanted) : actual.split(/\s+/).includes(wanted);
}
