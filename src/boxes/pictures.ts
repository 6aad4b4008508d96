// Elements that show something other than their children.
import { type Element } from "../markup/html/elements.ts";
import { type Notices, shortened } from "../markup/notices.ts";
import type { Image } from "../model/image.ts";
import { polygonPath } from "../model/path.ts";
import { PALETTE } from "../model/theme.ts";
import { deriveStyle, INITIAL } from "../style/derive.ts";
import { PX } from "../style/length.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import type { Filter } from "../style/values.ts";
import type { InlineSvg } from "../svg/inline.ts";
import { Box, type BuildBox, textBox } from "./box.ts";
import { isCollapsible } from "./containers.ts";
import type { Replaced } from "../model/replaced.ts";
import { roundedRect, shapes } from "./signs.ts";
import { pictureOf } from "./tool-content.ts";

/** Of the sign that a browser shows for a picture that it could not read. */
const SIGN_SIDE = 16 * PX;

export function replacedBox(replaced: Replaced, style: Style, element: Element): Box {
  // Inside a table's row, a picture is a cell's content and never the cell.
  const { display } = style, own = display.startsWith("table-") || display.startsWith("ruby") ? "inline" : display;
  const box = new Box("replaced", own === display ? style : restyled(style, { display: own }), element);
  box.replaced = replaced;
  return box;
}

/** An `img`; or, where it could not be read, its alternative text and a warning. */
export function imageBox(element: Element, style: Style, image: Image | string, notices: Notices): Box {
  const { src = "", alt = element.attributes["aria-label"] ?? element.attributes.title } = element.attributes;
  for (const filter of style.filter ?? []) {
    if (!actsOnPictures(filter)) notices.ignore(`filter: ${filter.kind}() on a picture`, element);
  }
  if (typeof image !== "string") {
    const picture = pictureOf(image), view = style.browser ? image.view : undefined;
    if (view?.unsized) picture.width = picture.height = undefined;
    const own = view?.keepsShape && style.objectFit === "fill" ? restyled(style, { objectFit: "contain" }) : style;
    return asFigure(replacedBox(picture, own, element), alt);
  }
  notices.warn(
    { code: "missing_image", message: `The image ${JSON.stringify(shortened(src))} is left out. ${image}` },
    element,
  );

  const sized = !alt && style.width !== "auto" && (style.height !== "auto" || style.aspectRatio !== undefined);
  const children = alt ? [textBox(alt, style)] : [];
  if (!style.browser) {
    const inline = style.display === "inline", plain = deriveStyle(style, { display: inline ? "inline" : "block" });
    return new Box(inline ? "inline" : "lines", plain, element).adopt(children);
  }
  if (alt !== "") children.unshift(missingSign(style));
  // As in a browser, one in a line keeps its room only if it has a whole size and no text to show.
  const inline = style.display.startsWith("inline"), loosened = style.display === "inline" && !sized;
  const own = restyled(style, {
    display: inline ? "inline-block" : "flow-root",
    overflowX: "clip",
    overflowY: "clip",
    ...loosened && { width: "auto", height: "auto", aspectRatio: undefined },
  });
  return new Box(alt ? "lines" : "block", own, element).adopt(children).with({ clipsOnPurpose: true });
}

/** `build` makes the box of a `foreignObject`. */
export function svgBox(svg: InlineSvg, style: Style, element: Element, build: BuildBox): Box {
  const box = asFigure(replacedBox(svg, style, element), svg.alt);
  if (svg.html.length === 0) return box;
  // The drawing places, fades and clips it.
  const { inset, float, transform, opacity, clipPath } = INITIAL;
  const own = { display: "flow-root", position: "relative", inset, float, transform, opacity, clipPath } as const;
  const children = svg.html.map(({ element, style }) => build(element, restyled(style, own)));
  return box.adopt(children).with({ placeHtml: svg.placeHtml });
}

export function asFigure(box: Box, alt: string | undefined): Box {
  box.role = "Figure";
  return box.with({ alt });
}

/** Under our own defaults, a picture that is alone in its paragraph needs no line, and may shrink under a heading. */
export function withoutLineAround(paragraph: Box): void {
  const shown = paragraph.children.filter((child) => !isCollapsible(child)), [picture] = shown;
  if (shown.length !== 1 || picture.kind !== "replaced" || picture.style.display !== "inline") return;
  const { textAlign } = paragraph.style, { margin } = picture.style;
  const left = textAlign === "center" || textAlign === "right" || textAlign === "end" ? "auto" : margin.left;
  picture.style = restyled(picture.style, {
    display: "block",
    margin: { ...margin, left, right: textAlign === "center" ? "auto" : margin.right },
  });
  paragraph.kind = "block";
  paragraph.adopt(shown);
}

/** A picture is filtered by blending, and no blend mode adds saturation or turns a hue. */
function actsOnPictures(filter: Filter): boolean {
  return filter.kind === "saturate" ? filter.amount <= 1 : filter.kind !== "hue-rotate" || filter.amount % 360 === 0;
}

function missingSign(style: Style): Box {
  const float = style.direction === "rtl" ? "right" : "left";
  const box = new Box("replaced", deriveStyle(style, { display: "block", float })), inner = SIGN_SIDE - 3 * PX;
  const frame = {
    steps: roundedRect({ x: PX, y: 2 * PX, width: inner, height: inner }, PX),
    stroke: { width: PX, color: PALETTE.strongRule },
  };
  const hills = {
    steps: polygonPath([1, 15, 6, 8, 9, 12, 11, 10, 14, 15].map((at) => at * PX)),
    fill: PALETTE.strongRule,
  };
  box.replaced = { width: SIGN_SIDE, height: SIGN_SIDE, draw: () => shapes([frame, hills]) };
  return box;
}
