import type { Block } from "../../model/blocks.ts";
import type { Style } from "../css/style.ts";
import { type Element, textOf } from "../html/elements.ts";
import { Flow } from "./flow.ts";
import type { Walker } from "./walker.ts";

/** How far notes may be marked inside other notes. */
const MAX_NOTE_DEPTH = 3;

/** Ties footnotes to their marks. Layout numbers and places them. */
export class Footnotes {
  #bodies = new Map<Element, Block[]>();
  #printedInPlace = new Set<Element>();
  #depth = 0;

  constructor(private elements: Map<string, Element>, private bodyStyle: Style) {}

  addMark(mark: Element, style: Style, flow: Flow, walker: Walker): void {
    const name = textOf(mark);
    const element = this.elements.get(name);
    const loops = this.#depth >= MAX_NOTE_DEPTH || (this.#depth > 0 && this.#bodies.has(element!));
    if (!element || loops || this.#printedInPlace.has(element)) return flow.line.text(`[${name}]`, style);
    flow.line.object({
      text: name,
      style: style.text,
      note: this.#bodies.get(element) ?? this.#build(element, walker),
    });
  }

  /** A note that nothing marks is printed where it stands, under its name, and not lost. */
  addIfUnused(element: Element, flow: Flow, walker: Walker): void {
    if (this.#bodies.has(element)) return;
    this.#printedInPlace.add(element);
    const items = [{ marker: `[${element.attributes.name}]`, blocks: this.#build(element, walker) }];
    const { text } = walker.styleOf(element, this.bodyStyle);
    flow.add({ kind: "list", style: text, items, spaceAfter: text.size / 2 });
  }

  #build(element: Element, walker: Walker): Block[] {
    const style = walker.styleOf(element, this.bodyStyle);
    const flow = new Flow(style);
    this.#bodies.set(element, []);
    this.#depth++;
    walker.content(element, style, flow);
    this.#depth--;
    this.#bodies.set(element, flow.finishInside());
    return this.#bodies.get(element)!;
  }
}
