// Paints rows of plain cells straight from their text, so that a long table has no object for each cell.
import type { Canvas, Drawing } from "../../model/canvas.ts";
import type { Frame, TextFrame } from "../../model/frames.ts";
import { alphaOf, type Color } from "../../model/style.ts";
import { asSolid } from "../../style/border-shades.ts";
import { PX } from "../../style/length.ts";
import type { Style } from "../../style/style.ts";
import type { Shadow } from "../../style/values.ts";
import { type Child, Fragment } from "../fragment.ts";
import { EPSILON } from "../space.ts";
import type { PlacedCell } from "./across.ts";
import { backdropsOf } from "./backdrops.ts";
import { paintCellText } from "./cell-text.ts";
import { headerScope, paintsGlyphsAlone } from "./contents.ts";
import type { GridCell, RowShape } from "./grid.ts";
import type { Rows } from "./rows.ts";
import type { ShownRow } from "./shown.ts";

/** In points. An inset shadow that spreads this far fills any plain cell, which is how Bootstrap stripes its rows. */
const FILLING_SPREAD = 1000;
/** The two that a sunken border darkens come together, so that a row changes colour once. */
const STRIP_SIDES = ["top", "left", "bottom", "right"] as const;

/** A colour across some cells, from `top` below the row's top to `bottom` above its bottom. */
interface CellFill {
  x: number;
  width: number;
  top: number;
  bottom: number;
  color: Color;
  /** For a level border: the edge of the row that it runs along. The other distance is then its thickness. */
  along?: "top" | "bottom";
}

/** A cell or some rows whose text is drawn. */
export class PlainFragment extends Fragment {
  override drawnText(): Child[] {
    const texts: Child[] = [], { border, padding } = this;
    const add = (frame: Frame): void => {
      const { x, y, run } = frame as TextFrame, fragment = new Fragment("text", this.box, run.width, run.size);
      texts.push({ fragment: Object.assign(fragment, { run, baseline: run.size }), x, y: y - run.size });
    };
    const canvas: Canvas = { tagged: false, add, begin() {}, end() {}, pageOf: () => undefined };
    this.drawing!.paint(canvas, border.left + padding.left, border.top + padding.top);
    return texts;
  }
}

const knownFills = new WeakMap<PlacedCell[], CellFill[] | null>();

/** All that a row paints under its text. Null where that takes more than rectangles of colour. */
export function fillsOf(rows: Rows, row: number): CellFill[] | null {
  const cells = rows.cellsOf(row);
  let fills = knownFills.get(cells);
  if (fills === undefined) knownFills.set(cells, fills = findFills(rows, rows.grid.shapes[row], cells));
  return fills;
}

function findFills({ grid }: Rows, shape: RowShape, cells: PlacedCell[]): CellFill[] | null {
  if (!isFlat(shape.rowStyle) || shape.rowStyle.boxShadow) return null;
  const layers: CellFill[][] = [], borders: CellFill[][] = [];
  const add = (layer: number, fill: CellFill, into = layers): void => {
    if (alphaOf(fill.color) === 0) return;
    const fills = into[layer] ??= [], last = fills.at(-1), x = Math.min(fill.x, last?.x ?? Infinity);
    const joins = last?.color === fill.color && last.top === fill.top && last.bottom === fill.bottom &&
      Math.max(fill.x + fill.width, last.x + last.width) - x < fill.width + last.width + EPSILON;
    if (joins) Object.assign(last, { x, width: last.width + fill.width });
    else fills.push(fill);
  };
  for (const { cell, x, width } of cells) {
    const { style, border } = cell, behind = [...backdropsOf(grid, shape, cell), style];
    const bordered = !shape.lines && border.top + border.right + border.bottom + border.left > 0;
    if (
      (bordered && !hasStrips(cell)) || !isFlat(style) || style.emptyCells === "hide" ||
      style.backgroundColorClip !== "border-box"
    ) {
      return null;
    }
    if (behind.some((each) => each?.backgroundLayers) || style.boxShadow?.some((shadow) => !fillsCell(shadow))) {
      return null;
    }
    if (bordered) stripsOf(cell, x, width).forEach((strip, side) => strip && add(side, strip, borders));
    behind.forEach((each, layer) => each && add(layer, { x, width, top: 0, bottom: 0, color: each.backgroundColor }));
    style.boxShadow?.toReversed().forEach(({ color }, i) => {
      const { top, right, bottom, left } = border;
      add(behind.length + i, { x: x + left, width: width - left - right, top, bottom, color });
    });
  }
  return layers.concat(borders).flat();
}

