// What CSS settles after the cascade, where one property depends on others or on the parent.
import { type Element, names } from "../markup/html/elements.ts";
import { alphaOf } from "../model/style.ts";
import { CELL_PADDING, DEFAULT_LINE_SPACING, PALETTE } from "../model/theme.ts";
import { brightness, composite, WHITE } from "./color.ts";
import { NO_CONTENT } from "./properties/content.ts";
import type { Draft } from "./properties/property.ts";
import { ownDecorations } from "./properties/text.ts";
import type { Display, Style } from "./style.ts";
import { isForeshortened, isTurnedOver, ontoPlaneOf, perspective } from "./transform.ts";

const STAYS_WHEN_BLOCKIFIED = names("none contents block flow-root list-item flex grid table");
const BLOCK_FORMS: Partial<Record<Display, Display>> = {
  "inline-flex": "flex",
  "inline-grid": "grid",
  "inline-table": "table",
};
const KEPT_WITHIN_PAGE = names("block flow-root flex grid inline-block");
/** What our sheet gives running text. A table's lines are closer, unless an author spaced them. */
const PROSE_LINE_SPACING = 1.4;
/** Text and backdrop closer in brightness than this are hard to tell apart. */
const MIN_CONTRAST = 0.3;

export function adjust(draft: Draft, element: Element | undefined, pseudo: string): void {
  const { style, parent } = draft, cascaded = style.cascaded!;
  const isAbsolute = style.position === "absolute" || style.position === "fixed";
  const isItem = parent.cascaded?.holdsItems === true && pseudo !== "marker" && !pseudo.startsWith("first-");
  if (isAbsolute || isItem) style.float = "none";
  if (isAbsolute || isItem || style.float !== "none" || !parent.cascaded) {
    style.wasInline = !isItem && style.display.startsWith("inline");
    if (!STAYS_WHEN_BLOCKIFIED.has(style.display)) style.display = BLOCK_FORMS[style.display] ?? "block";
  }
  const isTurned = style.writingMode !== parent.writingMode && !element?.foreign;
  if (style.display === "inline" && isTurned) style.display = "inline-block";
  // Upright lines with no height to fill wrap at that of the page.
  if (style.browser && style.writingMode !== "horizontal-tb" && style.height === "auto" && style.maxHeight === "auto") {
    style.maxHeight = 100 * draft.unit("vh")!;
  }
  const { display } = style;
  cascaded.holdsItems = display === "contents" ? isItem : display.endsWith("flex") || display.endsWith("grid");

  if (element?.tag === "select" && style.browser && style.appearance === "auto") style.lineHeight = "normal";
  if (!element && style.content?.some((item) => item.kind === "counter" && !/^pages?$/.test(item.name))) {
    draft.ignore("a counter other than page and pages in a margin box (use string-set)");
  }
  if (style.svg.mask && !element?.foreign) draft.ignore("mask: url(#id) outside SVG");
  if (style.svg.filter && !element?.foreign) draft.ignore("filter: url() outside SVG");
  if (pseudo && style.content?.some((item) => item.kind === "image" && item.image.kind !== "picture")) {
    draft.ignore("a gradient as content (make it a background)");
  }
  if (draft.has("list-style-image") && style.listStyleImage && style.listStyleImage.kind !== "picture") {
    draft.ignore("a gradient as list-style-image");
  }
  if (element && !pseudo && style.content?.some(({ kind }) => kind === "image")) {
    draft.ignore("content: url() on an element (use img)");
  }
  if (style.transform || parent.transform) placeInSpace(draft);
  if (style.writingMode !== "horizontal-tb" && (/grid$|table$/.test(display) || style.columnCount !== "auto")) {
    draft.ignore("vertical writing for the tracks of a grid, a table or columns");
  }
  if (pseudo === "first-line" && hasBackground(style)) draft.ignore("a background on ::first-line");
  if (cascaded.zoom !== 1 && element?.tag === "img" && style.width === "auto" && style.height === "auto") {
    draft.ignore("zoom on an image's own size (give it a width)");
  }
  if (style.content === NO_CONTENT && pseudo !== "marker") style.content = undefined;
  if (style.alignBlocks && element?.tag === "table") Object.assign(style, { textAlign: "start", alignBlocks: false });

  if (!style.browser && element && !pseudo) forgive(draft, element, isAbsolute || isItem);
  if (hasBackground(style) && style.backgroundColorClip !== "text") settleBackdrop(style);
  else if (!style.browser && style.color !== parent.color) keepReadable(style);

  if (isAbsolute || style.float !== "none" || display.startsWith("inline-")) style.textDecorations = undefined;
  const decorations = ownDecorations(draft);
  if (decorations) style.textDecorations = [...style.textDecorations ?? [], ...decorations];
}

