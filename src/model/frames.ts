import type { Conformance, Metadata } from "./document.ts";
import type { GlyphRun } from "./glyphs.ts";
import type { Image } from "./image.ts";
import type { PageSize } from "./page.ts";
import type { Border, Color } from "./style.ts";

/** What layout hands the writer, in painting and reading order. Points, from the page's top left corner. */
export type Frame = TextFrame | RectFrame | PathFrame | ImageFrame | LinkFrame | AnchorFrame | BeginFrame | EndFrame;

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface TextFrame {
  kind: "text";
  /** The run's left edge and baseline. */
  x: number;
  y: number;
  run: GlyphRun;
  color: Color;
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
  fill?: Color;
  stroke?: Border;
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

/** A destination, inside the tag that it names. The first of a name counts. */
export interface AnchorFrame {
  kind: "anchor";
  name: string;
  x: number;
  y: number;
}

/** The frames up to the matching `end` belong to the tag. Pairs nest, and are balanced on each page. */
export interface BeginFrame {
  kind: "begin";
  tag: Tag;
}

export interface EndFrame {
  kind: "end";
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
  /** For an `Artifact` that is page furniture. */
  furniture?: "Header" | "Footer";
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
  bookmarks: Bookmark[];
  pageCount: number;
  /** Painted on demand, so that one page's frames exist at a time. `begin` and `end` come only when `tagged`. */
  page(index: number, tagged: boolean): Page;
}
