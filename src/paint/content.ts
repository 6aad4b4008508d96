// What a box shows or does besides its text: pictures, drawings, links and anchors.
import type { Box } from "../boxes/box.ts";
import type { Fragment } from "../layout/fragment.ts";
import type { Bounds } from "../model/bounds.ts";
import type { Canvas } from "../model/canvas.ts";
import type { Rect, TextFrame } from "../model/frames.ts";
import type { Image } from "../model/image.ts";
import { rectPath } from "../model/path.ts";
import { resolve } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { Output } from "./output.ts";
import { edgeOf, type PaintArea, shapeOf, sticksOut } from "./shape.ts";

/** The characters of a link's text that describe it. */
const MAX_DESCRIPTION = 300;

export function paintMarks(output: Output, fragment: Fragment, x: number, y: number, shown: Bounds): void {
  const { box, width, height, whole } = fragment, { extras, role } = box;
  // A table's grid needs even its empty cells.
  if (role === "TD" || role === "TH") output.enter(box);
  if (!extras || !(extras.anchors || extras.link)) return;
  output.enter(box);
  if (!whole || whole.y >= 0) { for (const name of extras.anchors ?? []) output.add({ kind: "anchor", name, x, y }); }
  if (!extras.link || box.style.visibility !== "visible" || shown[0] >= shown[2]) return;
  const description = output.tagged ? spoken(box).replace(/\s+/g, " ").trim().slice(0, MAX_DESCRIPTION) : "";
  const area = box.kind === "inline" ? withAtoms(fragment, x, y) : { x, y, width, height };
  output.add({ kind: "link", ...area, target: extras.link, description });
}

/** An inline box is only as tall as its font, but a picture in it can be clicked all over. */
function withAtoms({ width, height, children }: Fragment, x: number, y: number): Rect {
  let top = y, bottom = y + height;
  for (const child of children) {
    if (child.fragment.kind !== "box") continue;
    const area = child.fragment.box.kind === "inline"
      ? withAtoms(child.fragment, 0, y + child.y)
      : { y: y + child.y, height: child.fragment.height };
    top = Math.min(top, area.y);
    bottom = Math.max(bottom, area.y + area.height);
  }
  return { x, y: top, width, height: bottom - top };
}

function spoken(box: Box): string {
  let text = box.extras?.alt ?? box.text;
  for (const child of box.children) if (text.length < MAX_DESCRIPTION) text += spoken(child);
  return text;
}

export function paintContent(
  output: Output,
  fragment: Fragment,
  x: number,
  y: number,
  pageArea: PaintArea,
  seen: Bounds,
): void {
  const { box, drawing, border, padding } = fragment, { replaced } = box;
  const image = fragment.kind === "box" ? replaced?.image : undefined;
  if (!drawing && !image) return;
  output.enter(box);
  if (drawing && !(replaced && (box.style.borderRadius || fragment.whole))) {
    const isCut = x < seen[0] || y < seen[1] || x + fragment.width > seen[2] || y + fragment.height > seen[3];
    return drawing.paint(
      isCut && fragment.drawnText ? onlySeen(output, seen) : output,
      x + border.left + padding.left,
      y + border.top + padding.top,
    );
  }
  const shape = shapeOf(fragment, x, y, pageArea);
  const area = edgeOf(shape, shape.whole, "content-box"), shown = edgeOf(shape, shape.outer, "content-box");
  if (!(area.width > 0 && area.height > 0)) return;
  if (image) {
    const place = objectRect(image, box.style, area);
    return output.add({
      kind: "image",
      ...place,
      image,
      clip: shown.radii || sticksOut(place, shown) ? rectPath(shown) : undefined,
    });
  }
  const inner = new Output(output.options, output.silent);
  drawing!.paint(inner, area.x, area.y);
  output.add({ kind: "group", frames: inner.finish(), clip: { steps: rectPath(shown) } });
}

function objectRect(image: Image, { objectFit: fit, objectPosition: position }: Style, area: Rect): Rect {
  if (fit === "fill") return { x: area.x, y: area.y, width: area.width, height: area.height };
  const scales = [area.width / image.width, area.height / image.height];
  const scale = fit === "none"
    ? 1
    : fit === "cover"
    ? Math.max(...scales)
    : Math.min(...scales, fit === "contain" ? Infinity : 1);
  const width = image.width * scale, height = image.height * scale;
  const x = area.x + resolve(position[0], area.width - width), y = area.y + resolve(position[1], area.height - height);
  return { x, y, width, height };
}

/** Text that is clipped away is left out, so that it cannot be copied either. */
function onlySeen(output: Output, [left, top, right, bottom]: Bounds): Canvas {
  const isSeen = ({ x, y, run: { width, size } }: TextFrame): boolean =>
    left < right && top < bottom && x <= right && x + width >= left && y - size < bottom && y + size / 4 > top;
  return {
    tagged: output.tagged,
    add: (frame) => frame.kind !== "text" || isSeen(frame) ? output.add(frame) : undefined,
    begin: (tag) => output.begin(tag),
    end: () => output.end(),
    pageOf: (anchor) => output.pageOf(anchor),
  };
}
