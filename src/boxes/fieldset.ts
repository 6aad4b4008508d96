// A fieldset's legend stands in its top border.
import { alphaOf, type Color } from "../model/style.ts";
import { strutOf } from "../style/font.ts";
import { CENTER, deriveStyle, ZERO_SIDES } from "../style/derive.ts";
import { percentage, resolve } from "../style/length.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import type { BackgroundLayer } from "../style/values.ts";
import { Box, isAbsolute, isFloat } from "./box.ts";
import { containerBox } from "./containers.ts";

/** What places the fieldset among its siblings, and so goes to the box around it and its legend. */
const OUTER = [
  "position",
  "inset",
  "float",
  "clear",
  "margin",
  "flexGrow",
  "flexShrink",
  "flexBasis",
  "alignSelf",
  "gridRowStart",
  "gridRowEnd",
  "gridColumnStart",
  "gridColumnEnd",
  "breakBefore",
  "breakAfter",
  "breakInside",
  "width",
  "maxWidth",
] as const;

/** `paper` is the colour behind the fieldset. Undefined for one with no legend. */
export function fieldsetBox(style: Style, children: Box[], element: Box["element"], paper: Color): Box | undefined {
  const legend = children.find((child) => child.element?.tag === "legend" && !isFloat(child) && !isAbsolute(child));
  if (!legend || legend.kind === "inline" || style.display.startsWith("inline")) return undefined;
  const own = legend.style, line = style.border.top.width;
  const insetAt = (side: "left" | "right"): number | "auto" =>
    own.margin[side] === "auto"
      ? "auto"
      : style.border[side].width + resolve(style.padding[side], 0) + resolve(own.margin[side], 0);
  const height = strutOf(own).height + resolve(own.padding.top, 0) + resolve(own.padding.bottom, 0) +
    own.border.top.width + own.border.bottom.width;
  const overhang = Math.max(0, height - line) / 2;
  const gap = strip(alphaOf(style.backgroundColor) === 1 ? style.backgroundColor : paper, line);
  legend.with({ fitsContent: true }).style = restyled(own, {
    position: "relative",
    breakAfter: "avoid",
    margin: { ...ZERO_SIDES, left: insetAt("left"), right: insetAt("right") },
    backgroundLayers: own.backgroundLayers ?? (line > 0 && alphaOf(own.backgroundColor) === 0 ? [gap] : undefined),
  });

  const outer = deriveStyle(style, {
    display: "flow-root",
    ...Object.fromEntries(OUTER.map((name) => [name, style[name]])),
  });
  const plain = deriveStyle(style), below = resolve(own.margin.bottom === "auto" ? 0 : own.margin.bottom, 0);
  const inner = restyled(style, {
    ...Object.fromEntries(OUTER.map((name) => [name, plain[name]])),
    margin: { ...ZERO_SIDES, top: overhang - height },
    padding: { ...style.padding, top: resolve(style.padding.top, 0) + overhang + below },
  });
  const body = containerBox(inner, children.filter((child) => child !== legend));
  body.order = legend.order + 0.5;
  return new Box("block", outer, element).adopt([legend, body]);
}

/** Covers the border where it passes behind the legend. */
function strip(color: Color, thickness: number): BackgroundLayer {
  return {
    image: { kind: "linear", direction: 180, repeating: false, stops: [{ color }, { color }] },
    size: [percentage(100), 2 * thickness],
    position: CENTER,
    repeat: ["no-repeat", "no-repeat"],
    origin: "border-box",
    clip: "border-box",
    blendMode: "normal",
  };
}
