// Rows that keep their cells as strings, so that a long table stays small and quick.
import { childElements, type Element, isElement, names, type Node } from "../markup/html/elements.ts";
import { BYTES, spend } from "../model/meter.ts";
import { alphaOf } from "../model/style.ts";
import type { Cascade } from "../style/cascade.ts";
import { deriveStyle } from "../style/derive.ts";
import { Memo } from "../style/memo.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { Box } from "./box.ts";
import { hasScrollbars } from "./scrollbars.ts";

/** In a shorter group, only rows of bare text are made plain: boxes cost little, and can show anything. */
const LONG_GROUP = 32;
/** Elements whose box is no more than their style makes it. */
const PHRASES = names("b cite dfn em font i span strong var");

/** All that an inline box may change in a plain cell. */
const EMPHASES = ["fontWeight", "italic", "color"] as const;
type Emphasis = Partial<Pick<Style, typeof EMPHASES[number]>>;

/** A stretch of a cell's text, which starts where the last one ends. */
export interface Stretch {
  end: number;
  emphasis: Emphasis | undefined;
}

/** A row whose cells are text alone, and so need no boxes. Like rows share one list of styles. */
export class PlainRow extends Box {
  /** How many of its cells, from the first on, are headers. */
  headers = 0;
  /** By cell, for those whose emphasis changes within their text. */
  stretches: (readonly Stretch[] | undefined)[] | undefined = undefined;

  constructor(style: Style, readonly texts: readonly string[], public cellStyles: readonly Style[], element?: Element) {
    super("table-part", style, element);
    this.role = "TR";
  }
}

export function holdsTextAlone({ kind, children, style }: Box): boolean {
  return (kind === "lines" || kind === "block") &&
    (children.length === 0 || (children.length === 1 && children[0].kind === "text" && children[0].style === style));
}

export class PlainRows {
  /** Like rows share one list of styles. */
  private readonly lists = new Memo<Style[]>();
  /** Of the cell in hand. */
  private text = "";
  private readonly stretches: Stretch[] = [];

  constructor(private readonly cascade: Cascade) {}

  /** Undefined for a row that holds more than text and emphasis. */
  rowOf(row: Element, style: Style): PlainRow | undefined {
    const { cascade, stretches } = this, isBare = !row.children.some(isElement), count = row.children.length;
    if (count === 0 || (!isBare && row.parent!.children.length < LONG_GROUP)) return undefined;
    const bare = cascade.bareCellStyle(row, style);
    if (cascade.hasPseudoBoxes(row) || (bare && !isPlainCell(bare))) return undefined;
    spend(count * BYTES.cell);
    if (bare && isBare) {
      const styles = this.lists.at(bare).at(count).value ??= new Array(count).fill(bare);
      return new PlainRow(style, row.children as string[], styles, row);
    }

    const cells: Node[] = bare ? row.children : childElements(row);
    const texts = new Array<string>(count), styles = new Array<Style>(count);
    let headers = 0, mixed: PlainRow["stretches"], list = this.lists;
    for (let index = 0; index < count; index++) {
      const cell = cells[index];
      if (!isElement(cell)) {
        texts[index] = cell;
        list = list.at(styles[index] = bare!);
        continue;
      }
      const own = cascade.styleOf(cell, style), { colspan, rowspan } = cell.attributes;
      if (cell.tag === "th" ? index > headers++ : cell.tag !== "td") return undefined;
      if (!isPlainCell(own) || colspan !== undefined || rowspan !== undefined) return undefined;
      this.text = "";
      stretches.length = 0;
      if (!this.flatten(cell, own, own, undefined)) return undefined;
      texts[index] = this.text;
      if (stretches.length > 1) (mixed ??= new Array(count).fill(undefined))[index] = stretches.slice();
      list = list.at(styles[index] = stretches.length === 1 ? emphasizedCell(own, stretches[0].emphasis) : own);
      if (!isBare) spend((1 + stretches.length) * BYTES.element);
    }
    if (headers === count) return undefined;
    const plain = new PlainRow(style, texts, list.value ??= styles, row);
    plain.headers = headers;
    plain.stretches = mixed;
    return plain;
  }

  /** Adds the element's text to the cell's. False if it holds more than text and emphasis. */
  private flatten(element: Element, style: Style, cell: Style, emphasis: Emphasis | undefined): boolean {
    if (element.attributes.id || this.cascade.hasPseudoBoxes(element)) return false;
    for (const child of element.children) {
      if (!isElement(child)) {
        this.stretches.push({ end: (this.text += child).length, emphasis });
        continue;
      }
      if (!PHRASES.has(child.tag) || child.children.length === 0) return false;
      const own = this.cascade.styleOf(child, style), inner = emphasisOf(cell, own);
      if (!inner || !this.flatten(child, own, cell, inner)) return false;
    }
    return true;
  }
}

/** Whether a cell in this style is a box around its lines, and affects nothing else. */
function isPlainCell(style: Style): boolean {
  return (style.display === "table-cell" || style.display === "none") && style.columnCount === "auto" &&
    style.columnWidth === "auto" && style.containment === "none" && !hasScrollbars(style) && !style.counterReset &&
    !style.counterIncrement && !style.counterSet && !style.stringSet;
}

/** Remembers what `make` gives for a style and one thing more. */
function remembered<Key, Value>(make: (style: Style, key: Key) => Value): (style: Style, key: Key) => Value {
  const byStyle = new WeakMap<Style, Map<Key, Value>>();
  return (style, key) => {
    let known = byStyle.get(style);
    if (!known) byStyle.set(style, known = new Map());
    if (!known.has(key)) known.set(key, make(style, key));
    return known.get(key)!;
  };
}

const emphasizedCell = remembered((cell, emphasis: Emphasis | undefined) => emphasis ? restyled(cell, emphasis) : cell);

/** The style of a stretch, as that of an inline box in the cell. */
export const stretchStyle: (cell: Style, emphasis: Emphasis | undefined) => Style = remembered(deriveStyle);

/** These change nothing in an inline box that has no border or outline. */
const UNSEEN = new Set<keyof Style>(["cascaded", "wasInline", "boxSizing", "border", "outline", "columnRule"]);

/** Undefined for an inline box that changes more than weight, slant or colour, or hides its text. */
const emphasisOf = remembered((cell, inline: Style): Emphasis | undefined => {
  const emphasis = Object.fromEntries(
    EMPHASES.filter((key) => inline[key] !== cell[key]).map((key) => [key, inline[key]]),
  );
  const bare = deriveStyle(cell, emphasis), lines = [...Object.values(inline.border), inline.outline];
  const isEmphasis = alphaOf(inline.color) > 0 && lines.every(({ width }) => width === 0) &&
    (Object.keys(bare) as (keyof Style)[]).every((key) =>
      bare[key] === inline[key] || UNSEEN.has(key) || isAlike(bare[key], inline[key])
    );
  return isEmphasis ? emphasis : undefined;
});

/** A reset such as `* { margin: 0 }` gives equal sides in another object. */
function isAlike(a: unknown, b: unknown): boolean {
  return typeof a === "object" && JSON.stringify(a) === JSON.stringify(b);
}