/** Whether a cell's own border is a rectangle at each side. Thick sides of two colours meet at a slant. */
function hasStrips({ style, border }: GridCell): boolean {
  const shown = STRIP_SIDES.filter((side) => border[side] > 0).map((side) => asSolid(style.border[side], side));
  return !style.borderImage && shown.every(({ style }) => style === "solid") &&
    (shown.every(({ color }) => color === shown[0].color) || shown.every(({ width }) => width <= PX));
}

function stripsOf({ style, border }: GridCell, x: number, width: number): (CellFill | undefined)[] {
  return STRIP_SIDES.map((side) => {
    const { color } = asSolid(style.border[side], side), { top, bottom } = border;
    if (border[side] === 0) return undefined;
    if (side === "top") return { x, width, top: 0, bottom: top, color, along: side };
    if (side === "bottom") return { x, width, top: bottom, bottom: 0, color, along: side };
    return { x: side === "left" ? x : x + width - border.right, width: border[side], top, bottom, color };
  });
}

function fillsCell({ inset, spread, color }: Shadow): boolean {
  return alphaOf(color) === 0 || (inset && spread >= FILLING_SPREAD);
}

function isFlat(style: Style): boolean {
  return style.position === "static" && style.visibility === "visible" && style.opacity === 1 && !style.transform &&
    !style.filter && !style.clipPath && !style.maskLayers && style.mixBlendMode === "normal" && !style.borderRadius &&
    style.outline.width === 0;
}

/** Whether a cell of a plain row that had to be laid out came to no more than lines of glyphs inside it. */
export function isLinesAlone({ box: { style }, holds, right, width }: Fragment): boolean {
  return holds === 0 && right <= width + EPSILON && style.overflowY === "visible" && paintsGlyphsAlone(style);
}

function paintLines(canvas: Canvas, { children }: Fragment, left: number, top: number): void {
  for (const { fragment, x, y } of children) {
    const { run, baseline, box } = fragment;
    if (run) canvas.add({ kind: "text", x: left + x, y: top + y + baseline!, run, color: box.style.color });
    else paintLines(canvas, fragment, left + x, top + y);
  }
}

/** The backgrounds and the text of some plain rows, from the top left of the first. */
export function plainDrawings(rows: Rows, shown: ShownRow[], tagsRows: boolean): { under: Drawing; drawing: Drawing } {
  const origin = shown[0].top, { grid } = rows, isTable = grid.parts.grid.parent?.role === "Table";
  const paintFills = (canvas: Canvas, x: number, y: number): void => {
    for (const { row, top, height } of shown) {
      for (const fill of fillsOf(rows, row)!) {
        const { width, color, along } = fill;
        const from = along === "bottom" ? height - fill.top : fill.top,
          to = along === "top" ? fill.bottom : height - fill.bottom;
        canvas.add({ kind: "rect", x: x + fill.x, y: y + top - origin + from, width, height: to - from, color });
      }
    }
  };
  const paintText = (canvas: Canvas, x: number, y: number): void => {
    const tagged = canvas.tagged && isTable;
    for (const { row, top, height } of shown) {
      const cells = rows.cellsOf(row);
      if (tagged && tagsRows) canvas.begin({ role: "TR" });
      for (let index = 0; index < cells.length; index++) {
        const placed = cells[index], { edges, cell: { style } } = placed;
        if (canvas.tagged) {
          const scope = tagged ? headerScope(grid, row, placed.cell) : undefined;
          const role = placed.repeated ? "Artifact" : !tagged ? "P" : scope ? "TH" : "TD";
          canvas.begin({ role, scope, language: style.language === grid.style.language ? undefined : style.language });
        }
        const drop = rows.dropOf(row, placed, index, height);
        const left = x + placed.x, upper = y + top - origin + drop, laidOut = rows.laidOut[row]?.[index];
        if (laidOut) paintLines(canvas, laidOut, left, upper);
        else if (!rows.isBlank(row, placed)) {
          paintCellText(canvas, rows, row, placed, left + edges.left, upper + edges.top);
        }
        canvas.end();
      }
      if (tagged && tagsRows) canvas.end();
    }
  };
  return { under: { paint: paintFills }, drawing: { paint: paintText } };
}
