// The size of a picture or another replaced box: CSS 2, sections 10.3.2, 10.4 and 10.6.2.
import { Box } from "../boxes/box.ts";
import type { PageSize } from "../model/page.ts";
import { deriveStyle } from "../style/derive.ts";
import { PX } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { layout } from "./box.ts";
import { Fragment } from "./fragment.ts";
import { settleReach } from "./overflow.ts";
import {
  type Basis,
  borderBoxHeight,
  borderBoxWidth,
  borderOf,
  clamp,
  edgesOf,
  heightForWidth,
  heightLimits,
  paddingOf,
  ratioOf,
  stretchedWidth,
  transferredLimits,
  widthForHeight,
  widthLimits,
} from "./sizes.ts";
import type { Space, Widths } from "./space.ts";

const DEFAULT_WIDTH = 300 * PX, DEFAULT_HEIGHT = 150 * PX;
const UNLIMITED = { min: 0, max: Infinity };
/** The room in which a chart or a barcode is asked for the size that it prefers. */
const AMPLE = 14_400;

export function layoutReplaced(box: Box, space: Space): Fragment {
  const replaced = box.replaced!;
  if (replaced.fit) {
    const drawing = replaced.fit(space.fixedWidth ?? stretchedWidth(box, space), space.pageHeight);
    const fragment = new Fragment("box", box, drawing.width, drawing.height).warn(drawing.warnings);
    fragment.drawing = drawing;
    fragment.baseline = fragment.lastBaseline = drawing.baseline;
    return fragment;
  }
  const { width, height } = box.style.browser ? replacedSize(box, space) : keepingShape(box, space);
  const fragment = new Fragment("box", box, width, height).warn(replaced.warnings ?? replaced.image?.warnings);
  const { top, right, bottom, left } = edgesOf(box.style, space.width);
  fragment.border = borderOf(box.style);
  fragment.padding = paddingOf(box.style, space.width);
  const drawing = fragment.drawing = replaced.draw?.(width - left - right, height - top - bottom);
  if (box.extras?.placeHtml) {
    const html = foreignObjects(box, width - left - right, height - top - bottom, space);
    fragment.adopt([{ fragment: html, x: left, y: top }]);
  } else if (box.extras?.hasLooks) {
    fragment.adopt(box.children.map((look) => ({ fragment: layoutAt(look, width, height, space), x: 0, y: 0 })));
  }
  return fragment.warn(drawing?.warnings);
}

function layoutAt(box: Box, width: number, height: number, { pageHeight }: Space): Fragment {
  return layout(box, { width, height, fixedWidth: width, fixedHeight: height, pageHeight });
}

/** The HTML is laid out in the drawing's own units, and then transformed, faded and clipped as its shapes are. */
function foreignObjects(svg: Box, width: number, height: number, space: Space): Fragment {
  const around = (inner: Fragment[], size: PageSize, own: Partial<Style>): Fragment => {
    const box = new Box("block", deriveStyle(svg.style, { display: "block", ...own }));
    box.parent = svg;
    const fragment = new Fragment("box", box, size.width, size.height);
    settleReach(fragment.adopt(inner.map((fragment) => ({ fragment, x: 0, y: 0 }))));
    return fragment;
  };
  const placed = svg.extras!.placeHtml!(width, height).map(({ index, matrix, opacity, clips, ...size }) => {
    const html = layoutAt(svg.children[index], size.width, size.height, space);
    return clips.reduce(
      (inner, clip) => around([inner], { width, height }, { clipPath: { kind: "drawn", clip } }),
      around([html], size, { transform: [{ kind: "matrix", matrix }], transformOrigin: [0, 0], opacity }),
    );
  });
  const { overflowX, overflowY } = svg.style;
  return around(placed, { width, height }, { overflowX, overflowY });
}

