// What cells hold. Most hold one line of simple text, which is measured and painted with no boxes or fragments.
import { Box, textBox } from "../../boxes/box.ts";
import { holdsTextAlone, PlainRow, type Stretch, stretchStyle } from "../../boxes/table-plain-rows.ts";
import { createElement } from "../../markup/html/elements.ts";
import { alphaOf, type TextStyle } from "../../model/style.ts";
import type { Style } from "../../style/style.ts";
import { countRuns } from "../../text/limits.ts";
import { simpleWidth, stretchWidth, widestSimpleWord } from "../../text/simple.ts";
import { checkpoint } from "../../workers/task.ts";
import { contentWidths } from "../box.ts";
import { holdsOf } from "../fragment.ts";
import { collapsesSpaces, collapseWhiteSpace } from "../inline/characters.ts";
import { fontOf, textStyleOf } from "../../style/font.ts";
import { isPlainText } from "../inline/plain.ts";
import type { Grid, GridCell } from "./grid.ts";

/** Text that has no break opportunity but its spaces. */
const BREAKS_AT_SPACES = /^(?:[A-Za-z\d]+(?:[.,][A-Za-z\d]+)*(?: (?!$)|$))+$/;
const LOOSE_SPACE = /^ | $|[\t\n\f\r]| {2}/;

const ROWS_BETWEEN_CHECKS = 64;

const plainFonts = new WeakMap<Style, TextStyle | null>();

export function paintsGlyphsAlone(style: Style): boolean {
  return !style.textDecorations && !style.textShadow && style.textFillColor === undefined && !style.textStroke &&
    style.visibility === "visible" && alphaOf(style.color) > 0 && style.fontSize > 0 &&
    style.writingMode === "horizontal-tb";
}

/** The font of a cell in whose style a short line is no more than its glyphs. */
function plainFontOf(style: Style): TextStyle | null {
  let font = plainFonts.get(style);
  if (font !== undefined) return font;
  const plain = isPlainText(style) && paintsGlyphsAlone(style) && style.opacity === 1 && style.position === "static" &&
    !style.transform && !style.content && !style.unicodeBidi.endsWith("override");
  plainFonts.set(style, font = plain ? textStyleOf(style) : null);
  return font;
}

export class CellContents {
  /** By slot: the width of a plain cell's line, or NaN for a cell that needs layout. */
  private readonly lineWidths: Float64Array;
  /** By slot: a plain cell's text, where that is not as its row has it. */
  private readonly texts = new Map<number, string>();
  /** By slot: the boxes that were made for cells of plain rows. */
  private readonly boxes = new Map<number, Box>();
  private countedLines = 0;

  constructor(readonly grid: Grid) {
    this.lineWidths = new Float64Array(grid.rows.length * grid.columnCount);
    const styles = new Array<Style>(grid.columnCount), fonts = new Array<TextStyle | null>(grid.columnCount);
    for (let row = 0; row < grid.rows.length; row++) {
      if (row % ROWS_BETWEEN_CHECKS === 0) checkpoint();
      for (const cell of grid.shapes[row].cells) {
        if (cell.index < 0) continue;
        const { style, column } = cell;
        if (styles[column] !== style) fonts[column] = plainFontOf(styles[column] = style);
        const font = fonts[column];
        const slot = this.slotOf(row, cell);
        let text = font && (!cell.box || isBareText(cell.box)) ? sourceText(grid, row, cell) : undefined;
        const stretches = this.stretchesOf(row, cell);
        if (text && stretches) {
          this.lineWidths[slot] = mixedWidth(text, stretches, style);
          continue;
        }
        if (text && collapsesSpaces(style) && LOOSE_SPACE.test(text)) {
          this.texts.set(slot, text = collapseWhiteSpace(text, style).replace(/^ | $/g, ""));
        }
        this.lineWidths[slot] = text === undefined ? NaN : simpleWidth(text, font!);
      }
    }
  }

  lineWidth(row: number, cell: GridCell): number {
    return this.lineWidths[this.slotOf(row, cell)];
  }

  /** For a cell whose `lineWidth` is a number. */
  lineOf(row: number, cell: GridCell): string {
    return (this.texts.size > 0 ? this.texts.get(this.slotOf(row, cell)) : undefined) ??
      sourceText(this.grid, row, cell)!;
  }

  /** Set for a cell of a plain row whose emphasis changes within its text. */
  stretchesOf(row: number, { index }: GridCell): readonly Stretch[] | undefined {
    return (this.grid.rows[row] as Partial<PlainRow>).stretches?.[index];
  }

  /** Whether the cell is one line of simple text in one font. */
  isOneRun(row: number, cell: GridCell): boolean {
    return !Number.isNaN(this.lineWidth(row, cell)) && !this.stretchesOf(row, cell);
  }

