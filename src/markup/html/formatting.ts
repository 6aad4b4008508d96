import { BLOCKS, createElement, type Element, names, TABLE_PARTS } from "./elements.ts";

export const FORMATTING = names("a b big code em font i nobr s small strike strong tt u");
/** Formatting that is open outside one of these does not apply inside it. */
export const FENCES = names("td th caption object marquee template");
/** An inline element's end tag does not close these. */
export const SPECIAL = new Set([...BLOCKS, ...TABLE_PARTS, ...FENCES, ...names("button select textarea noscript")])
  .difference(names("dialog legend"));

/** HTML's own bounds on mending misnested tags. */
const MAX_ROUNDS = 8;
const MAX_COPIED = 3;
const MAX_ALIKE = 3;
/** Ours, since each is opened again in every later paragraph. */
const MAX_ACTIVE = 24;

/** HTML's list of active formatting elements: `<b>` and its kin hold until their end tags, whatever closes between. */
export class Formatting {
  #active: Element[] = [];

  /** `open` is the tree builder's stack, and `place` puts an element in a parent. */
  constructor(private open: Element[], private place: (element: Element, parent: Element) => void) {}

  add(element: Element): void {
    const active = this.#active;
    if (active.length >= MAX_ALIKE && FORMATTING.has(element.tag)) {
      const own = active.slice(active.findLastIndex(({ tag }) => FENCES.has(tag)) + 1);
      const alike = own.filter((other) => areAlike(other, element));
      if (alike.length >= MAX_ALIKE) this.forget(alike[0]);
      else if (own.length >= MAX_ACTIVE) this.forget(own[0]);
    }
    active.push(element);
  }

  /** To be called when one of `FENCES` closes. */
  leave(fence: Element): void {
    const index = this.#active.lastIndexOf(fence);
    if (index >= 0) this.#active.length = index;
  }

  find(tag: string): Element | undefined {
    for (let index = this.#active.length - 1; index >= 0; index--) {
      const element = this.#active[index];
      if (element.tag === tag) return element;
      if (FENCES.has(element.tag)) break;
    }
    return undefined;
  }

  forget(element: Element): void {
    if (this.#active.at(-1) === element) this.#active.pop();
    else remove(this.#active, element);
  }

  /** Opens again what was closed without its end tag. */
  reconstruct(reopen: (element: Element) => Element): void {
    const active = this.#active;
    let index = active.length;
    while (index > 0 && this.open.lastIndexOf(active[index - 1]) < 0) index--;
    for (; index < active.length; index++) active[index] = reopen(active[index]);
  }

  /** The adoption agency algorithm. `inScope` says whether an open element may be closed from here. */
  close(tag: string, inScope: (element: Element) => boolean): void {
    const { open } = this;
    for (let round = 0, element; round < MAX_ROUNDS && (element = this.find(tag)); round++) {
      const depth = open.lastIndexOf(element);
      if (depth < 0) return this.forget(element);
      if (!inScope(element)) return;
      const block = open.find((other, index) => index > depth && !other.foreign && SPECIAL.has(other.tag));
      if (!block) {
        open.length = depth;
        return this.forget(element);
      }
      this.#moveInto(block, element, depth);
    }
  }

  /** Lifts `block` out of `element`, and wraps its content in a copy. */
  #moveInto(block: Element, element: Element, depth: number): void {
    const { open } = this, active = this.#active;
    let [last, bookmark] = [block, element];
    remove(block.parent!.children, block);
    for (let at = open.lastIndexOf(block) - 1, count = 1; at > depth; at--, count++) {
      if (count > MAX_COPIED) remove(active, open[at]);
      const index = active.lastIndexOf(open[at]);
      if (index < 0) {
        open.splice(at, 1);
        continue;
      }
      const copy = createElement(open[at].tag, undefined, open[at].attributes, [last]);
      if (last === block) bookmark = copy;
      last.parent = open[at] = active[index] = copy;
      last = copy;
    }
    this.place(last, open[depth - 1]);
    const copy = createElement(element.tag, block, element.attributes, block.children);
    for (const child of copy.children) if (typeof child !== "string") child.parent = copy;
    block.children = [copy];
    active.splice(active.lastIndexOf(bookmark) + 1, 0, copy);
    remove(active, element);
    open.splice(depth, 1);
    open.splice(open.lastIndexOf(block) + 1, 0, copy);
  }
}

function areAlike(a: Element, b: Element): boolean {
  return a.tag === b.tag &&
    (a.attributes === b.attributes || JSON.stringify(a.attributes) === JSON.stringify(b.attributes));
}

function remove<T>(list: T[], item: T): void {
  const index = list.lastIndexOf(item);
  if (index >= 0) list.splice(index, 1);
}
