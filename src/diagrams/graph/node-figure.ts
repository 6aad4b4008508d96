// A node, measured and ready to be drawn anywhere.
import { type Label, tallest, widest } from "../../graphics/charts/lettering.ts";
import type { PathStep, Pen } from "../../model/frames.ts";
import { rectPath, transformedPath } from "../../model/path.ts";
import type { Color } from "../../model/style.ts";
import { sum } from "../../model/sums.ts";
import { LINE_WIDTH, pen, type Sketch, type SketchLettering, type SketchPoint, SMALL_SIZE } from "../sketch.ts";
import type { GraphNode } from "./graph.ts";
import type { NodeLook } from "./look.ts";
import { box, type NodeShape, SHAPES } from "./shapes.ts";

export interface NodeFigure {
  width: number;
  height: number;
  /** About its middle. */
  outline: PathStep[];
  pointed?: boolean;
  draw(middle: SketchPoint): void;
}

const WRAP = { usual: 135, tight: 72, narrow: 52 },
  FLAT_WRAP = 200,
  CELL_WRAP = { usual: 240, tight: 144, narrow: 100 };
/** What a box gives up of its padding: across, and down in a flat drawing. */
const TRIM = { usual: 0, narrow: 9 }, FLAT_TRIM = 5;
const PAD = 7, HEAD_PAD = 5, SECTION_PAD = 3.5, ROW_GAP = 1.5, COLUMN_GAP = 9, LEAST_WIDTH = 64;

/** Room for a crow's foot or a triangle. */
const PORT_WIDTH = 17;

export function penOf(look: NodeLook, color: Color, dashes?: number[], width = LINE_WIDTH): Pen {
  return pen(look.stroke ?? color, look.dashes ?? dashes, look.strokeWidth ?? width);
}

export function letteringOf(sketch: Sketch, { color, fill, bold, italic, size }: NodeLook): SketchLettering {
  return { color: color ?? sketch.inkOn(fill), bold, italic, size };
}

/** `sideways` is for a graph that runs across the page. `ports` is how many edges may meet one side. */
export function nodeFigure(sketch: Sketch, node: GraphNode, sideways: boolean, ports: number): NodeFigure {
  if (node.sections && !(SHAPES[node.shape] as NodeShape).bare) return compartments(sketch, node, sideways ? 0 : ports);
  const { colors } = sketch, { look } = node, shape: NodeShape = SHAPES[node.shape], isNote = node.shape === "note";
  const { flat, squeeze } = sketch.arrangement;
  const wrap = (flat && !squeeze ? FLAT_WRAP : sketch.squeezed(WRAP)) * (shape.pointed ? 0.65 : isNote ? 1.25 : 1);
  const lettering = { ...letteringOf(sketch, look), wrap, size: isNote ? SMALL_SIZE : look.size };
  const label = sketch.label(shape.bare ? "" : node.label, lettering);
  const [across, down] = shape.pointed ? [0, 0] : [sketch.squeezed(TRIM), flat ? FLAT_TRIM : 0];
  const size = shape.size(label.width - across, label.height - down);
  const [width, height] = shape.bare && sideways ? size.reverse() : size;
  const outline = (node.shape === "rect" && look.radius ? box(look.radius) : shape.outline)(width / 2, height / 2);
  const isDark = shape.solid || node.shape === "stop";
  const fill = look.fill ?? (shape.solid ? colors.line : isDark ? colors.paper : isNote ? colors.note : colors.tint);
  const stroke = penOf(look, isDark ? colors.line : isNote ? colors.noteRule : colors.accent);
  return {
    width,
    height,
    outline,
    pointed: shape.pointed,
    draw({ x, y }): void {
      if (node.shape !== "text") sketch.path(moved(outline, x, y), fill, stroke);
      const detail = shape.detail?.(width / 2, height / 2);
      if (detail) sketch.path(moved(detail, x, y), isDark ? colors.line : undefined, stroke);
      if (!shape.bare) sketch.write(label, { x, y: y + (shape.drop ?? 0) });
    },
  };
}

/** A class, an entity or a state with descriptions: a heading over sections of rows. */
function compartments(
  sketch: Sketch,
  { label, look, shape, stereotypes = [], sections }: GraphNode,
  ports: number,
): NodeFigure {
  const { colors } = sketch, lettering = letteringOf(sketch, look), small = { ...lettering, size: SMALL_SIZE };
  const heading = [
    ...stereotypes.map((text) => sketch.label(text, small)),
    sketch.label(label, { ...lettering, bold: true, wrap: CELL_WRAP.usual }),
  ];
  const wrap = sketch.squeezed(CELL_WRAP);
  const parts = (sections!.some((rows) => rows.length > 0) ? sections! : []).map((rows) =>
    rows.map((row) => {
      const cells = row.cells.map((text) => sketch.label(text, { ...small, italic: row.italic, wrap }));
      return { cells, height: tallest(cells) + ROW_GAP, underlined: row.underlined };
    })
  );
  const rows = parts.flat(), column = (index: number): Label[] => rows.map(({ cells }) => cells[index]);
  const columns = (rows[0]?.cells ?? []).map((_, index) => widest(column(index))).map((own) => own && own + COLUMN_GAP);
  const width = Math.max(
    LEAST_WIDTH,
    ports * PORT_WIDTH,
    Math.max(widest(heading), sum(columns) - COLUMN_GAP) + 2 * PAD,
  );
  const headHeight = sum(heading.map(({ height }) => height)) + 2 * HEAD_PAD;
  const height = headHeight + sum(rows.map(({ height }) => height)) + parts.length * 2 * SECTION_PAD;
  const radius = shape === "rounded" ? 7 : 1.5, outline = box(radius)(width / 2, height / 2);
  const stroke = penOf(look, colors.accent);
  return {
    width,
    height,
    outline,
    draw(middle): void {
      const left = middle.x - width / 2, steps = moved(outline, middle.x, middle.y);
      let y = middle.y - height / 2;
      sketch.path(steps, look.fill ?? colors.paper);
      const radii = Array.from({ length: 8 }, (_, index) => index < 4 || parts.length === 0 ? radius : 0);
      sketch.path(rectPath({ x: left, y, width, height: headHeight, radii }), look.fill ?? colors.tint);
      sketch.path(steps, undefined, stroke);
      for (const line of heading) {
        sketch.write(line, { x: middle.x, y: y + HEAD_PAD, down: 0 });
        y += line.height;
      }
      y += 2 * HEAD_PAD;
      for (const part of parts) {
        sketch.line([left, y, left + width, y], { ...stroke, width: stroke.width * 0.6 });
        y += SECTION_PAD;
        for (const { cells, height, underlined } of part) {
          cells.forEach((cell, index) =>
            sketch.write(cell, { x: left + PAD + sum(columns.slice(0, index)), y: y + ROW_GAP / 2, across: 0, down: 0 })
          );
          y += height;
          const [{ width, color }] = cells;
          if (underlined) sketch.line([left + PAD, y - 2, left + PAD + width, y - 2], pen(color, undefined, 0.5));
        }
        y += SECTION_PAD;
      }
    },
  };
}

export function moved(steps: PathStep[], x: number, y: number): PathStep[] {
  return transformedPath(steps, [1, 0, 0, 1, x, y]);
}
