import type { Metadata } from "./document.ts";
import type { Field } from "./field.ts";
import type { GlyphRun } from "./glyphs.ts";
import type { Image } from "./image.ts";
import type { Matrix } from "./matrix.ts";
import type { PageSize } from "./page.ts";
import type { Attachment, Conformance } from "./standards.ts";
import type { Border, Color } from "./style.ts";

/** What layout hands the writer, in painting order. Points, from the page's top left corner. */
export type Frame = InkFrame | LinkFrame | FieldFrame | AnchorFrame | BeginFrame | EndFrame | OrderFrame;
export type InkFrame = TextFrame | RectFrame | PathFrame | ImageFrame | GroupFrame;

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Paint = Color | GradientPaint | TilePaint;

export interface GradientPaint {
  kind: "gradient";
  /** Two points for a linear gradient; two circles (x, y, radius) for a radial one. The end colours go on for ever. */
  coordinates: number[];
  /** From offset 0 to offset 1. Colour and alpha are interpolated separately. */
  stops: { offset: number; color: Color }[];
  /** From `coordinates` to those of the frame. */
  matrix: Matrix;
}

/** Repeats what `frames` paint between the origin and (`width`, `height`). */
export interface TilePaint {
  kind: "tile";
  frames: Frame[];
  width: number;
  height: number;
  matrix: Matrix;
}

export interface Pen extends Omit<Border, "color"> {
  color: Paint;
  cap?: "butt" | "round" | "square";
  join?: "miter" | "round" | "bevel";
  miterLimit?: number;
  /** In place of `style`: lengths on and off in turn. */
  dashes?: number[];
  dashOffset?: number;
}

export interface TextFrame {
  kind: "text";
  /** The run's left edge and baseline. */
  x: number;
  y: number;
  run: GlyphRun;
  color: Paint;
  stroke?: Pen;
  /** Degrees anticlockwise about (x, y). */
  rotate?: number;
}

/** Filled. Solid rules are thin rectangles. */
export interface RectFrame extends Rect {
  kind: "rect";
  color: Color;
}

export type PathStep =
  | readonly ["move" | "line", x: number, y: number]
  | readonly ["curve", x1: number, y1: number, x2: number, y2: number, x: number, y: number]
  | readonly ["close"];

export interface PathFrame {
  kind: "path";
  steps: PathStep[];
  fill?: Paint;
  evenOdd?: boolean;
  stroke?: Pen;
}

export interface Clip {
  steps: PathStep[];
  evenOdd?: boolean;
}

/** One that is used again, as the same object, is stored once. Text in it is only a shape, and is not extracted. */
export interface Mask {
  by: "Alpha" | "Luminosity";
  frames: Frame[];
}

/** Frames that are transformed, clipped or composited together. Its clip and mask are transformed with them. */
export interface GroupFrame {
  kind: "group";
  frames: Frame[];
  transform?: Matrix;
  clip?: Clip;
  opacity?: number;
  /** As CSS names it. */
  blendMode?: string;
  mask?: Mask;
  /** Blend modes inside it do not reach what lies behind it. */
  isolated?: boolean;
}

export interface ImageFrame extends Rect {
  kind: "image";
  image: Image;
  /** Only what lies inside this outline shows. */
  clip?: PathStep[];
}

/** A clickable area, inside its `Link` tag. */
export interface LinkFrame extends Rect {
  kind: "link";
  /** A URL, or `#name` for an anchor. A link whose anchor does not exist is left out. */
  target: string;
  description: string;
}

/** A form field's widget. */
export interface FieldFrame extends Rect {
  kind: "field";
  field: Field;
  /** From its own corner: its value, or the mark that it has when it is ticked. */
  appearance: Frame[];
  /** For a check box or a radio button whose box is not on the page: its look when it is not ticked. */
  unticked?: Frame[];
}

/** A destination, inside the tag that it names. The first of a name counts. */
export interface AnchorFrame {
  kind: "anchor";
  name: string;
  x: number;
  y: number;
}

/** The frames up to the matching `end` belong to the tag. Pairs nest, and are balanced in each page and group. */
export interface BeginFrame {
  kind: "begin";
  tag: Tag;
}

export interface EndFrame {
  kind: "end";
}

/**
 * Gives what follows its place in the reading order. Flows are read in the order in which they are first named, and
 * what has the same place is read as it is painted.
 */
export interface OrderFrame {
  kind: "order";
  flow: object;
  order: number;
}

export type Role =
  | "Artifact"
  | "P"
  | `H${1 | 2 | 3 | 4 | 5 | 6}`
  | "Code"
  | "BlockQuote"
  | "Caption"
  | "L"
  | "LI"
  | "Lbl"
  | "LBody"
  | "Table"
  | "TR"
  | "TH"
  | "TD"
  | "Figure"
  | "Formula"
  | "Form"
  | "Link"
  | "Span"
  | "Reference"
  | "FENote"
  | "TOC"
  | "TOCI";

/**
 * An element of the structure tree. One that continues, on the same page or a later one, begins the same object again.
 * Rectangles and paths outside a `Figure` are decoration, and so is everything inside an `Artifact`.
 */
export interface Tag {
  role: Role;
  /** The entry that it came from, for locating a fault. Set on top-level tags and on figures. */
  blockId?: string;
  alt?: string;
  language?: string;
  colSpan?: number;
  rowSpan?: number;
  scope?: "Row" | "Column";
  /** For `L`. */
  ordered?: boolean;
  /** For `TOCI` and `Reference`: the name of the anchor inside the element that it refers to. */
  refersTo?: string;
  /** For an `Artifact` of the type `Pagination`. */
  pagination?: "Header" | "Footer";
}

export interface Page extends PageSize {
  frames: Frame[];
}

export interface Bookmark {
  title: string;
  /** From 1. */
  level: number;
  anchor: string;
}

/** A laid-out document, as the writer reads it. */
export interface Publication {
  metadata: Metadata;
  conformance: Conformance[];
  attachments?: Attachment[];
  bookmarks: Bookmark[];
  pageCount: number;
  /** Painted on demand, so that one page's frames exist at a time. `begin` and `end` come only when `tagged`. */
  page(index: number, tagged: boolean): Page;
}
