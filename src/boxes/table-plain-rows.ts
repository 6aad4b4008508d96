// Rows that keep their cells as strings, so that a long table stays small and quick.
import type { Element } from "../markup/html/elements.ts";
import { alphaOf } from "../model/style.ts";
import { deriveStyle } from "../style/derive.ts";
import type { Style } from "../style/style.ts";
import { Box } from "./box.ts";
import { restyled } from "./restyle.ts";

/** In a shorter group, the boxes that were built cost less than dropping them. */
const LONG_GROUP = 32;
/** How many of the latest lists of styles a row is compared with. */
const KEPT_LISTS = 12;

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

export function holdsTextAlone(cell: Box): boolean {
  return isBlockContainer(cell) && isTextAlone(cell);
}

function isBlockContainer({ kind }: Box): boolean {
  return kind === "lines" || kind === "block";
}

function isTextAlone({ children, style }: Box): boolean {
  return children.length === 0 || (children.length === 1 && children[0].kind === "text" && children[0].style === style);
}

export function plainRow(element: Element, style: Style, cellStyles: readonly Style[]): Box {
  return new PlainRow(style, element.children as string[], cellStyles, element);
}

/** Cells with a class, a style or emphasis have boxes. In a long group, a row in which they hold only text drops them. */
export class RowSimplifier {
  private readonly lists: Style[][] = [];

  simplified(row: Element, rowStyle: Style, cells: Box[]): Box | undefined {
    const headers = cells.findIndex(({ role }) => role !== "TH"), { lists } = this;
    if (row.parent!.children.length < LONG_GROUP || headers < 0) return undefined;
    const texts = cells.map(() => ""), own = cells.map(({ style }) => style);
    let mixed: PlainRow["stretches"];
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index],
        isCell = (index < headers || cell.role === "TD") && cell.style.display === "table-cell";
      if (!isCell || cell.extras || !isBlockContainer(cell)) return undefined;
      if (isTextAlone(cell)) {
        texts[index] = cell.children[0]?.text ?? "";
        continue;
      }
      const stretches: Stretch[] = [], text = texts[index] = flattened(cell, cell.style, "", stretches)!;
      if (text === undefined || stretches.length === 0) return undefined;
      if (stretches.length > 1) (mixed ??= cells.map(() => undefined))[index] = stretches.slice();
      else own[index] = emphasizedCell(cell.style, stretches[0].emphasis);
    }
    let styles = lists.findLast((list) => list.length === own.length && own.every((style, i) => style === list[i]));
    if (!styles && lists.push(styles = own) > KEPT_LISTS) lists.shift();
    const plain = new PlainRow(rowStyle, texts, styles, row);
    plain.headers = headers;
    plain.stretches = mixed;
    return plain;
  }
}

/** Adds the box's text to `text`. Undefined if it holds more than text and emphasis. */
function flattened(box: Box, cell: Style, text: string, stretches: Stretch[]): string | undefined {
  const emphasis = box.style === cell ? undefined : emphasisOf(cell, box.style);
  if (box.style !== cell && !emphasis) return undefined;
  for (const child of box.children) {
    const { kind, role, extras, children } = child;
    if (kind === "text" && child.style === box.style) stretches.push({ end: (text += child.text).length, emphasis });
    else {
      const isBare = kind === "inline" && !role && !extras && children.length > 0;
      const longer = isBare ? flattened(child, cell, text, stretches) : undefined;
      if (longer === undefined) return undefined;
      text = longer;
    }
  }
  return text;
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
