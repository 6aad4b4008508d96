// All that one page shows, in painting order.
import { Box, declared } from "../boxes/box.ts";
import { setText } from "../boxes/content.ts";
import type { Rect } from "../model/frames.ts";
import { TRANSPARENT } from "../model/style.ts";
import type { PageLayer } from "./page.ts";
import { type Child, Fragment } from "../layout/fragment.ts";
import { borderOf } from "../layout/sizes.ts";
import type { PageBands } from "../layout/pages/bands.ts";
import { placeNotes } from "../layout/pages/footnotes.ts";
import { marginBoxes } from "../layout/pages/margin-boxes.ts";
import type { FlowPage, PageBox } from "../layout/pages/page-box.ts";
import { isFixed, type OnPage, type PageIndex, referencesOf } from "../layout/pages/page-facts.ts";
import { layoutFixed } from "../layout/pages/root.ts";
import { DARK_CANVAS } from "../style/color.ts";
import { deriveStyle } from "../style/derive.ts";
import { restyled } from "../style/restyle.ts";

export function layersOf({ box, notes }: FlowPage, index: number, pages: PageIndex, bands: PageBands): PageLayer[] {
  const facts = pages.factsOf(index), header = bands.on("header", box, facts), footer = bands.on("footer", box, facts);
  const [above, below] = box.style?.marginBoxes.size ? marginBoxes(bands.beside(box), facts) : [[], []];
  if (header) above.push(header);
  if (footer) below.push(footer);

  const layers = box.style ? pageDecoration(box) : [], onPage = pages.on(index);
  onPage.forEach((item, i) => {
    const next = onPage.slice(i + 1).find(({ placed }) => !placed.pinned);
    layers.unshift(...darkPaperOf(item, next, box));
    layers.push(...canvasOf(item, next));
  });
  if (above.length > 0) layers.push({ children: above, pagination: "Header" });
  for (const item of onPage) layers.push(contentOf(item, index, pages));
  if (notes.length > 0) layers.push({ children: placeNotes(notes, box.area) });
  if (below.length > 0) layers.push({ children: below, pagination: "Footer" });
  return layers;
}

/** The background of `@page` reaches the paper's edge, and its border runs inside the margins. */
function pageDecoration({ size, margins, style: page }: PageBox): PageLayer[] {
  const { style } = page!, paper = { x: 0, y: 0, ...size }, { top, right, bottom, left } = margins;
  const inner = { x: left, y: top, width: size.width - left - right, height: size.height - top - bottom };
  const frame = new Fragment(
    "box",
    new Box("block", restyled(style, { backgroundColor: TRANSPARENT, backgroundLayers: undefined })),
    inner.width,
    inner.height,
  );
  frame.border = borderOf(style);
  return [{ background: style, area: paper, positioning: paper }, {
    children: [{ fragment: frame, x: left, y: top }],
    pagination: "Page",
  }];
}

/** With `color-scheme: dark`, a whole document's share of the paper is dark to its edges. */
function darkPaperOf(item: OnPage, next: OnPage | undefined, { size }: PageBox): PageLayer[] {
  const { style, children: [html] } = item.step.assembly.root;
  if (!style.browser || declared(html, "color-scheme") !== true) return [];
  const [top, bottom] = shareOf(item, next, { x: 0, y: 0, ...size });
  const area = { x: 0, y: top, width: size.width, height: bottom - top };
  return [{ background: deriveStyle(style, { backgroundColor: DARK_CANVAS }), area, positioning: area }];
}

/** The top and the bottom of what other calls leave to it of an area. */
function shareOf({ step: { before }, placed }: OnPage, next: OnPage | undefined, area: Rect): [number, number] {
  const { y, scale, fragment, page } = placed;
  return [
    before.index === page && before.fill !== "empty" ? y : area.y,
    next ? y + fragment.height * scale : area.y + area.height,
  ];
}

/** A whole document's background covers its share of the page's area. */
function canvasOf({ step, placed }: OnPage, next: OnPage | undefined): PageLayer[] {
  const { canvas } = step.assembly;
  if (!canvas) return [];
  const { area, y } = placed, earlier = step.placed.slice(0, step.placed.indexOf(placed));
  const [top, bottom] = shareOf({ step, placed }, next, area);
  const heightOf = (all: typeof earlier): number =>
    all.reduce((sum, each) => sum + each.fragment.height * each.scale, 0);
  const positioning = canvas.backgroundLayers
    ? { ...area, y: y - heightOf(earlier), height: heightOf(step.placed) }
    : area;
  return [{ background: canvas, area: { ...area, y: top, height: bottom - top }, positioning }];
}

function contentOf(item: OnPage, index: number, pages: PageIndex): PageLayer {
  const { fragment, x, y, scale, area, fixed } = item.placed, children: Child[] = [{ fragment, x: 0, y: 0 }];
  const all = fixed.length > 0 ? children.concat(fixedOn(item, index, pages)) : children;
  return { children: all, origin: { x, y }, scale, clip: fragment.box.style.browser ? area : undefined };
}

/** Fixed boxes are laid out for each page, since their text may hold its number. */
function fixedOn({ step, placed }: OnPage, index: number, pages: PageIndex): Child[] {
  const facts = pages.factsOf(index), { root } = step.assembly;
  for (const { box, textOn } of referencesOf(step)) if (isFixed(box)) setText(box, textOn(facts));
  const children = layoutFixed(placed, root);
  if (placed === step.placed[0]) return children;
  const group = new Fragment("group", root, 0, 0).adopt(children);
  group.repeated = true;
  return [{ fragment: group, x: 0, y: 0 }];
}
