import type { Element } from "../markup/html/elements.ts";
import type { Field } from "../model/field.ts";
import type { Frame, Rect, Role } from "../model/frames.ts";
import { BYTES, spend } from "../model/meter.ts";
import type { Style } from "../style/style.ts";
import type { Replaced } from "../model/replaced.ts";
import type { HtmlPlace } from "../svg/html-places.ts";
import type { TableParts } from "./table.ts";

export type BoxKind =
  /** A block container whose children are block-level, floating or absolutely positioned. */
  | "block"
  /** A block container whose children are inline-level, floating or absolutely positioned. */
  | "lines"
  | "flex"
  | "grid"
  | "table"
  /** Anonymous, in a multi-column container: its one child flows through the columns. */
  | "columns"
  /** A row, a column or a group of either, which only its table lays out. */
  | "table-part"
  | "replaced"
  /** An inline box, `ruby` and `ruby-text` among them. It holds nothing block-level. */
  | "inline"
  /** Text as the markup has it: layout collapses its white space and applies `text-transform`. */
  | "text"
  /** A forced line break. */
  | "break";

/** What few boxes have. */
export interface BoxExtras {
  /** Names that `#name` links point at. */
  anchors?: string[];
  /** An http, https or mailto URL, or `#name`. It covers all that the box holds. */
  link?: string;
  /** For a `Figure` or a `Formula`. An empty string marks a decoration. */
  alt?: string;
  /** For `TOCI` and `Reference`: the anchor that it refers to. */
  refersTo?: string;
  /** A list item's outside marker. */
  marker?: Box;
  /** On the inline box that marks a footnote: the note, which goes to the foot of the mark's page. */
  note?: Box;
  /** What `::first-line` makes of the style of a text on its first line. */
  firstLine?: (style: Style) => Style;
  /** On a footnote, which has no parent: the box of its mark. */
  markedBy?: Box;
  /** The values that `string-set` gives here. */
  strings?: Record<string, string>;
  /** The name of the page that must start here. */
  page?: string;
  /** Its `auto` width fits its content even as a block, as a button's does. */
  fitsContent?: boolean;
  /** The width that a form control's content is taken to have, whatever it holds. */
  controlWidth?: number;
  /** In a whole document, for a box that may scroll: the room that its upright and its level scrollbar would take. */
  scrollbars?: { width: number; height: number; stable: boolean };
  /** What it cuts off is not worth a warning. */
  clipsOnPurpose?: boolean;
  /** It is a `::before` or an `::after`, and so not anonymous, though it has no element. */
  generated?: boolean;
  /** For a form control. A check box or a radio button also has its look when it is `ticked`. */
  field?: Field;
  ticked?: Replaced["draw"];
  /** For one that the author styled instead: its children are its two looks, the ticked one last. */
  hasLooks?: boolean;
  /** On an `svg` whose children are its `foreignObject` elements. */
  placeHtml?(width: number, height: number): HtmlPlace[];
  /** For a `clip-path` that names an SVG's `clipPath`. `box` is the border box. */
  clip?(frames: Frame[], box: Rect): Frame[];
  colSpan?: number;
  rowSpan?: number;
  /** On the root of a whole document that was styled for a larger viewport than its page: how much larger. */
  enlargement?: number;
  /** The block that this is, as tools name it. */
  blockId?: string;
}

/** Makes an element's box as a `div`'s is made, in a style that is not inline. */
export type BuildBox = (element: Element, style: Style) => Box;

export const NO_CHILDREN: readonly Box[] = Object.freeze([]);

let created = 0;

/** An `order` for a box that is made after its children. */
export function nextOrder(): number {
  return created++;
}

/** A node of the box tree. It has no geometry. */
export class Box {
  /** Rises in document order among the boxes of one tree. */
  order: number = created++;
  parent: Box | undefined = undefined;
  children: readonly Box[] = NO_CHILDREN;
  /** For a `text` box, whose style is that of the element that holds it. Only its inherited properties apply. */
  text = "";
  /** Its place in the structure tree. A box with none passes its content to its parent. */
  role: Role | undefined = undefined;
  replaced: Replaced | undefined = undefined;
  table: TableParts | undefined = undefined;
  extras: BoxExtras | undefined = undefined;
  /** What the box's formatting context works out whatever the width, such as shaped text. Cleared by `changed`. */
  prepared: unknown = undefined;
  /** What `layout/box.ts` remembers. Cleared by `changed`. */
  cache: unknown = undefined;

  /** `element` is unset for a box that is anonymous or generated, or that a tool made. */
  constructor(public kind: BoxKind, public style: Style, readonly element?: Element) {
    spend(BYTES.box);
  }

  adopt(children: readonly Box[]): this {
    // An array that grew by `push` has room to spare, and a copy has none.
    for (const child of this.children = children.slice()) child.parent = this;
    return this;
  }

  with(extras: BoxExtras): this {
    this.extras = this.extras ? Object.assign(this.extras, extras) : extras;
    return this;
  }

  /** To be called when its text or its children change. */
  changed(): void {
    this.prepared = this.cache = undefined;
    this.parent?.changed();
  }
}

export function textBox(text: string, style: Style): Box {
  const box = new Box("text", style);
  box.text = text;
  return box;
}

/** The value of a rare property, which has no field in a style. An anonymous box shares its parent's cascade. */
export function declared<T>({ element, extras, style }: Box, name: string): T | undefined {
  return element || extras?.generated ? style.cascaded?.values.get(name) as T ?? undefined : undefined;
}

/** How many of a box and its ancestors are of some kind. */
export function nestingOf(box: Box | undefined, counts: (box: Box) => boolean): number {
  return box ? Number(counts(box)) + nestingOf(box.parent, counts) : 0;
}

export function isAbsolute({ kind, style }: Box): boolean {
  return kind !== "text" && (style.position === "absolute" || style.position === "fixed");
}

/** In a flex or grid container, whose children do not float, do not ask. */
export function isFloat({ kind, style }: Box): boolean {
  return kind !== "text" && style.float !== "none";
}

/** For an inherited property. It stops at a table, which has rules of its own. */
export function restyleTree(box: Box, change: (style: Style) => Style): void {
  box.style = change(box.style);
  box.prepared = box.cache = undefined;
  for (const child of box.children) if (child.kind !== "table") restyleTree(child, change);
}
