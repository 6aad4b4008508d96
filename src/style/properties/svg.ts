// SVG's painting properties.
import { INITIAL } from "../derive.ts";
import { type Length, PX } from "../length.ts";
import { combine } from "../math.ts";
import type { SvgPaint, SvgStyle } from "../values.ts";
import { longhand, type Parser, PROPERTIES, type Reader, shorthand } from "./property.ts";
import * as read from "./readers.ts";

const { either, keyword, meaning, one, or, several, word } = read;

function svgField<Key extends keyof SvgStyle>(
  name: string,
  key: Key,
  parse: Parser<SvgStyle[Key]>,
  inherited = true,
): void {
  longhand(name, parse, {
    inherited,
    set: (style, value) => style.svg = { ...style.svg, [key]: value ?? INITIAL.svg[key] },
  });
}

const userLength: Reader<Length> = either(read.number, (value, scope) => {
  const length = read.lengthOrPercentage(value, scope);
  return typeof length === "number" ? combine((points) => points / PX, [length]) : length;
});

const paint: Parser<SvgPaint> = ([first, second], scope) => {
  if (!first) return undefined;
  const id = read.reference(first, scope);
  if (id !== undefined) return { id, fallback: second && read.color(second, scope) };
  return second ? undefined : either(word("none currentcolor context-fill context-stroke"), read.color)(first, scope);
};

svgField("fill", "fill", paint);
svgField("fill-opacity", "fillOpacity", one(read.opacity));
svgField("fill-rule", "fillRule", keyword("nonzero evenodd"));
svgField("clip-rule", "clipRule", keyword("nonzero evenodd"));
svgField("stroke", "stroke", paint);
svgField("stroke-opacity", "strokeOpacity", one(read.opacity));
svgField("stroke-width", "strokeWidth", one(read.nonNegative(userLength)));
svgField("stroke-linecap", "strokeLinecap", keyword("butt round square"));
svgField("stroke-linejoin", "strokeLinejoin", keyword("miter round bevel"));
svgField("stroke-miterlimit", "strokeMiterlimit", one(read.nonNegative(read.number)));
svgField("stroke-dashoffset", "strokeDashoffset", one(userLength));
svgField(
  "stroke-dasharray",
  "strokeDasharray",
  or("none", (values, scope) => {
    return several(read.nonNegative(userLength))(values.filter(({ word }) => word !== ","), scope);
  }),
);
svgField(
  "paint-order",
  "strokeFirst",
  or("normal", (values, scope) => {
    return several(word("fill stroke markers"))(values, scope)?.find((part) => part !== "markers") === "stroke";
  }),
);
const marker = or("none", one(read.reference));
svgField("marker-start", "markerStart", marker);
svgField("marker-mid", "markerMid", marker);
svgField("marker-end", "markerEnd", marker);
shorthand("marker", ["marker-start", "marker-mid", "marker-end"], (values, scope) => {
  const id = marker(values, scope);
  return id === undefined ? undefined : [id, id, id];
});
svgField("text-anchor", "textAnchor", keyword("start middle end"));
svgField("dominant-baseline", "dominantBaseline", one(({ type, word }) => type === "ident" ? word : undefined));
PROPERTIES.set("alignment-baseline", PROPERTIES.get("dominant-baseline")!);
longhand("baseline-shift", or("baseline", one(either(word("sub super"), userLength))));
longhand("mask-type", keyword("luminance alpha"));
svgField("stop-color", "stopColor", one(read.color), false);
svgField("stop-opacity", "stopOpacity", one(read.opacity), false);
svgField("flood-color", "floodColor", one(read.color), false);
svgField("flood-opacity", "floodOpacity", one(read.opacity), false);
svgField("vector-effect", "nonScalingStroke", one(meaning({ "none": false, "non-scaling-stroke": true })), false);
svgField("-pdf-svg-mask", "mask", or("none", one(read.reference)), false);
const transformBox = either(
  word("view-box fill-box"),
  meaning({ "stroke-box": "fill-box", "content-box": "fill-box", "border-box": "fill-box" }),
);
svgField("transform-box", "transformBox", one(transformBox), false);

function geometry(name: string, read: Reader<string>): void {
  longhand(name, or("auto none", one(read)), {
    set(style, value) {
      if (value) style.svg = { ...style.svg, geometry: { ...style.svg.geometry, [name]: value as string } };
    },
  });
}
const coordinate: Reader<string> = (value, scope) => {
  const length = userLength(value, scope);
  return typeof length === "number" ? String(length) : length?.percent === undefined ? undefined : `${length.percent}%`;
};
for (const name of ["x", "y", "cx", "cy", "r", "rx", "ry"]) geometry(name, coordinate);
geometry("d", ({ name, args }) => name === "path" && args[0]?.type === "string" ? args[0].text : undefined);
