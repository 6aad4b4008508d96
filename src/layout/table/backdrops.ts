// The backgrounds of column groups, columns, row groups and rows, which show only behind cells: CSS Tables, section 5.3.
import { Box } from "../../boxes/box.ts";
import type { Rect } from "../../model/frames.ts";
import { alphaOf } from "../../model/style.ts";
import { deriveStyle } from "../../style/derive.ts";
import type { Style } from "../../style/style.ts";
import { type Child, Fragment } from "../fragment.ts";
import { EPSILON } from "../space.ts";
import type { Grid, GridCell, RowShape } from "./grid.ts";

/** A cell's border box in its row. */
export interface CellArea {
  cell: GridCell;
  x: number;
  width: number;
  height: number;
}

/** From the lowest layer up. Unset where a layer has no background. */
export function backdropsOf(
  { parts, style }: Grid,
  { section, rowStyle }: RowShape,
  cell: GridCell,
): (Style | undefined)[] {
  const column = parts.columns[cell.column], shows = cell.index >= 0 || !style.browser;
  return [column?.group?.style, column?.box.style, section.box.style, rowStyle]
    .map((each) => shows && each && (each.backgroundLayers || alphaOf(each.backgroundColor) > 0) ? each : undefined);
}

/** `extentOf` gives a layer's whole area from the row's corner, in which its pictures and gradients are placed. */
export function backdropFragments(
  grid: Grid,
  shape: RowShape,
  areas: CellArea[],
  extentOf: (layer: number, cell: GridCell) => Rect,
): Child[] {
  const layers: (CellArea & { style: Style; radius: Style["borderRadius"] })[][] = [];
  for (const area of areas) {
    const radius = shape.lines ? undefined : area.cell.style.borderRadius;
    backdropsOf(grid, shape, area.cell).forEach((style, layer) => {
      if (!style) return;
      // Neighbours share one rectangle, so that no seam shows between them.
      const runs = layers[layer] ??= [], last = runs.at(-1), x = Math.min(area.x, last?.x ?? Infinity);
      const joins = last?.style === style && last.height === area.height && !radius && !last.radius &&
        (layer > 1 || !style.backgroundLayers) &&
        Math.max(area.x + area.width, last.x + last.width) - x < area.width + last.width + EPSILON;
      if (joins) Object.assign(last, { x, width: last.width + area.width });
      else runs.push({ ...area, style, radius });
    });
  }
  return layers.flatMap((runs, layer) =>
    runs.map(({ cell, x, width, height, style, radius }): Child => {
      const spansRow = runs.length === 1 && layer === 3;
      const fragment = new Fragment(
        "box",
        backdropBox(style, radius ?? (spansRow ? style.borderRadius : undefined)),
        width,
        height,
      );
      if (style.backgroundLayers && !radius) {
        const whole = extentOf(layer, cell);
        fragment.whole = { ...whole, x: whole.x - x, height: Math.max(whole.height, height - whole.y) };
      }
      return { fragment, x, y: 0 };
    })
  );
}

/** Those of a row, which lie over its backdrops. */
export function innerShadows(row: Style, width: number, height: number): Child[] {
  const boxShadow = row.boxShadow?.filter(({ inset }) => inset);
  if (!boxShadow?.length) return [];
  const box = new Box("block", deriveStyle(row, { display: "block", boxShadow, borderRadius: row.borderRadius }));
  return [{ fragment: new Fragment("box", box, width, height), x: 0, y: 0 }];
}

const squareBoxes = new WeakMap<Style, Box>();

function backdropBox(style: Style, borderRadius: Style["borderRadius"]): Box {
  let box = borderRadius ? undefined : squareBoxes.get(style);
  const { backgroundColor, backgroundLayers } = style;
  box ??= new Box("block", deriveStyle(style, { display: "block", backgroundColor, backgroundLayers, borderRadius }));
  if (!borderRadius) squareBoxes.set(style, box);
  return box;
}
