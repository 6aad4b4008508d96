// Glyphs that grow: by the font's larger variants, and then by assembling its parts.
import { EM } from "../model/glyphs.ts";
import { type Context, lengthOf } from "./context.ts";
import { type AssemblyPart, type Construction, FIELDS } from "./font-tables.ts";
import { glyphOf, MATH, measure, TABLES } from "./font.ts";
import type { MathNode } from "./node.ts";
import { growsTall, growsWide, isFence, isLarge } from "./operators.ts";
import { MathBox } from "./math-box.ts";
import { glyphBox, layoutToken } from "./tokens.ts";

/** What an operator must cover. */
export type StretchTarget = { ascent: number; descent: number } | { width: number };

/** As in TeX, a bracket may be a tenth shorter than what it holds, but no more than half an em. */
const DELIMITER_FACTOR = 0.901, DELIMITER_SHORTFALL = 0.5;
/** An assembly is one glyph, whose coordinates are 16 bits. A longer one is drawn at a larger size. In ems. */
const MAX_ASSEMBLY = 15;
/**
 * Readers smooth each part's edges apart, so parts that overlap show as beads. They only just meet, by this many
 * thousandths of an em, and the whole is drawn up to so much longer or shorter.
 */
const JOINT = 4, MOST_DISTORTION = 1.25;
/** Signs that grow as another does. */
const GROWS_AS = new Map(
  Object.entries({ "∣": "|", "∥": "‖", "〈": "⟨", "〉": "⟩", "︷": "⏞", "︸": "⏟", "⟶": "→", "⟵": "←" }),
);

function growingGlyph(text: string): number {
  return text.length === 1 ? glyphOf((GROWS_AS.get(text) ?? text).charCodeAt(0)) : 0;
}

export function layoutOperator(node: MathNode, context: Context, stretch: StretchTarget | undefined): MathBox {
  const { text, attributes } = node, glyph = growingGlyph(text), { size } = context, axis = MATH.axisHeight * size;
  if (stretch && "width" in stretch) {
    if (TABLES.horizontal[glyph] && growsWide(node)) return wideGlyph(glyph, text, stretch.width, context);
  } else if (TABLES.vertical[glyph] && growsTall(node) && (stretch || attributes.minsize)) {
    const { ascent = 0, descent = 0 } = stretch ?? {};
    const symmetric = attributes.symmetric ? attributes.symmetric === "true" : isFence(node) || !stretch;
    const whole = symmetric ? 2 * Math.max(ascent - axis, descent + axis) : ascent + descent;
    const natural = (measure(glyph, FIELDS.top) - measure(glyph, FIELDS.bottom)) / EM * size;
    const least = (lengthOf(attributes.minsize, context, natural) ?? 0) * DELIMITER_FACTOR;
    const most = (lengthOf(attributes.maxsize, context, natural) ?? Infinity) * DELIMITER_FACTOR;
    const height = Math.min(most, Math.max(least, whole * DELIMITER_FACTOR, whole - DELIMITER_SHORTFALL * size));
    if (height > natural) return tallGlyph(glyph, text, height, symmetric ? axis : (ascent - descent) / 2, context);
  }
  if (!glyph || !isLarge(node)) return layoutToken(node, context);
  const variants = TABLES.vertical[glyph]?.variants ?? [], least = MATH.displayOperatorMinHeight * EM;
  const large = context.display ? (variants.find(([, height]) => height >= least) ?? variants.at(-1))?.[0] : undefined;
  const box = centred(large ?? glyph, text, axis, context);
  box.large = true;
  return box;
}

function centred(glyph: number, text: string, middle: number, context: Context): MathBox {
  const own = (measure(glyph, FIELDS.top) + measure(glyph, FIELDS.bottom)) / 2;
  return glyphBox(glyph, text, context, Math.round(middle / context.size * EM - own));
}

