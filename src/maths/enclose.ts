// Room and lines around a part: `menclose`, `mpadded`, and CSS padding, borders and backgrounds.
import { parseColor } from "../style/color.ts";
import { type Context, lengthOf } from "./context.ts";
import { MATH } from "./font.ts";
import { upright } from "./fractions.ts";
import { type MathNode, SIDES } from "./node.ts";
import { line, MathBox, rule } from "./math-box.ts";

/** In ems. */
const PADDING = 0.2, CORNER = 0.3, ARROW_HEAD = 0.2;
export const LINE_WIDTH = 0.05;
/** The sides that each notation rules, by their initials. */
const RULED = new Map(Object.entries(
  {
    box: "trbl",
    top: "t",
    right: "r",
    bottom: "b",
    left: "l",
    actuarial: "tr",
    madruwb: "rb",
    longdiv: "tl",
    radical: "tl",
    phasorangle: "b",
  },
));

export function enclosed(given: MathBox, notation: string, { size, color }: Context): MathBox {
  const names = notation.split(/\s+/),
    sides = names.map((name) => RULED.get(name) ?? "").join(""),
    content = upright(given);
  const has = (name: string): boolean => names.includes(name), round = has("circle") || has("roundedbox");
  const isBar = sides.length === 1, thickness = (isBar ? MATH.overbarRuleThickness : LINE_WIDTH) * size;
  const gap = (isBar ? MATH.overbarVerticalGap : PADDING) * size + thickness;
  const [top, right, bottom, left] = SIDES.map((side) => round || sides.includes(side[0]) ? gap : 0);
  const slope = has("phasorangle") ? (content.height + bottom) / 2 : 0;
  const swell = has("circle") ? Math.max(0, content.height - content.width) / 2 : 0;
  const width = left + slope + content.width + right + 2 * swell,
    high = content.ascent + top,
    low = -content.descent - bottom;
  const whole = new MathBox(width, high, -low).overlay(content, left + slope + swell);
  const draw = (...points: number[]): void => void whole.overlay(line(points, LINE_WIDTH * size, color), 0);
  if (sides.includes("t")) whole.overlay(rule(width, thickness, color), 0, high - thickness);
  if (sides.includes("b")) whole.overlay(rule(width, thickness, color), 0, low);
  if (sides.includes("l")) whole.overlay(rule(thickness, high - low, color), 0, low);
  if (sides.includes("r")) whole.overlay(rule(thickness, high - low, color), width - thickness, low);
  if (round) {
    const radius = has("circle") ? Infinity : CORNER * size;
    whole.overlay(new MathBox(width, high, -low).inked({ kind: "outline", color, radius, width: thickness }), 0);
  }
  if (slope) draw(0, low, slope, high);
  if (has("updiagonalstrike") || has("updiagonalarrow")) draw(0, low, width, high);
  if (has("updiagonalarrow")) draw(width - ARROW_HEAD * size, high, width, high, width, high - ARROW_HEAD * size);
  if (has("downdiagonalstrike")) draw(0, high, width, low);
  if (has("horizontalstrike")) draw(0, (high + low) / 2, width, (high + low) / 2);
  if (has("verticalstrike")) draw(width / 2, low, width / 2, high);
  if (isBar && top) whole.ascent += MATH.overbarExtraAscender * size;
  return whole;
}

export function padded(content: MathBox, { attributes }: MathNode, context: Context): MathBox {
  const own = { width: content.width, height: content.ascent, depth: content.descent };
  const read = (text: string | undefined, usual: number): number => {
    if (text === undefined) return usual;
    // MathML 3 has lengths such as `-1width`, and a sign adds to the content's own.
    const [, factor, name] = /^([+-]?\d{0,2}\.?\d{1,4})\s*(width|height|depth)$/.exec(text) ?? [];
    const length = name ? Number(factor) * own[name as keyof typeof own] : lengthOf(text, context, usual);
    return length === undefined ? usual : /^[+-]/.test(text) ? usual + length : length;
  };
  const whole = new MathBox(
    Math.max(0, read(attributes.width, own.width)),
    read(attributes.height, own.height),
    read(attributes.depth, own.depth),
  );
  if (attributes.width === undefined && !content.large) whole.italic = content.italic;
  return whole.overlay(content, read(attributes.lspace, 0), read(attributes.voffset, 0));
}

export function paddingOf({ attributes }: MathNode, context: Context): (number | undefined)[] {
  return SIDES.map((side) => lengthOf(attributes[`padding-${side}`], context));
}

export function isFramed({ attributes }: MathNode): boolean {
  for (const name in attributes) if (/^(padding-|border-|mathbackground)/.test(name)) return true;
  return false;
}

export function framed(given: MathBox, node: MathNode, context: Context): MathBox {
  const content = upright(given), [top = 0, right = 0, bottom = 0, left = 0] = paddingOf(node, context);
  const whole = new MathBox(left + content.width + right, content.ascent + top, content.descent + bottom);
  return decorated(whole, node.attributes, context).overlay(content, left);
}

/** Gives an empty box its background and borders. */
export function decorated(area: MathBox, attributes: MathNode["attributes"], { size, color }: Context): MathBox {
  const { width, ascent: top } = area, bottom = -area.descent, { mathbackground, bordercolor } = attributes;
  const fill = mathbackground && mathbackground !== "currentcolor" ? parseColor(mathbackground) : undefined;
  if (fill !== undefined || mathbackground === "currentcolor") {
    area.overlay(rule(width, area.height, fill ?? color), 0, bottom);
  }
  SIDES.forEach((side, i) => {
    const style = attributes[`border-${side}`];
    if (!style || style === "none") return;
    const thickness = LINE_WIDTH * size, ink = (bordercolor ? parseColor(bordercolor) : undefined) ?? color;
    for (const inset of style === "double" ? [-1.5 * thickness, 1.5 * thickness] : [0]) {
      const y = (i === 0 ? top : bottom) + inset, x = (i === 1 ? width : 0) + inset, end = thickness / 2;
      const points = i % 2 ? [x, bottom, x, top] : [-end, y, width + end, y];
      area.overlay(line(points, thickness, ink, style === "dashed" || style === "dotted"), 0);
    }
  });
  return area;
}