  /** The box to lay out. */
  boxOf(row: number, cell: GridCell): Box {
    let box = cell.box ?? this.boxes.get(this.slotOf(row, cell));
    if (!box) this.boxes.set(this.slotOf(row, cell), box = this.withText(row, cell));
    return box;
  }

  /** A box with no content, to stand for a cell of a plain row in tags and painting. */
  standIn(row: number, cell: GridCell): Box {
    const parent = this.grid.rows[row], scope = headerScope(this.grid, row, cell);
    const box = inPlaceOf(
      parent,
      new Box("lines", cell.style, scope && createElement("th", parent.element, { scope })),
    );
    box.parent = parent;
    if (parent.role) box.role = scope ? "TH" : "TD";
    return box;
  }

  maxContent(row: number, cell: GridCell): number {
    const width = this.lineWidth(row, cell);
    return Number.isNaN(width) ? contentWidths(this.boxOf(row, cell)).max : width;
  }

  minContent(row: number, cell: GridCell): number {
    const width = this.lineWidth(row, cell), { style } = cell;
    if (Number.isNaN(width)) return contentWidths(this.boxOf(row, cell)).min;
    if (width === 0 || style.textWrap === "nowrap") return width;
    const text = this.lineOf(row, cell);
    const usual = style.wordBreak === "normal" && style.overflowWrap !== "anywhere" && style.hyphens !== "auto";
    return usual && this.isOneRun(row, cell) && text.length < 200 && BREAKS_AT_SPACES.test(text)
      ? widestSimpleWord(text, textStyleOf(style))
      : contentWidths(cell.box ?? this.withText(row, cell)).min;
  }

  /** Counts wrapped lines against the document's limit, once however often the table is laid out. */
  countLines(total: number): void {
    if (total > this.countedLines) countRuns(total - this.countedLines);
    this.countedLines = Math.max(total, this.countedLines);
  }

  slotOf(row: number, { column }: GridCell): number {
    return row * this.grid.columnCount + column;
  }

  private withText(row: number, cell: GridCell): Box {
    const box = this.standIn(row, cell), text = sourceText(this.grid, row, cell)!;
    const inlines = this.stretchesOf(row, cell)?.map(({ end, emphasis }, i, all) => {
      const style = stretchStyle(cell.style, emphasis), own = textBox(text.slice(all[i - 1]?.end, end), style);
      return inPlaceOf(box, new Box("inline", style)).adopt([inPlaceOf(box, own)]);
    });
    return box.adopt(inlines ?? [inPlaceOf(box, textBox(text, cell.style))]);
  }
}

/** NaN unless each stretch is simple text that leaves the line as tall as it was. */
function mixedWidth(text: string, stretches: readonly Stretch[], cell: Style): number {
  if (LOOSE_SPACE.test(text)) return NaN;
  const strut = fontOf(cell);
  let width = 0, start = 0;
  for (const { end, emphasis } of stretches) {
    const style = stretchStyle(cell, emphasis), { above, below, text: font } = fontOf(style);
    if (!plainFontOf(style) || above !== strut.above || below !== strut.below) return NaN;
    width += stretchWidth(text, start, end, font);
    start = end;
  }
  return width;
}

/** The text of a cell that holds no more than one paragraph. */
export function sourceText({ rows }: Grid, row: number, { box, index }: GridCell): string | undefined {
  return box ? paragraphText(box) : index < 0 ? "" : (rows[row] as PlainRow).texts[index] ?? "";
}

/** Unset for a cell of a plain row that is no header. */
export function headerScope({ rows, headEnd }: Grid, row: number, { index }: GridCell): "Row" | "Column" | undefined {
  const box = rows[row];
  return box instanceof PlainRow && index >= 0 && index < box.headers ? row < headEnd ? "Column" : "Row" : undefined;
}

/** A box that is made during layout is read where the one that it belongs to is. */
export function inPlaceOf({ order }: Box, box: Box): Box {
  box.order = order;
  return box;
}

function isBareText(box: Box): boolean {
  return holdsTextAlone(box) && holdsOf(box) === 0 && box.extras?.link === undefined && !box.extras?.firstLine;
}

function paragraphText(box: Box): string | undefined {
  const { kind, children } = box;
  if (kind === "text") return box.text;
  if (kind === "break") return "\n";
  if (box.extras?.note) return "";
  if (box.replaced?.text) return box.replaced.text();
  if (kind !== "inline" && kind !== "lines" && (kind !== "block" || children.length > 1)) return undefined;
  let text = "";
  for (const child of children) {
    const own = paragraphText(child);
    if (own === undefined) return undefined;
    text += own;
  }
  return text;
}