/** A box takes its parent's perspective, and with `preserve-3d` its parent's turn. */
function placeInSpace(draft: Draft): void {
  const { style, parent } = draft, distance = parent.cascaded?.values.get("perspective") as number | undefined;
  if (style.transform && distance) style.transform = [perspective(distance), ...style.transform];
  const step = (style.transform || preserves3d(style)) && preserves3d(parent) && ontoPlaneOf(parent);
  if (step) style.transform = [step, ...style.transform ?? []];
  if (isForeshortened(style)) draft.ignore("the vanishing point of perspective (edges stay parallel)");
  if (draft.get("backface-visibility") !== "hidden") return;
  let showsBack = isTurnedOver(style);
  for (let outer = parent; preserves3d(outer); outer = outer.cascaded!.parent) {
    showsBack = showsBack !== isTurnedOver(outer);
  }
  if (showsBack) style.opacity = 0;
}

/** What must be painted as a group is flat, whatever it asks for. */
function preserves3d({ cascaded, overflowX, opacity, filter, clipPath }: Style): boolean {
  return cascaded?.values.get("transform-style") === "preserve-3d" && overflowX === "visible" && opacity === 1 &&
    !filter && !clipPath;
}

/** What our own defaults do, and a sheet cannot say. */
function forgive(draft: Draft, { tag }: Element, isPlacedByOthers: boolean): void {
  const { style } = draft, { width, padding, lineHeight } = style;
  if (typeof width === "object" && !draft.has("box-sizing")) style.boxSizing = "border-box";
  if (
    typeof width === "number" && !isPlacedByOthers && !draft.has("max-width") && KEPT_WITHIN_PAGE.has(style.display)
  ) {
    style.maxWidth = "stretch";
  }
  if (
    tag === "table" && !draft.has("line-height") && (lineHeight as { factor?: number }).factor === PROSE_LINE_SPACING
  ) {
    style.lineHeight = { factor: DEFAULT_LINE_SPACING };
  }
  // A reset such as `* { padding: 0 }` is not meant to crowd text against our own rules.
  const table = style.display === "table-cell" ? draft.parent.cascaded?.parent.cascaded?.parent : undefined;
  if (table?.dataTable && Object.values(padding).every((side) => side === 0)) {
    const [y, x] = CELL_PADDING.map((ems) => ems * style.fontSize);
    style.padding = { top: y, right: x, bottom: y, left: x };
  }
}

function hasBackground({ backgroundColor, backgroundLayers }: Style): boolean {
  return alphaOf(backgroundColor) > 0 || backgroundLayers !== undefined;
}

function settleBackdrop(style: Style): void {
  const cascaded = style.cascaded!, image = style.backgroundLayers?.at(-1)?.image;
  cascaded.backdrop = composite(style.backgroundColor, cascaded.backdrop);
  if (image && image.kind !== "picture") cascaded.backdrop = composite(image.stops[0].color!, cascaded.backdrop);
  if (!style.browser && !image) keepReadable(style);
}

/** Our own colours give way to an author's background. */
function keepReadable(style: Style): void {
  const { backdrop, colorGiven } = style.cascaded!, behind = brightness(backdrop);
  if (colorGiven || backdrop === WHITE && style.cascaded!.parent.cascaded?.backdrop === WHITE) return;
  if (Math.abs(brightness(style.color) - behind) < MIN_CONTRAST) style.color = behind < 0.5 ? WHITE : PALETTE.ink;
}
