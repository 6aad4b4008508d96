import type { Replaced } from "../boxes/replaced.ts";
import type { Element } from "../markup/html/elements.ts";
import type { Notices } from "../markup/notices.ts";
import { rectOf } from "../model/bounds.ts";
import type { Frame } from "../model/frames.ts";
import { missingGlyphWarning, type Warning } from "../model/warning.ts";
import type { Cascade } from "../style/cascade.ts";
import { PX } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { lengthOf, viewBoxOf } from "./attributes.ts";
import { drawSvg } from "./draw.ts";
import { missingIn } from "./text.ts";
import { buildTree, type SvgSources } from "./tree.ts";

/** An `svg` element of a page. Its text is shaped no sooner than layout, when the page's fonts have been read. */
export function inlineSvg(
  element: Element,
  style: Style,
  cascade: Cascade,
  sources: SvgSources,
  notices: Notices,
): Replaced {
  const root = buildTree(element, style, cascade, sources, notices), viewBox = viewBoxOf(element.attributes.viewBox);
  const [width, height] = ["width", "height"].map((side) => {
    const pixels = lengthOf(element.attributes[side], NaN, style.fontSize / PX);
    return pixels === undefined || pixels < 0 ? undefined : pixels * PX;
  });
  let warnings: Warning[] | undefined;
  return {
    width,
    height,
    ratio: width && height ? width / height : viewBox && rectOf(viewBox).width / rectOf(viewBox).height,
    get warnings(): Warning[] {
      return warnings ??= [missingIn(root)].filter((missing) => missing.length > 0).map(missingGlyphWarning);
    },
    draw: (across, down) => ({
      paint(canvas, x, y): void {
        const frames: Frame[] = drawSvg(root, across / PX, down / PX);
        if (frames.length > 0) canvas.add({ kind: "group", transform: [PX, 0, 0, PX, x, y], frames });
      },
    }),
  };
}
