// What attributes say about style: HTML's presentational hints, and SVG's presentation attributes.
import { type Element, isElement, names, type Node } from "../markup/html/elements.ts";
import type { Direction } from "../model/style.ts";
import { dominantDirection } from "../text/bidi.ts";
import { namedColor } from "./color.ts";
import { createDeclaration, type Declaration } from "./syntax/sheet.ts";
import {
  createValue,
  delimiter,
  dimension,
  hash,
  identifier,
  quoted,
  type Value,
  type Values,
} from "./syntax/value.ts";

type HintedValues = Record<string, Value | Values | undefined>;
type Hint = (value: string, tag: string, browser: boolean) => HintedValues | false | undefined;

const SIZED = names("img video iframe embed object table td th col colgroup hr tr marquee");
const REPLACED = names("img video canvas iframe embed object input");
const TABLE_PARTS = names("thead tbody tfoot tr td th col colgroup");
const FONT_SIZES = ["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"];
const LIST_TYPES = new Map(
  Object.entries({ 1: "decimal", a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }),
);
/** The border styles that a table's `frame` stands for. */
const FRAMES = new Map(Object.entries({
  void: "hidden",
  above: "solid hidden hidden",
  below: "hidden hidden solid",
  hsides: "solid hidden",
  vsides: "hidden solid",
  lhs: "hidden hidden hidden solid",
  rhs: "hidden solid hidden hidden",
  box: "solid",
  border: "solid",
}));
const LANGUAGE = /^[a-z]{2,3}(-[a-z\d]{1,8}){0,4}$/i;
const AUTO = identifier("auto"), SOLID = identifier("solid");

const SVG_PROPERTIES = names(
  `fill fill-opacity fill-rule clip-rule stroke stroke-opacity stroke-width stroke-linecap stroke-linejoin
  stroke-miterlimit stroke-dasharray stroke-dashoffset paint-order marker-start marker-mid marker-end text-anchor
  dominant-baseline alignment-baseline stop-color stop-opacity flood-color flood-opacity vector-effect mask filter clip-path opacity color display
  visibility overflow direction unicode-bidi writing-mode font-family font-size font-weight font-style font-variant
  letter-spacing word-spacing text-decoration transform-origin baseline-shift font-stretch mask-type`,
);
/** In these attributes a bare number is pixels. */
const SVG_LENGTHS = names("font-size letter-spacing word-spacing transform-origin width height");

function pixels(text: string): Value | undefined {
  const [, digits, percent] = /^(\d+(?:\.\d+)?)(%)?/.exec(text) ?? [];
  return digits ? dimension(Number(digits), percent ?? "px") : undefined;
}

