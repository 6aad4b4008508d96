import type { Color, Sides } from "../../model/style.ts";
import { blend, parsePaint } from "../color.ts";
import { assign, type Property } from "./property.ts";
import { type BorderSide, SIDES, type Style } from "./style.ts";
import { splitOutside, words } from "./syntax.ts";
import { parseLength, parsePoints, parseStyleColor } from "./values.ts";

type Side = keyof Sides;
type SideProperty = (value: string, style: Style, side: Side) => boolean;

const BORDER_STYLE = /^(none|hidden|solid|dashed|dotted|double|groove|ridge|inset|outset)$/;
const BORDER_WIDTHS = new Map([["thin", 0.75], ["medium", 2.25], ["thick", 3.75]]);
/** Heights above this are meant to fill a screen or a sheet, and would leave an empty page. */
const MAX_HEIGHT = 600;

const margin: SideProperty = (value, style, side) =>
  assign(style.margin, side, value === "auto" ? value : parsePoints(value, style));

const padding: SideProperty = (value, style, side) => {
  const points = parsePoints(value, style);
  return assign(style.padding, side, points && Math.max(0, points));
};

/** Any of a border's width, style and colour. */
const borderParts: SideProperty = (value, style, side) => {
  const border: BorderSide = { ...style.border[side] };
  const understood = words(value).every((word) =>
    BORDER_STYLE.test(word)
      ? assign(border, "style", word)
      : assign(border, "width", BORDER_WIDTHS.get(word) ?? parsePoints(word, style)) ||
        assign(border, "color", parseStyleColor(word, style))
  );
  style.border[side] = border;
  return understood;
};

const border: SideProperty = (value, style, side) => {
  style.border[side] = { width: 2.25, style: "none" };
  return borderParts(value, style, side);
};

/** `margin`, `margin-top`, `margin-inline` and so on. `name` has `*` where the side goes. */
function bySide(name: string, property: SideProperty, oneValue = false): [string, Property][] {
  const spread = (sides: readonly Side[]): Property => (value, style) => {
    const values = oneValue ? [value] : words(value);
    const valueAt = (index: number): string => values[index] ?? values[index - 2] ?? values[0];
    return values.length > 0 && sides.map((side, index) => property(valueAt(index), style, side)).every(Boolean);
  };
  const logical = (ltr: Side, rtl: Side): Property => (value, style) =>
    property(value, style, style.direction === "rtl" ? rtl : ltr);
  return [
    [name.replace("-*", ""), spread(SIDES)],
    [name.replace("*", "block"), spread(["top", "bottom"])],
    [name.replace("*", "inline"), spread(["left", "right"])],
    [name.replace("*", "block-start"), spread(["top"])],
    [name.replace("*", "block-end"), spread(["bottom"])],
    [name.replace("*", "inline-start"), logical("left", "right")],
    [name.replace("*", "inline-end"), logical("right", "left")],
    ...SIDES.map((side): [string, Property] => [name.replace("*", side), spread([side])]),
  ];
}

/** A gradient is drawn as the mean of its colours, which keeps the contrast that its text was chosen for. */
const background: Property = (value, style) => {
  const parts = splitOutside(value, " \t\n,");
  const paint = parts.map(parsePaint).find(Boolean);
  if (paint || value === "none") style.background = paint?.alpha ? blend(paint, style.backdrop) : undefined;
  const gradient = parts.find((part) => part.includes("gradient("));
  if (gradient) style.background = meanColor(gradient, style) ?? style.background;
  const understood = !gradient && !value.includes("url(") && (!!paint || value === "none");
  style.backdropLost ||= !understood;
  return understood;
};

function meanColor(gradient: string, style: Style): Color | undefined {
  const stops = splitOutside(gradient.slice(gradient.indexOf("(") + 1, -1), " \t\n,")
    .map((word) => parseStyleColor(word, style)).filter((color) => color !== undefined);
  return stops.length
    ? stops.reduce((mean, color, index) => blend({ color, alpha: 1 / (index + 1) }, mean))
    : undefined;
}

function width(field: "width" | "minWidth" | "maxWidth"): Property {
  return (value, style) => {
    const fits = /^(fit|max|min)-content$/.test(value);
    const length = parseLength(value, style);
    const isPositive = length !== undefined && (typeof length === "number" ? length : length.percent) > 0;
    style[field] = isPositive ? length : undefined;
    if (fits && field === "width") style.width = "fit";
    return fits || length !== undefined || value === "auto" || value === "none";
  };
}

/** `vh`, and a percentage of no known height, leave the height to the content. */
function height(field: "height" | "maxHeight"): Property {
  return (value, style) => {
    const points = parsePoints(value, style, style.parentHeight ?? 0) ?? 0;
    style[field] = points > 0 && points <= MAX_HEIGHT ? points : undefined;
    if (field === "height") style.fillsPage = points > MAX_HEIGHT || /^(100|[89]\d)d?vh$/.test(value);
    return true;
  };
}

export const BOX_PROPERTIES: Record<string, Property> = {
  ...Object.fromEntries([
    ...bySide("margin-*", margin),
    ...bySide("padding-*", padding),
    ...bySide("border-*", border, true),
    ...["width", "style", "color"].flatMap((part) => bySide(`border-*-${part}`, borderParts)),
  ]),
  "border-radius": (value, style) => assign(style, "radius", parsePoints(words(value)[0] ?? "", style)),
  "background": background,
  "background-color": background,
  "background-image": (value, style, context) => value === "none" || background(value, style, context),
  "width": width("width"),
  "min-width": width("minWidth"),
  "max-width": width("maxWidth"),
  "height": height("height"),
  "min-height": height("height"),
  "max-height": height("maxHeight"),
  "box-sizing": (value, style) => assign(style, "borderBox", value === "border-box"),
};
