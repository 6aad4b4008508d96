import type { Replaced } from "../model/replaced.ts";
import { childElements, type Element, textOf } from "../markup/html/elements.ts";
import type { Notices } from "../markup/notices.ts";
import { rectOf } from "../model/bounds.ts";
import type { Frame, Rect } from "../model/frames.ts";
import type { Cascade } from "../style/cascade.ts";
import { PX } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { lengthOf, viewBoxOf } from "./attributes.ts";
import { clippedInBox, drawSvg } from "./draw.ts";
import { hasText, lostText } from "./lost-text.ts";
import { type HtmlPlace, placeHtml, withHtml } from "./html-places.ts";
import { type SvgNode, type SvgSources, treeBuilderOf } from "./tree.ts";

/** In pixels, or in the units of its view box. */
const ICON_SIDE = 64;
const MAX_ALT_LENGTH = 2000;

export interface InlineSvg extends Replaced {
  alt: string | undefined;
  /** Each `foreignObject` that holds HTML. */
  html: { element: Element; style: Style }[];
  /** Where they stand in a content box of this size, by their indexes. */
  placeHtml(width: number, height: number): HtmlPlace[];
}

/** An `svg` element of a page. Its text is shaped no sooner than layout, when the page's fonts have been read. */
export function inlineSvg(
  element: Element,
  style: Style,
  cascade: Cascade,
  sources: SvgSources,
  notices: Notices,
): InlineSvg {
  const root = treeBuilderOf(cascade, sources, notices).root(element, style),
    viewBox = viewBoxOf(element.attributes.viewBox);
  const [width, height] = ["width", "height"].map((side) => {
    const pixels = lengthOf(element.attributes[side], NaN, style.fontSize / PX);
    return pixels === undefined || pixels < 0 ? undefined : pixels * PX;
  });
  const lettered = hasText(root), html = withHtml(root);
  return {
    html: html.map((node) => ({ element: node.html!, style: node.style })),
    placeHtml: (across, down) => placeHtml(root, html, across, down),
    alt: altOf(element, root, width ?? height),
    width,
    height,
    ratio: width && height ? width / height : viewBox && rectOf(viewBox).width / rectOf(viewBox).height,
    draw: (across, down) => ({
      warnings: lettered ? lostText(root, across / PX, down / PX) : undefined,
      paint(canvas, x, y): void {
        const frames: Frame[] = drawSvg(root, across / PX, down / PX);
        if (frames.length > 0) canvas.add({ kind: "group", transform: [PX, 0, 0, PX, x, y], frames });
      },
    }),
  };
}

/** For `clip-path: url(#id)` on an HTML element: what clips its frames, given its border box. */
export function svgClip(
  element: Element,
  id: string,
  cascade: Cascade,
  sources: SvgSources,
  notices: Notices,
): ((frames: Frame[], box: Rect) => Frame[]) | undefined {
  const node = treeBuilderOf(cascade, sources, notices).clipFor(element, id);
  return node && ((frames, box) => clippedInBox(frames, node, box));
}

/** With no name it is described by its own words. With no words either, an icon or an empty drawing is a decoration. */
function altOf(element: Element, root: SvgNode, side: number | undefined): string | undefined {
  const { attributes } = element, { width } = root.style;
  if (attributes["aria-hidden"] === "true" || attributes.role === "presentation" || attributes.role === "none") {
    return "";
  }
  const described = childElements(element).filter(({ tag }) => tag === "title" || tag === "desc").map(textOf).join(
    ". ",
  );
  const wordsOf = ({ tag, text, html, children }: SvgNode): string =>
    html ? `${textOf(html)} ` : text ?? children.map(wordsOf).join("") + (tag === "text" ? " " : "");
  const words = (attributes["aria-label"] || attributes.alt || described || wordsOf(root)).replace(/\s+/g, " ").trim();
  if (words) return words.slice(0, MAX_ALT_LENGTH).toWellFormed();
  const points = typeof width === "number" ? width : side,
    size = points === undefined ? viewBoxOf(attributes.viewBox)?.[2] : points / PX;
  return attributes.alt === "" || root.children.length === 0 || (size ?? Infinity) <= ICON_SIDE ? "" : undefined;
}
