/** sRGB as 0xRRGGBB. The byte above those is the transparency, so a plain number is opaque. */
export type Color = number;

export const TRANSPARENT: Color = 0xff << 24;

/** From 0 to 1. */
export function alphaOf(color: Color): number {
  return 1 - (color >>> 24) / 255;
}

export function withAlpha(color: Color, alpha: number): Color {
  return Math.round((1 - alpha) * 255) << 24 | color & 0xffffff;
}

/** Red, green and blue, from 0 to 1. */
export function channelsOf(color: Color): number[] {
  return [(color >> 16 & 255) / 255, (color >> 8 & 255) / 255, (color & 255) / 255];
}

export function colorOf(channels: readonly number[], alpha = 1): Color {
  const [red, green, blue] = channels.map((level) => Math.round(Math.max(0, Math.min(1, level)) * 255));
  return withAlpha(red << 16 | green << 8 | blue, alpha);
}

/** From 0 for black to 1 for white. */
export function greyOf(level: number): Color {
  return Math.round(level * 255) * 0x010101;
}

export type Align = "left" | "center" | "right" | "justify";
export type Direction = "ltr" | "rtl";

export interface Sides<T = number> {
  top: T;
  right: T;
  bottom: T;
  left: T;
}

export interface Border {
  width: number;
  color: Color;
  style?: "dashed" | "dotted" | "double";
}

/** Fully resolved: nothing is inherited after parsing. Never changed once made, so spans and cells share one. */
export interface TextStyle {
  /** A built-in family, or one from `fonts_dir` or `webFonts`, in lower case. */
  family: string;
  size: number;
  color: Color;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  letterSpacing?: number;
  /** A BCP 47 tag. It chooses among Han letterforms. */
  language?: string;
  /** From 1 to 1000, where it is neither 400 nor 700. `bold` is then set from 600 up. */
  weight?: number;
  /** The families to try, in order, for a character that `family` lacks. */
  fallbacks?: readonly string[];
  /** A document's own fonts, which come before any other family of the same name. */
  webFonts?: readonly WebFont[];
  /** OpenType features, as in `tnum=1,kern=0`. */
  features?: string;
  wordSpacing?: number;
  /** The distance between tab stops. */
  tabStop?: number;
  /** Lines are measured with the font's own widths, not rounded ones, so that they end where a browser's do. */
  exact?: boolean;
  /** Emoji are outlines in the text's colour, for a caller that can draw nothing else. */
  monochrome?: boolean;
}

/** A font that a document brings with it. */
export interface WebFont {
  /** In lower case. */
  family: string;
  weight: readonly [least: number, most: number];
  italic: boolean;
  unicodeRange?: (readonly [first: number, last: number])[];
  /** As the file has them: TrueType, OpenType, WOFF or WOFF2. */
  bytes: Uint8Array;
}

export function evenSides<T>(value: T): Sides<T> {
  return { top: value, right: value, bottom: value, left: value };
}