/** Under our own defaults a picture is never stretched, and shrinks to fit the page. */
function keepingShape(box: Box, space: Space): PageSize {
  const size = replacedSize(box, space), { style } = box;
  if (!ratioOf(box)) return size;
  // A line needs room for its letters' tails too.
  const tallest = Math.max(1, space.pageHeight - (style.display.startsWith("inline") ? style.fontSize : 0));
  if (style.objectFit !== "fill" || !box.replaced!.image) {
    const scale = Math.min(1, tallest / size.height);
    return { width: space.fixedWidth ?? size.width * scale, height: space.fixedHeight ?? size.height * scale };
  }
  const height = Math.min(size.height, tallest, heightForWidth(box, size.width, space));
  return { width: Math.min(size.width, widthForHeight(box, height, space)), height };
}

function replacedSize(box: Box, space: Basis & Pick<Space, "fixedWidth" | "fixedHeight" | "measure">): PageSize {
  const { style } = box, natural = box.replaced!, hasRatio = ratioOf(box) !== undefined;
  const { top, right, bottom, left } = edgesOf(style, space.width ?? 0);
  const widths = widthLimits(box, space), heights = space.measure ? UNLIMITED : heightLimits(box, space);
  const askedWidth = typeof style.width === "string" && style.width !== "stretch"
    ? undefined
    : borderBoxWidth(box, style.width, space);
  const askedHeight = space.measure ? undefined : borderBoxHeight(box, style.height, space);
  let width = space.fixedWidth ?? (askedWidth === undefined ? undefined : clamp(askedWidth, widths));
  const height = space.fixedHeight ?? (askedHeight === undefined ? undefined : clamp(askedHeight, heights));

  if (!hasRatio) width ??= clamp((natural.width ?? DEFAULT_WIDTH) + left + right, widths);
  else if (height !== undefined) width ??= clamp(widthForHeight(box, height, space), widths);
  else if (width === undefined) {
    // With a ratio and no size at all, as an SVG often has, it fills the room.
    const unsized = space.width === undefined ? DEFAULT_WIDTH + left + right : stretchedWidth(box, space as Space);
    const own = natural.width !== undefined
      ? natural.width + left + right
      : natural.height !== undefined
      ? widthForHeight(box, natural.height + top + bottom, space)
      : unsized;
    width = clamp(space.measure ? own : clamp(own, transferredLimits(box, space)), widths);
  }
  const ownHeight = hasRatio ? heightForWidth(box, width!, space) : (natural.height ?? DEFAULT_HEIGHT) + top + bottom;
  return { width: width!, height: height ?? clamp(ownHeight, heights) };
}

/** Of the content box. */
export function naturalWidth(box: Box): number {
  const { width, height, fit } = box.replaced!, ratio = ratioOf(box), basis = { width: undefined, height: undefined };
  if (fit) return box.replaced!.widths?.().max ?? fit(AMPLE, AMPLE).width;
  const given = ratio && borderBoxHeight(box, box.style.height, basis), { left, right } = edgesOf(box.style, 0);
  if (given) return widthForHeight(box, clamp(given, heightLimits(box, basis)), basis) - left - right;
  return width ?? (ratio ? (height ?? 0) * ratio : DEFAULT_WIDTH);
}

/** Of the border box. One that is sized by a percentage may shrink to nothing. */
export function replacedContribution(box: Box, percentHeight: number | undefined): Widths {
  const { style } = box, natural = box.replaced!, basis = { width: undefined, height: percentHeight };
  if (natural.fit) return natural.widths?.() ?? { min: 0, max: naturalWidth(box) };
  const least = widthLimits(box, basis).min;
  const unsized = ratioOf(box) && natural.width === undefined && natural.height === undefined &&
    style.width === "auto" && borderBoxHeight(box, style.height, basis) === undefined;
  const max = unsized ? least : replacedSize(box, basis).width;
  return { min: typeof style.width === "object" || typeof style.maxWidth === "object" ? least : max, max };
}