/** A name, or hex digits with or without `#`. */
function color(text: string): Value {
  return namedColor(text.toLowerCase()) === undefined && !/^transparent$/i.test(text)
    ? hash(text.replace(/^#/, ""))
    : identifier(text);
}

function alignment(value: string, tag: string, browser: boolean): HintedValues | false {
  const side = value.toLowerCase().replace(/^(abs)?middle$/, "center"), floats = side === "left" || side === "right";
  if (REPLACED.has(tag)) {
    return floats
      ? { "float": identifier(side), "vertical-align": identifier("top") }
      : { "vertical-align": identifier(side === "center" ? "middle" : side) };
  }
  if (tag === "table") return floats ? { float: identifier(side) } : side === "center" && { "margin-inline": AUTO };
  if (tag === "hr") return floats && { "margin-inline": AUTO, [`margin-${side}`]: dimension(0) };
  if (tag === "caption" && side === "bottom") return { "caption-side": identifier(side) };
  const movesBlocks = (floats || side === "center") &&
    (tag === "div" || tag === "p" || (browser ? TABLE_PARTS.has(tag) : tag === "td"));
  return { "text-align": identifier(movesBlocks ? `-webkit-${side}` : side) };
}

const HINTS = new Map(Object.entries<Hint>({
  align: alignment,
  valign: (value, tag) => TABLE_PARTS.has(tag) && { "vertical-align": identifier(value) },
  bgcolor: (value, tag) =>
    (tag === "body" || tag === "table" || TABLE_PARTS.has(tag)) && { "background-color": color(value) },
  background: (value, tag) =>
    value !== "" && (tag === "body" || tag === "table" || TABLE_PARTS.has(tag)) &&
    { "background-image": createValue("url", "", "", value) },
  text: (value, tag) => tag === "body" && { color: color(value) },
  color: (value, tag) =>
    tag === "hr"
      ? { "border-style": SOLID, "border-color": color(value), "background-color": color(value) }
      : tag === "font" && { color: color(value) },
  face: (value, tag) =>
    tag === "font" &&
    {
      "font-family": value.split(",").flatMap((name) => [delimiter(","), quoted(name.replace(/["']/g, "").trim())])
        .slice(1),
    },
  size(value, tag) {
    const size = parseInt(value), step = size + (/^[+-]/.test(value) ? 3 : 0);
    if (tag === "hr") return size > 1 ? { height: dimension(size - 2, "px") } : { "border-bottom-width": dimension(0) };
    return tag === "font" && !isNaN(size) &&
      { "font-size": identifier(FONT_SIZES[Math.min(7, Math.max(1, step)) - 1]) };
  },
  width: (value, tag) => SIZED.has(tag) && (parseFloat(value) > 0 || tag === "img") && { width: pixels(value) },
  height: (value, tag) => SIZED.has(tag) && (parseFloat(value) > 0 || tag === "img") && { height: pixels(value) },
  hspace: (value, tag) => REPLACED.has(tag) && { "margin-inline": pixels(value) },
  vspace: (value, tag) => REPLACED.has(tag) && { "margin-block": pixels(value) },
  leftmargin: (value, tag) => tag === "body" && { "margin-inline": pixels(value) },
  topmargin: (value, tag) => tag === "body" && { "margin-block": pixels(value) },
  marginwidth: (value, tag) => tag === "body" && { "margin-inline": pixels(value) },
  marginheight: (value, tag) => tag === "body" && { "margin-block": pixels(value) },
  border: (value, tag) => tag === "img" && { "border-width": pixels(value), "border-style": SOLID },
  bordercolor: (value, tag) => tag === "table" && { "border-color": color(value), "border-style": SOLID },
  cellspacing: (value, tag) => tag === "table" && { "border-spacing": pixels(value) },
  // The table's cells read these.
  cellpadding: () => false,
  // The table reads this with its `border`.
  frame: () => false,
  rules: (_, tag) => tag === "table" && { "border-collapse": identifier("collapse") },
  type: (value, tag) => /^(ol|ul|li)$/.test(tag) && { "list-style-type": identifier(LIST_TYPES.get(value) ?? value) },
  clear: (value, tag) => tag === "br" && { clear: identifier(/^all$/i.test(value) ? "both" : value) },
  nowrap: (_, tag) => (tag === "td" || tag === "th") && { "text-wrap-mode": identifier("nowrap") },
  // What `<meta name="color-scheme">` says.
  "pdf-color-scheme": (value, _, browser) => browser && { "color-scheme": value.split(/\s+/, 4).map(identifier) },
  hidden: () => ({ display: identifier("none") }),
  lang: (value) => LANGUAGE.test(value) && { "-pdf-language": quoted(value) },
  dir: (value, tag) =>
    /^(ltr|rtl|auto)$/i.test(value) && {
      "direction": identifier(value),
      "unicode-bidi": tag === "bdo" || tag === "html" || tag === "body"
        ? undefined
        : identifier(/^auto$/i.test(value) && (tag === "pre" || tag === "textarea") ? "plaintext" : "isolate"),
    },
}));

export function isHint(attribute: string, { foreign, tag, parent }: Element): boolean {
  if (!foreign) return HINTS.has(attribute);
  return SVG_PROPERTIES.has(attribute) || attribute === "lang" || attribute === "xml:space" ||
    (tag === "svg" && (SVG_LENGTHS.has(attribute) || (attribute === "transform" && !parent?.foreign)));
}

/** `direction` is what the element's text gave, where it has a say. */
export function hintsOf(
  element: Element,
  direction: Direction | undefined,
  browser: boolean,
  parseValues: (text: string) => Values,
): Declaration[] {
  const { tag, attributes, foreign } = element, settings: HintedValues = {};
  for (const name in attributes) {
    if (!isHint(name, element)) continue;
    const value = attributes[name]!.trim();
    Object.assign(
      settings,
      foreign && name !== "lang" ? svgHint(name, value, parseValues) : HINTS.get(name)!(value, tag, browser),
    );
  }
  if (direction) settings.direction = identifier(direction);
  if (tag === "img" && !foreign) Object.assign(settings, ratioHint(element));
  if (tag === "table" || tag === "td" || tag === "th") Object.assign(settings, tableHints(element, browser));
  const declarations: Declaration[] = [];
  for (const name in settings) {
    const value = settings[name];
    if (value) declarations.push(createDeclaration(name, "type" in value ? [value] : value));
  }
  return declarations;
}

function svgHint(name: string, text: string, parseValues: (text: string) => Values): HintedValues {
  if (name === "xml:space") return text === "preserve" ? { "white-space": identifier("pre") } : {};
  const withUnit = (value: Value): Value =>
    value.type === "number" && !value.name ? dimension(value.number, "px") : value;
  if (name === "transform") {
    return { transform: parseValues(text.replace(/(\w+)\s*\(([^()]*)\)[\s,]*/g, cssTransform)) };
  }
  const values = parseValues(text);
  return { [name === "mask" ? "-pdf-svg-mask" : name]: SVG_LENGTHS.has(name) ? values.map(withUnit) : values };
}

/** One step of SVG's `transform` attribute, as CSS spells it. */
function cssTransform(_: string, name: string, list: string): string {
  const unit = name === "translate" ? "px" : /^(rotate|skew)/.test(name) ? "deg" : "";
  const numbers = list.trim().split(/[\s,]+/).map(Number), [angle, x, y] = numbers;
  return name === "rotate" && numbers.length === 3
    ? `translate(${x}px,${y}px) rotate(${angle}deg) translate(${-x}px,${-y}px) `
    : `${name}(${numbers.map((number) => number + unit)}) `;
}

function ratioHint({ attributes }: Element): HintedValues {
  const [width, height] = [attributes.width, attributes.height].map((text) => pixels(text ?? ""));
  if (width?.name !== "px" || height?.name !== "px") return {};
  return { "aspect-ratio": [AUTO, dimension(width.number), delimiter("/"), dimension(height.number)] };
}

export function borderAttributeOf(table: Element): number {
  const { border } = table.attributes, width = parseInt(border ?? "0");
  return isNaN(width) ? 1 : Math.max(0, width);
}

/** Our own sheet draws a table's `border` in its own way. */
function tableHints(element: Element, browser: boolean): HintedValues {
  const table = element.tag === "table" ? element : element.parent?.parent?.parent;
  if (table?.tag !== "table") return {};
  const { cellpadding, rules = "", bordercolor } = table.attributes, border = browser ? borderAttributeOf(table) : 0;
  if (element === table) {
    const frame = browser ? FRAMES.get(table.attributes.frame?.toLowerCase() ?? "") : undefined;
    if (frame) {
      return { "border-width": dimension(border || 1, "px"), "border-style": frame.split(" ").map(identifier) };
    }
    return border
      ? { "border-width": dimension(border, "px"), "border-style": identifier(bordercolor ? "solid" : "outset") }
      : {};
  }
  const sides = /^rows$/i.test(rules) ? "-block" : /^cols$/i.test(rules) ? "-inline" : "";
  const isRuled = /^(all|rows|cols)$/i.test(rules) || (border > 0 && !rules);
  return {
    "padding": pixels(cellpadding ?? ""),
    [`border${sides}`]: isRuled ? [dimension(1, "px"), rules || bordercolor ? SOLID : identifier("inset")] : undefined,
    "border-color": isRuled ? identifier("inherit") : undefined,
  };
}

/** The first of its text, without what has a direction of its own. */
export function leadingText(node: Node, most: number): string {
  if (!isElement(node)) return node.slice(0, most);
  let text = node.tag === "input" ? node.attributes.value ?? "" : "";
  for (const child of node.children) {
    if (text.length >= most) break;
    if (!isElement(child) || (child.tag !== "bdi" && !child.attributes.dir)) {
      text += leadingText(child, most - text.length);
    }
  }
  return text;
}

/** That of the first letter, as `dir="auto"` asks. */
export function firstDirection(text: string): Direction {
  return dominantDirection(/[\u200e\u200f\p{L}]/u.exec(text)?.[0] ?? "");
}
