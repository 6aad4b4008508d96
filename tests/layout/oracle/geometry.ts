// Where our engine puts the elements of a page, on one endless sheet and in CSS pixels, as a browser would report them.
import { BoxBuilder } from "../../../src/boxes/builder.ts";
import { layout } from "../../../src/layout/box.ts";
import { layoutAbsolute } from "../../../src/layout/positioned.ts";
import { marginsAbove, sumOf } from "../../../src/layout/block/margins.ts";
import { isElement } from "../../../src/markup/html/elements.ts";
import { loadImages } from "../../../src/markup/html/images.ts";
import { fontOf } from "../../../src/style/font.ts";
import { readHtml } from "../../../src/markup/html/read.ts";
import { Notices } from "../../../src/markup/notices.ts";
import { DEFAULT_FONT } from "../../../src/model/theme.ts";
import { storedFiles } from "../../../src/boxes/stored-files.ts";
import { loadCascade } from "../../../src/style/cascade.ts";
import { PX } from "../../../src/style/length.ts";
import * as svg from "../../../src/svg/inline.ts";

export const VIEWPORT = 2000;
const SIDE = VIEWPORT * PX;
/** Stands for every image. */
const PICTURE = { width: 80 * PX, height: 50 * PX };

export async function boxesOf(html) {
  const notices = new Notices(), document = readHtml(html, notices), files = storedFiles(new Map());
  const pageArea = () => ({ width: SIDE, height: SIDE });
  const cascade = await loadCascade(document, { font: DEFAULT_FONT, fontOf, files, pageArea }, notices);
  const images = await loadImages(document.pictures, () => Promise.resolve(PICTURE));
  const source = { kind: "html", text: html, font: DEFAULT_FONT };
  return { document, root: new BoxBuilder({ document, cascade, notices, images, svg, source }).build() };
}

/** `[x, y, width, height]` for each chosen element, in document order. One with no box has zeros. */
export async function geometryOf(html, isChosen = ({ attributes }) => attributes.title !== undefined) {
  const { document, root } = await boxesOf(html), rects = new Map();
  const visit = ({ fragment, x: left, y: top }) => {
    const x = left + fragment.shiftX, y = top + fragment.shiftY, { box, kind, width, height } = fragment;
    if (kind === "box" && !rects.has(box.element)) rects.set(box.element, [x, y, width, height].map((n) => n / PX));
    for (const child of fragment.children) visit({ fragment: child.fragment, x: x + child.x, y: y + child.y });
  };
  const place = (child) => {
    visit(child);
    for (const item of child.fragment.outOfFlow ?? []) {
      const moved = { ...item, x: item.x + child.x, y: item.y + child.y };
      place(layoutAbsolute(moved, { x: 0, y: 0, width: SIDE, height: SIDE }, false, SIDE));
    }
  };
  const fragment = layout(root, { width: SIDE, height: SIDE, pageHeight: Infinity });
  place({ fragment, x: 0, y: sumOf(marginsAbove(root, SIDE)) });
  const chosen = (
    element,
  ) => [...isChosen(element) ? [element] : [], ...element.children.filter(isElement).flatMap(chosen)];
  return chosen(document.html).map((element) => rects.get(element) ?? [0, 0, 0, 0]);
}

/** The index of the first box that is further than `tolerance` from where it should be, or -1. */
export function firstDifference(actual, expected, tolerance = 0.5) {
  if (actual.length !== expected.length) return 0;
  return expected.findIndex((box, i) => box.some((value, side) => !(Math.abs(value - actual[i][side]) <= tolerance)));
}