/** At least `height` tall where the font allows, with its middle at `middle`. */
export function tallGlyph(glyph: number, text: string, height: number, middle: number, context: Context): MathBox {
  const construction = TABLES.vertical[glyph]!, variant = variantFor(construction, height / context.size);
  if (variant) return centred(variant, text, middle, context);
  const size = Math.max(context.size, height / MAX_ASSEMBLY), scale = size / EM;
  const { placed, length, factor } = assemble(construction.parts, height / scale), up = scale * factor;
  const bottom = Math.round(middle / up - length / 2);
  const width = Math.max(...placed.map(([part]) => measure(part, FIELDS.advance)));
  const glyphs = placed.flatMap(([part, at]) => [part, 0, bottom + at - measure(part, FIELDS.bottom)]);
  return new MathBox(width * scale, (bottom + length) * up, -bottom * up).inked(
    inkOf(text, glyphs, width, size, context, [1, factor]),
  );
}

/** At least `width` wide where the font allows. Its ink starts at its origin. */
export function wideGlyph(glyph: number, text: string, width: number, context: Context): MathBox {
  const construction = TABLES.horizontal[glyph]!, variant = variantFor(construction, width / context.size);
  const size = variant ? context.size : Math.max(context.size, width / MAX_ASSEMBLY / 2), scale = size / EM;
  const { placed, length, factor } = variant
    ? { placed: [[variant, 0]], length: measure(variant, FIELDS.right) - measure(variant, FIELDS.left), factor: 1 }
    : assemble(construction.parts, width / scale);
  const top = Math.max(...placed.map(([part]) => measure(part, FIELDS.top)));
  const bottom = Math.min(...placed.map(([part]) => measure(part, FIELDS.bottom)));
  const glyphs = placed.flatMap(([part, at]) => [part, at - measure(part, FIELDS.left), 0]);
  return new MathBox(length * scale * factor, top * scale, -bottom * scale)
    .inked(inkOf(text, glyphs, length, size, context, variant ? undefined : [factor, 1]));
}

function inkOf(
  text: string,
  glyphs: number[],
  width: number,
  size: number,
  { color }: Context,
  factors: [across: number, up: number] | undefined,
): MathBox["ink"] & object {
  return {
    kind: "glyph",
    color,
    size,
    bold: false,
    factors,
    cluster: { length: text.length, text, glyphs, width, advance: width },
  };
}

/** Unset when it takes an assembly. */
function variantFor({ variants, parts }: Construction, ems: number): number | undefined {
  const enough = variants.find(([, size]) => size >= ems * EM);
  return (enough ?? (parts.some((part) => part[4]) ? undefined : variants.at(-1)))?.[0];
}

interface Assembly {
  placed: [glyph: number, at: number][];
  length: number;
  /** From that length to the one at which it is drawn. */
  factor: number;
}

/** Repeats the extenders as often as it must. Where that is too long by far, the joints share the overlap. */
function assemble(parts: AssemblyPart[], target: number): Assembly {
  const gain = (repeats: boolean): number =>
    parts.reduce((sum, part) => sum + (Boolean(part[4]) === repeats ? part[3] - JOINT : 0), 0);
  const timesFor = (length: number): number => (length - gain(false)) / gain(true);
  const times = Math.max(0, Math.ceil(timesFor(target / MOST_DISTORTION)), Math.round(timesFor(target)));
  const all = parts.flatMap((part) => new Array<AssemblyPart>(part[4] ? times : 1).fill(part));
  const wanted = (all.reduce((sum, part) => sum + part[3], 0) - target * MOST_DISTORTION) / Math.max(1, all.length - 1);
  let length = 0;
  const placed = all.map(([glyph, start, , size], i): [number, number] => {
    const at = i === 0 ? 0 : length - Math.round(Math.max(JOINT, Math.min(wanted, start, all[i - 1][2])));
    length = at + size;
    return [glyph, at];
  });
  return { placed, length, factor: Math.max(target / length, 1 / MOST_DISTORTION) };
}
