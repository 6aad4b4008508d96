/**
 * The page model: what a page draws, as plain data. Lengths are points from the top left of the page as it is shown
 * (cropped and turned), so y runs downward. Every list is in drawing order.
 */
import type { Rect } from "../../model/frames.ts";
import type { Matrix } from "../../model/matrix.ts";

export interface PageContent {
  width: number;
  height: number;
  /** Hidden ones too. */
  glyphs: Glyph[];
  /** The rest lists only what shows. */
  rules: PaintedRule[];
  fills: Fill[];
  drawings: PaintedDrawing[];
  images: PaintedImage[];
  /** Some of the content could not be decoded or followed, so the page may show more than is listed. */
  incomplete: boolean;
}

/** One for each font of a file, so it can be compared by identity. */
export interface PdfFace {
  /** Without a subset's prefix. */
  name: string;
  /** As in CSS: 400 is regular and 700 bold. */
  weight: number;
  italic: boolean;
  monospace: boolean;
  /** How far letters reach above and below the baseline, and the width of a space: positive shares of the size. */
  ascent: number;
  descent: number;
  spaceWidth: number;
}

/** The innermost marked content around something, with what it inherits from the outer ones. */
export interface ContentMark {
  tag: string;
  /** The id by which the structure tree refers to it. */
  mcid?: number;
  /** Where the id counts within a form and not within the page: that form's /StructParents. */
  structParents?: number;
  /** Inside an artifact: its subtype or type, such as `Header`, `Watermark` or `Pagination`, or "" if it has none. */
  artifact?: string;
  /** Replaces the text of all the glyphs that share this object. Their own `text` is left as the font gives it. */
  actual?: { text: string };
}

/** What the glyphs of one text-showing operator share. */
export interface TextRun {
  font: PdfFace;
  /** The height of the em on the page. */
  size: number;
  /** The unit vector along which glyphs advance: (1, 0) in ordinary text, and (0, 1) in vertical writing. */
  dx: number;
  dy: number;
  /** From the baseline to one em above it: (0, -size) in ordinary text. In vertical writing, across the column. */
  upX: number;
  upY: number;
  /** Vertical writing, where a glyph's origin is the middle of its top edge. */
  vertical: boolean;
  /** 0xRRGGBB. */
  color: number;
  /** Filled and stroked, which makes a regular font look bold. */
  emboldened: boolean;
  mark?: ContentMark;
  /** Drawn by an annotation's appearance: its subtype, such as `Widget` or `FreeText`. */
  annotation?: string;
  /** The source operator, as its place among all that the page paints. Shapes and images share the count. */
  order: number;
}

/** Why no viewer shows a glyph. */
export type Hidden =
  | "render-mode"
  | "clipped"
  | "off-page"
  | "transparent"
  | "tiny"
  | "layer"
  | "same-color"
  | "covered";

export interface Glyph {
  /** What it reads as, with ligatures spelt out. U+FFFD if the font does not say; empty for a further part of a letter. */
  text: string;
  /** Its origin, on the baseline. */
  x: number;
  y: number;
  /** Its own width along the run's direction, without character and word spacing. Never negative. */
  advance: number;
  run: TextRun;
  hidden: Hidden | undefined;
  /** Part of a scan's recognised layer: not painted itself, but a picture shows it. It does not count as hidden. */
  recognised: boolean;
  /** Its text is unknown, a guess, or contradicted by the font. */
  doubtful: boolean;
}

interface Painted extends Rect {
  order: number;
  mark?: ContentMark;
}

/** In points. A filled rectangle no thicker is a rule, and a stroke that is thicker can be the ground for text. */
export const MAX_RULE_THICKNESS = 3;

/** A horizontal or vertical line, as the box that it inks: a stroked segment, or a filled rectangle that is thin. */
export interface PaintedRule extends Painted {
  color: number;
}

/** A filled upright rectangle that is no rule, or a stroke as thick as a line of text. */
export interface Fill extends Painted {
  color: number;
}

/** The bounds of any other path, or of a gradient or a pattern. */
export interface PaintedDrawing extends Painted {
  kind: "path" | "shading" | "pattern";
  filled: boolean;
  /** How many lines and curves a path has, and how many of them are curves. */
  segments: number;
  curves: number;
}

/** The bounds of an image, as far as it is not clipped. */
export interface PaintedImage extends Painted {
  pixelWidth: number;
  pixelHeight: number;
  /** From the unit square, in which the image's first row lies at y = 1, to the page. */
  matrix: Matrix;
}

/** The upright box around a glyph's advance, from its font's ascent to its descent. */
export function glyphBox({ x, y, advance, run }: Pick<Glyph, "x" | "y" | "advance" | "run">): Rect {
  const above = run.vertical ? 0.5 : run.font.ascent, below = run.vertical ? 0.5 : run.font.descent;
  const alongX = advance * run.dx, alongY = advance * run.dy;
  return {
    x: x + Math.min(0, alongX) + Math.min(above * run.upX, -below * run.upX),
    y: y + Math.min(0, alongY) + Math.min(above * run.upY, -below * run.upY),
    width: Math.abs(alongX) + (above + below) * Math.abs(run.upX),
    height: Math.abs(alongY) + (above + below) * Math.abs(run.upY),
  };
}
