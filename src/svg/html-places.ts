// Where the HTML of each `foreignObject` stands in its drawing. Layout sets it there.
import type { Clip, Frame, Rect } from "../model/frames.ts";
import { chain, type Matrix, multiply, scaling, translation } from "../model/matrix.ts";
import { transformedPath } from "../model/path.ts";
import { PX } from "../style/length.ts";
import { drawSvg } from "./draw.ts";
import type { SvgNode } from "./tree.ts";

/** In points. `matrix` leads from its corner to that of the drawing, from which the clips are measured. */
export interface HtmlPlace {
  index: number;
  width: number;
  height: number;
  matrix: Matrix;
  opacity: number;
  clips: Clip[];
}

export function withHtml(node: SvgNode, found: SvgNode[] = []): SvgNode[] {
  if (node.html) found.push(node);
  for (const child of node.children) withHtml(child, found);
  return found;
}

/** Draws a mark for each of `nodes`, and gathers what the groups around it do to it. */
export function placeHtml(root: SvgNode, nodes: SvgNode[], width: number, height: number): HtmlPlace[] {
  const indexes = new Map(nodes.map((node, index) => [node, index]));
  const marks = new Map<Frame, { index: number; area: Rect }>(), places: HtmlPlace[] = [];
  const markHtml = (node: SvgNode, area: Rect): Frame => {
    const mark: Frame = { kind: "group", frames: [] };
    if (indexes.has(node)) marks.set(mark, { index: indexes.get(node)!, area });
    return mark;
  };
  const visit = (frames: readonly Frame[], outer: Matrix, opacity: number, clips: Clip[]): void => {
    for (const frame of frames) {
      if (marks.has(frame)) {
        const { index, area } = marks.get(frame)!;
        const matrix = chain(scaling(1 / PX, 1 / PX), translation(area.x, area.y), outer);
        places.push({ index, width: area.width * PX, height: area.height * PX, matrix, opacity, clips });
      } else if (frame.kind === "group") {
        const { transform, clip } = frame, matrix = transform ? multiply(transform, outer) : outer;
        const inner = clip ? [...clips, { steps: transformedPath(clip.steps, matrix), evenOdd: clip.evenOdd }] : clips;
        visit(frame.frames, matrix, opacity * (frame.opacity ?? 1), inner);
      }
    }
  };
  // The drawing's own edge is left to layout, which warns of the text that it cuts off.
  const unclipped = { ...root, style: { ...root.style, overflowX: "visible" as const } };
  visit(drawSvg(unclipped, width / PX, height / PX, { markHtml }), scaling(PX, PX), 1, []);
  return places;
}
