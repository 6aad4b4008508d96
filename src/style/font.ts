// What a computed style means for text: its font, and the room that the font takes in a line.
import type { TextStyle } from "../model/style.ts";
import { DEFAULT_LINE_SPACING } from "../model/theme.ts";
import { PX } from "./length.ts";
import type { Style } from "./style.ts";
import type { FontFace } from "../text/face.ts";
import { fontStack } from "../text/fallback.ts";
import { resolveFamily } from "../text/families.ts";
import type { Proportions } from "../text/sfnt.ts";
import { shapeLine } from "../text/typeset.ts";
import { BOLD, REGULAR, SEMIBOLD } from "../text/weights.ts";

/** Chromium keeps lengths in 64ths of a pixel. */
const LAYOUT_UNIT = PX / 64;
/** Keeps a length that is a whole number of units from being rounded down to the one before. */
const NUDGE = 1e-4;
/** Under our own defaults every family has these, in ems, so that a change of font leaves the lines even. */
const EVEN = { ascent: 0.92, descent: 0.26, baselineDrop: 0.345, underlineOffset: 0.11, underlineThickness: 0.055 };
/** Under our own defaults, the ems that one space counts for in a tab: a monospaced cell. */
const TAB_CELL = 0.6;
/** Symbol fonts declare room for their tallest sign, which would push apart any line with a tick or an arrow. */
const SYMBOL_EXTENT = { ascent: 0.93, descent: 0.24, lineGap: 0 };

/** In ems. It differs little from font to font. */
export const CAP_HEIGHT = 0.69;

/** In points. */
export interface FontMetrics extends Proportions {
  /** The advance of "0". */
  readonly zeroWidth: number;
}

/** The room that something takes in a line, on each side of its baseline. */
export interface Extent {
  above: number;
  below: number;
}

/** One style's font. As an extent, it is the style's strut. */
export class Font implements FontMetrics, Extent {
  readonly text: TextStyle;
  readonly face: FontFace;
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  readonly xHeight: number;
  readonly underlineOffset: number;
  readonly underlineThickness: number;
  readonly above: number;
  readonly below: number;
  /** The list grows when the files of `@font-face` rules are read, which is after styles are computed. */
  readonly webFontCount: number;

  constructor(readonly style: Style) {
    const { lineHeight, browser } = style, size = usedSize(style);
    this.webFontCount = style.fontFaces.length;
    this.text = describeText(style);
    this.face = fontStack(this.text).primary;
    const own = this.face.proportions(), used = browser ? own : EVEN;
    this.ascent = browser ? wholePixels(own.ascent * size) : EVEN.ascent * size;
    this.descent = browser ? wholePixels(own.descent * size) : EVEN.descent * size;
    this.lineGap = browser ? wholePixels(own.lineGap * size) : 0;
    this.xHeight = own.xHeight * size;
    this.underlineOffset = used.underlineOffset * size;
    this.underlineThickness = used.underlineThickness * size;

    const normal = browser ? this.ascent + this.descent + this.lineGap : DEFAULT_LINE_SPACING * size;
    const height = lineHeight === "normal" ? normal : givenLineHeight(lineHeight, style);
    this.above = browser ? withLeading(this.ascent, this.descent, height) : height / 2 + EVEN.baselineDrop * size;
    this.below = height - this.above;
  }

  get zeroWidth(): number {
    return shapeLine("0", { ...this.text, letterSpacing: 0 }).width;
  }

  /** The room that text needs when it is set in `face`, where that may be more than the strut gives. */
  extentIn(face: FontFace, size: number): Extent | undefined {
    if (!this.style.browser) return face.room && { above: face.room[0] * size, below: face.room[1] * size };
    if (face === this.face || this.style.lineHeight !== "normal") return undefined;
    const own = face.symbolic ? SYMBOL_EXTENT : face.proportions();
    const ascent = wholePixels(own.ascent * size), descent = wholePixels(own.descent * size);
    const height = ascent + descent + wholePixels(own.lineGap * size), above = withLeading(ascent, descent, height);
    return { above, below: height - above };
  }
}

const fonts = new WeakMap<Style, Font>();
let last: Font | undefined;

export function fontOf(style: Style): Font {
  let font = last?.style === style ? last : fonts.get(style);
  if (font?.webFontCount !== style.fontFaces.length) fonts.set(style, font = new Font(style));
  // A document's own fonts must not outlive it.
  last = font.webFontCount === 0 ? font : undefined;
  return font;
}

export function textStyleOf(style: Style): TextStyle {
  return fontOf(style).text;
}

export function fontMetricsOf(style: Style): FontMetrics {
  return fontOf(style);
}

/** An empty line. `baseline` is from its top. */
export function strutOf(style: Style): { height: number; baseline: number } {
  const { above, below } = fontOf(style);
  return { height: above + below, baseline: above };
}

function unitsIn(length: number): number {
  return Math.floor(length / LAYOUT_UNIT + NUDGE) * LAYOUT_UNIT;
}

function nearestUnit(length: number): number {
  return Math.round(length / LAYOUT_UNIT) * LAYOUT_UNIT;
}

/** Chromium cuts a size to hundredths of a pixel, and then to its own units. That is enough to move a line's end. */
function usedSize({ fontSize, browser }: Style): number {
  return browser ? unitsIn(Math.floor(fontSize / PX * 100 + NUDGE) / 100 * PX) : fontSize;
}

function givenLineHeight(height: number | { factor: number }, { fontSize, browser }: Style): number {
  if (typeof height === "number") return browser ? nearestUnit(height) : height;
  return browser ? unitsIn(nearestUnit(fontSize) * height.factor) : fontSize * height.factor;
}

function wholePixels(length: number): number {
  return Math.round(length / PX) * PX;
}

/** The ascent with its half of the leading, which Chromium rounds down to a whole pixel. */
function withLeading(ascent: number, descent: number, height: number): number {
  return ascent + Math.floor((height - ascent - descent) / 2 / PX + NUDGE) * PX;
}

function describeText(style: Style): TextStyle {
  const { fontWeight: weight, fontFaces, tabSize } = style, size = usedSize(style);
  const families: string[] = [];
  let ownFonts = false;
  for (const name of style.fontFamily) {
    const own = fontFaces.length > 0 && fontFaces.some((rule) => rule.family === name);
    const family = own ? name : resolveFamily(name);
    if (family !== undefined && !families.includes(family)) families.push(family);
    ownFonts ||= own;
  }
  const text: TextStyle = {
    family: families[0] ?? (style.browser ? "times" : "helvetica"),
    size,
    color: style.color,
    bold: weight >= SEMIBOLD,
    italic: style.italic,
    letterSpacing: style.letterSpacing,
    language: style.language,
    weight: weight === REGULAR || weight === BOLD ? undefined : Math.round(weight),
    fallbacks: families.length > 1 ? families.slice(1) : undefined,
    webFonts: ownFonts ? fontFaces : undefined,
    features: (style.writingMode.startsWith("vertical") ? "vert=1," : "") + style.fontFeatures || undefined,
    wordSpacing: style.wordSpacing,
    tabStop: undefined,
    exact: style.browser,
  };
  if (style.whiteSpaceCollapse !== "collapse") {
    const space = (): number => style.browser ? shapeLine("\u00a0", text).width : TAB_CELL * size;
    text.tabStop = typeof tabSize === "number" ? tabSize : tabSize.spaces * space();
  }
  return text;
}
