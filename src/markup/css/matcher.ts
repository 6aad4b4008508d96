import { type Element, isElement, type Place } from "../html/elements.ts";
import { limitExceeded, MAX_STYLE_STEPS } from "../limits.ts";
import type { Selector } from "./selectors.ts";

const NO_KEYS: readonly string[] = [];

/** Tests selectors against one document's elements, within a budget of steps. */
export class Matcher {
  #steps = 0;
  #keysByClass = new Map<string, readonly string[]>();

  spend(steps: number): void {
    if ((this.#steps += steps) <= MAX_STYLE_STEPS) return;
    throw limitExceeded("Applying the CSS", MAX_STYLE_STEPS, "steps", "Remove unused rules, or add less in one call.");
  }

  matches(selector: Selector, element: Element): boolean {
    return this.#matchesStep(selector, element) && this.#matchesContext(selector, element);
  }

  #matchesStep({ tag, tests }: Selector, element: Element): boolean {
    this.spend(1 + tests.length);
    if (tag ? tag !== element.tag : element.tag[0] === ":") return false;
    for (const test of tests) if (!test(element, this)) return false;
    return true;
  }

  #matchesContext({ left, combinator }: Selector, element: Element): boolean {
    if (!left) return true;
    const upward = combinator === " " || combinator === ">";
    for (let other: Element | undefined = element; (other = upward ? other.parent : this.placeOf(other).previous);) {
      if (this.#matchesStep(left, other)) {
        if (this.#matchesContext(left, other)) return true;
        // Where the nearest candidate fails for want of an ancestor, every farther one would too.
        if (left.combinator === " ") break;
      }
      if (combinator === ">" || combinator === "+") break;
    }
    return false;
  }

  /** The element's `#id` and each `.class`. */
  keysOf({ attributes: { id, class: classes } }: Element): readonly string[] {
    let keys = classes ? this.#keysByClass.get(classes) : NO_KEYS;
    if (!keys) {
      keys = [...new Set(classes!.trim().split(/\s+/))].map((name) => `.${name}`);
      this.#keysByClass.set(classes!, keys);
    }
    this.spend(keys.length >> 2);
    return id ? [`#${id}`, ...keys] : keys;
  }

  placeOf(element: Element): Place {
    if (!element.place) numberSiblings(element.parent?.children.filter(isElement) ?? []);
    return element.place ??= { child: 1, ofType: 1, totals: new Map() };
  }
}

function numberSiblings(siblings: Element[]): void {
  const totals = new Map([["*", siblings.length]]);
  siblings.forEach((sibling, index) => {
    const ofType = (totals.get(sibling.tag) ?? 0) + 1;
    totals.set(sibling.tag, ofType);
    sibling.place = { child: index + 1, ofType, previous: index ? siblings[index - 1] : undefined, totals };
  });
}
