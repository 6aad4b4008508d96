import type { Picture } from "../../model/blocks.ts";
import type { Image } from "../../model/image.ts";
import { type Length, resolveLength } from "../../model/style.ts";
import { isInline, type Style } from "../css/style.ts";
import { NOMINAL_WIDTH, parsePoints } from "../css/values.ts";
import { type Element, textOf } from "../html/elements.ts";
import { shortened } from "../notices.ts";
import { alignmentOf, decorationOf, withoutUnset } from "./box.ts";
import type { Flow } from "./flow.ts";
import type { WalkerParts } from "./walker.ts";

/** An `img` or `svg`; or, where it could not be loaded, its alternative text and a warning. */
export function addPicture(element: Element, style: Style, flow: Flow, { images, notices }: WalkerParts): void {
  const image = images.get(element)!;
  const { src = "", alt = element.attributes["aria-label"] ?? svgTitle(element) } = element.attributes;
  if (typeof image === "string") {
    const name = element.tag === "svg" ? "An inline <svg>" : `The image ${JSON.stringify(shortened(src))}`;
    notices.warn({ code: "missing_image", message: `${name} is left out. ${image}` });
    return flow.line.text(alt ?? "", style);
  }
  const picture = withoutUnset<Picture>({
    kind: "picture",
    image,
    ...sizeOf(element, image, style),
    ...decorationOf(style),
    alt,
    link: style.text.link,
  });
  if (isInline(style)) flow.line.object({ text: "\ufffc", style: style.text, picture });
  else flow.add({ ...picture, align: alignmentOf(style) });
}

function svgTitle(element: Element): string | undefined {
  return /<title>([^<]*)/.exec(textOf(element))?.[1];
}

function sizeOf({ attributes }: Element, image: Image, style: Style): Pick<Picture, "width" | "height"> {
  // A box's height is capped, but a picture may be as tall as its attribute says.
  let height = style.height ?? (style.width ? undefined : parsePoints(attributes.height ?? "", style, 0) || undefined);
  let width: Length | undefined = style.width === "fit" ? undefined : style.width;
  const shown = resolveLength(width ?? (height ? height * image.width / image.height : image.width), NOMINAL_WIDTH);
  if (style.maxWidth && shown > resolveLength(style.maxWidth, NOMINAL_WIDTH)) width = style.maxWidth;
  if (style.maxHeight && shown * image.height / image.width > style.maxHeight) height = style.maxHeight;
  return { width, height: height && height > 0 ? height : undefined };
}
