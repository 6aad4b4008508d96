import type { Barcode, Chart } from "./graphics.ts";
import type { Image } from "./image.ts";
import type { PageSize } from "./page.ts";
import type { Align, Border, Color, Direction, Length, Sides, TextStyle } from "./style.ts";

/** Blocks are plain data and never change once made. Lengths are points. */
export type Block =
  | Paragraph
  | Box
  | Columns
  | List
  | Table
  | Picture
  | Rule
  | Contents
  | PageBreak
  | ChartBlock
  | BarcodeBlock;

export interface BlockBase {
  /** Neighbours share the larger of their two gaps. A gap vanishes at a page break. */
  spaceBefore?: number;
  spaceAfter?: number;
  /** Starts on the page where the next block starts. Headings always do. */
  keepWithNext?: boolean;
  /** Names that `#name` links point at. */
  anchors?: string[];
}

export interface Span {
  /** Set as it stands: spaces are kept, `\n` ends a line and `\t` moves to the next tab stop. */
  text: string;
  style: TextStyle;
  /** Stands in the line like one letter, on the baseline. `text` is then U+FFFC. */
  picture?: Picture;
  /** A footnote's body. `text` is then its mark, and the body goes to the foot of the mark's page. */
  note?: Block[];
}

export interface Paragraph extends BlockBase {
  kind: "paragraph";
  /** At least one. */
  spans: Span[];
  /** 1 to 6 for a heading. */
  level?: number;
  /** Source code: indentation matters, and a line with no break point wraps anywhere. */
  code?: boolean;
  /** Unset: the side where its direction starts. */
  align?: Align;
  /** Unset: detected from the text. */
  direction?: Direction;
  /** A multiple of the largest font size in each line. */
  lineSpacing?: number;
  /** Moves the first line in from the side where it starts; when negative, out. */
  indent?: number;
}

export interface Decoration {
  padding?: Sides;
  border?: Partial<Sides<Border>>;
  background?: Color;
}

/** Blocks stacked inside a padding, border and background. Widths include padding and border. */
export interface Box extends BlockBase, Decoration {
  kind: "box";
  blocks: Block[];
  role?: "quote";
  /** Unset: all there is. `fit`: as narrow as the content allows. */
  width?: Length | "fit";
  maxWidth?: Length;
  minHeight?: number;
  /** Where the content sits in a box that is taller. */
  verticalAlign?: VerticalAlign;
  marginLeft?: number;
  marginRight?: number;
  /** Where a box narrower than its parent sits. */
  align?: Align;
  radius?: number;
  /** Breaks across pages only when it is taller than one. */
  keepTogether?: boolean;
}

/** Boxes side by side, as in a flex row. An item with no `width` starts at its content's width. */
export interface Columns extends BlockBase {
  kind: "columns";
  items: { box: Box; grow?: number }[];
  gap?: number;
  /** Items that do not fit at their starting width go on in a further row. */
  wrap?: boolean;
  justify?: "start" | "center" | "end" | "space-between" | "space-around";
  /** Unset: every box is as tall as the tallest. */
  verticalAlign?: VerticalAlign;
  direction?: Direction;
}

export type VerticalAlign = "top" | "middle" | "bottom";

export interface List extends BlockBase {
  kind: "list";
  /** The markers' style. */
  style: TextStyle;
  ordered?: boolean;
  direction?: Direction;
  items: ListItem[];
}

export interface ListItem {
  /** As printed, such as `3.` or `•`; empty for none. */
  marker: string;
  /** Set for a task: a check box replaces the marker. */
  checked?: boolean;
  blocks: Block[];
}

/** What a cell looks like. Tables hold few of these, shared among many cells. */
export interface CellStyle extends Decoration {
  /** For cells whose content is a string. */
  text: TextStyle;
  lineSpacing?: number;
  /** Unset: the column's alignment; failing that, right in a column of numbers, else where the text starts. */
  align?: Align;
  verticalAlign?: VerticalAlign;
  /** A `th`. */
  header?: boolean;
  /** Drawn at the two ends of the cell's row. */
  rowEnds?: { left?: Border; right?: Border };
}

/** A bare string takes its row's style, which keeps large tables small. */
export type Cell = string | RichCell;

export interface RichCell {
  /** A paragraph in it with no `align` of its own takes the cell's. */
  content: string | Block[];
  style: CellStyle;
  colSpan?: number;
  rowSpan?: number;
  width?: Length;
}

export interface Row {
  /** As in HTML: slots that an earlier span covers are left out, and a row may be short. */
  cells: Cell[];
  style: CellStyle;
}

export interface Column {
  width?: Length;
  align?: Align;
}

export interface Table extends BlockBase {
  kind: "table";
  /** Repeated on every page. Spans stay within their section. */
  head: Row[];
  body: Row[];
  /** Set once, at the end. */
  foot: Row[];
  caption?: Block[];
  columns?: Column[];
  /** Unset: all there is, or the sum of the columns when each has a width in points. */
  width?: Length | "fit";
  align?: Align;
  /** Unset: detected from the first row. */
  direction?: Direction;
}

export interface Picture extends BlockBase, Decoration {
  kind: "picture";
  image: Image;
  /** Rounds the corners of the image and of its border. */
  radius?: number;
  /** With both, the picture fits inside them and keeps its shape. It always shrinks to fit the page. */
  width?: Length;
  height?: number;
  align?: Align;
  /** An empty string marks a decoration. */
  alt?: string;
  link?: string;
}

export interface Rule extends BlockBase {
  kind: "rule";
  border: Border;
}

/** A table of contents, made from the document's headings. */
export interface Contents extends BlockBase {
  kind: "contents";
  style: TextStyle;
}

/** May stand at any depth of boxes. */
export interface PageBreak extends BlockBase {
  kind: "page_break";
  /** Always starts a page, of this size. Unset: the size stays, and a page that is still empty is used. */
  size?: PageSize;
}

export interface ChartBlock extends BlockBase {
  kind: "chart";
  chart: Chart;
}

export interface BarcodeBlock extends BlockBase {
  kind: "barcode";
  barcode: Barcode;
  align?: Align;
}
