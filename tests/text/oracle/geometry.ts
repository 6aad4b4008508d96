// The geometry of one block of lines, in CSS pixels from its corner, as we lay it out and as Chromium does.
// It is a list with an entry for the block, then for each element and each text that is not blank, in order.
// An entry lists rectangles as [left, top, right, bottom].
import { BoxBuilder } from "../../../src/boxes/builder.ts";
import { layout } from "../../../src/layout/box.ts";
import { fontOf } from "../../../src/style/font.ts";
import { readHtml } from "../../../src/markup/html/read.ts";
import { Notices } from "../../../src/markup/notices.ts";
import { DEFAULT_FONT } from "../../../src/model/theme.ts";
import { loadCascade } from "../../../src/style/cascade.ts";
import { PX } from "../../../src/style/length.ts";

const TOLERANCE = 0.3;
export const PAGE = { width: 1500, height: 1500 };

/** The box of the first `div` in a whole document. */
export async function boxOf(html, prefix = "<!doctype html><body>") {
  const notices = new Notices(), document = readHtml(prefix + html, notices);
  const cascade = await loadCascade(document, { font: DEFAULT_FONT, fontOf, files: {}, pageArea: () => PAGE }, notices);
  const root = new BoxBuilder({ document, cascade, notices, images: new Map(), source: { id: "" } }).build();
  await cascade.loadUsedFiles();
  const find = (box) => box.element?.tag === "div" ? box : box.children.map(find).find(Boolean);
  return find(root);
}

export function layOut(box) {
  return layout(box, { ...PAGE, pageHeight: PAGE.height });
}

/** Every fragment, with its place in points. */
export function* placed(fragment, x = 0, y = 0) {
  yield { fragment, x, y };
  for (const child of fragment.children) {
    yield* placed(child.fragment, x + child.x + child.fragment.shiftX, y + child.y + child.fragment.shiftY);
  }
}

export async function ourGeometry(html) {
  const block = await boxOf(html), rects = new Map();
  const list = (box) => {
    if (box.kind === "text" ? /\S/.test(box.text) : box.element && box.kind !== "break") rects.set(box, []);
    box.children.forEach(list);
  };
  list(block);
  for (const { fragment: { kind, box, width, height }, x, y } of placed(layOut(block))) {
    if (kind === "box" || kind === "text") {
      rects.get(box)?.push([x, y, x + width, y + height].map((value) => value / PX));
    }
  }
  return [...rects.values()].map(joined);
}

/** Runs in the browser. */
export function readGeometry(html) {
  document.body.innerHTML = html;
  const block = document.body.firstChild, { x, y } = block.getBoundingClientRect(), entries = [];
  const list = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    if (node.nodeType === 3 ? /\S/.test(node.data) : node.nodeName !== "BR") {
      const rects = [...(node.nodeType === 3 ? range : node).getClientRects()];
      entries.push(rects.map(({ left, top, right, bottom }) => [left - x, top - y, right - x, bottom - y]));
    }
    node.childNodes.forEach(list);
  };
  list(block);
  return entries;
}

/** One rectangle for each line, and none that is empty. */
export function joined(rects) {
  const lines = [];
  for (const rect of rects.filter(([left, , right]) => right - left > 0.05)) {
    const line = lines.find((other) => Math.abs(other[1] - rect[1]) < 0.05);
    if (line) [line[0], line[2]] = [Math.min(line[0], rect[0]), Math.max(line[2], rect[2])];
    else lines.push([...rect]);
  }
  return lines.map((line) => line.map((value) => Math.round(value * 10) / 10));
}

/** Says where two geometries first part, if they do. Spaces that hang past a line's end are not set, so may be missing. */
export function difference(ours, theirs, html) {
  const sides = html.includes("pre-wrap") ? [0, 1, 3] : [0, 1, 2, 3];
  const agree = (a, b) =>
    a?.length === b.length &&
    b.every((rect, i) => sides.every((side) => Math.abs(rect[side] - a[i][side]) <= TOLERANCE));
  const wrong = theirs.findIndex((rects, i) => i > 0 && !agree(ours[i], rects));
  const at = wrong < 0 && !agree(ours[0], theirs[0]) ? 0 : wrong;
  return at < 0 ? undefined : `entry ${at}: ${JSON.stringify(ours[at])}, not ${JSON.stringify(theirs[at])}`;
}
