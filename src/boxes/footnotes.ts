// Ties footnotes to their marks. The flow numbers and places them.
import { type Element, textOf } from "../markup/html/elements.ts";
import { deriveStyle } from "../style/derive.ts";
import { PALETTE } from "../model/theme.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { Box, textBox } from "./box.ts";
import type { Note, NoteMark } from "./content.ts";
import { outsideMarker } from "./markers.ts";

/** How far notes may be marked inside other notes. */
const MAX_DEPTH = 3;

export class Footnotes {
  readonly #notes = new Map<Element, Note | undefined>();
  /** The marks of each note that is being built. */
  readonly #open: NoteMark[][] = [];

  constructor(
    private readonly elements: Map<string, Element>,
    private readonly anchorPrefix: string,
    private readonly buildBody: (note: Element) => Box | undefined,
    private readonly onMark: (mark: NoteMark) => void,
  ) {}

  /** A mark whose note is missing, or is the one that holds it, is printed as it was typed. */
  mark(element: Element, style: Style): Box {
    const name = textOf(element), target = this.elements.get(name);
    const note = target &&
      (this.#notes.has(target) || this.#open.length >= MAX_DEPTH ? this.#notes.get(target) : this.#build(target));
    if (!note) return new Box("inline", style, element).adopt([textBox(`[${name}]`, style)]);
    const [anchor] = note.box.extras!.anchors!, number = textBox(name, style);
    const link = new Box("inline", deriveStyle(style)).adopt([number]).with({ link: `#${anchor}` });
    const box = new Box("inline", style, element).adopt([link]).with({ refersTo: anchor });
    link.role = "Link";
    box.role = "Reference";
    const mark = { box, number, note };
    if (this.#open.length > 0) this.#open.at(-1)!.push(mark);
    else this.onMark(mark);
    return box;
  }

  /** A note that nothing marks is printed where it stands, under its name, and not lost. */
  unmarked(element: Element): Box | undefined {
    if (this.#notes.has(element)) return undefined;
    this.#notes.set(element, undefined);
    const box = this.buildBody(element);
    if (!box) return undefined;
    const label = `[${element.attributes.name}]`, { style } = box, side = style.direction === "rtl" ? "right" : "left";
    box.style = restyled(style, { padding: { ...style.padding, [side]: (1 + label.length * 0.56) * style.fontSize } });
    hang(label, box);
    return box;
  }

  #build(element: Element): Note | undefined {
    const anchor = `${this.anchorPrefix} note ${this.#notes.size}`, marks: NoteMark[] = [];
    this.#notes.set(element, undefined);
    this.#open.push(marks);
    const box = this.buildBody(element);
    this.#open.pop();
    if (!box) return undefined;
    box.role = "FENote";
    const note = { box: box.with({ anchors: [anchor, ...box.extras?.anchors ?? []] }), number: hang("", box), marks };
    this.#notes.set(element, note);
    return note;
  }
}

/** The note's own padding holds its number, so its content goes in an item of its own. */
function hang(text: string, note: Box): Box {
  const style = deriveStyle(note.style, { color: PALETTE.muted }), number = textBox(text, style);
  const item = new Box(
    note.kind,
    deriveStyle(note.style, { display: "list-item", unicodeBidi: note.style.unicodeBidi }),
  );
  const marker = outsideMarker([number], style);
  marker.parent = item.adopt(note.children).with({ marker });
  item.order = marker.order = number.order = note.order;
  note.kind = "block";
  note.adopt([item]);
  return number;
}
