// The blocks that format 1 stored. Lengths are points.
import type { Barcode, Chart } from "../../model/graphics.ts";
import type { Image } from "../../model/image.ts";
import type { PageSize } from "../../model/page.ts";
import type { Align, Border, Color, Direction, Sides, TextStyle } from "../../model/style.ts";

export interface SpanStyle extends TextStyle {
  strike?: boolean;
  /** Raises the baseline; negative for a subscript. */
  rise?: number;
  background?: Color;
  link?: string;
}

/** Whether text has more than a font and a colour. */
export function isMarked({ underline, strike, rise, background, link, language }: SpanStyle): boolean {
  return Boolean(underline || strike || rise || link || language) || background !== undefined;
}

export type Length = number | { percent: number };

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
  spaceBefore?: number;
  spaceAfter?: number;
  keepWithNext?: boolean;
  anchors?: string[];
}

export interface Span {
  text: string;
  style: SpanStyle;
  picture?: Picture;
  note?: Block[];
}

export interface Paragraph extends BlockBase {
  kind: "paragraph";
  spans: Span[];
  level?: number;
  code?: boolean;
  align?: Align;
  direction?: Direction;
  lineSpacing?: number;
  indent?: number;
}

export interface Decoration {
  padding?: Sides;
  border?: Partial<Sides<Border>>;
  background?: Color;
}
export interface Box extends BlockBase, Decoration {
  kind: "box";
  blocks: Block[];
  role?: "quote";
  width?: Length | "fit";
  maxWidth?: Length;
  minHeight?: number;
  verticalAlign?: VerticalAlign;
  marginLeft?: number;
  marginRight?: number;
  align?: Align;
  radius?: number;
  keepTogether?: boolean;
}
export interface Columns extends BlockBase {
  kind: "columns";
  items: { box: Box; grow?: number }[];
  gap?: number;
  wrap?: boolean;
  justify?: "start" | "center" | "end" | "space-between" | "space-around";
  verticalAlign?: VerticalAlign;
  direction?: Direction;
}

export type VerticalAlign = "top" | "middle" | "bottom";

export interface List extends BlockBase {
  kind: "list";
  style: TextStyle;
  ordered?: boolean;
  direction?: Direction;
  items: ListItem[];
}

export interface ListItem {
  marker: string;
  checked?: boolean;
  blocks: Block[];
}
export interface CellStyle extends Decoration {
  text: SpanStyle;
  lineSpacing?: number;
  align?: Align;
  verticalAlign?: VerticalAlign;
  header?: boolean;
  rowEnds?: { left?: Border; right?: Border };
}
export type Cell = string | RichCell;

export interface RichCell {
  content: string | Block[];
  style: CellStyle;
  colSpan?: number;
  rowSpan?: number;
  width?: Length;
}

export interface Row {
  cells: Cell[];
  style: CellStyle;
}

export interface Column {
  width?: Length;
  align?: Align;
}

export interface Table extends BlockBase {
  kind: "table";
  head: Row[];
  body: Row[];
  foot: Row[];
  caption?: Block[];
  columns?: Column[];
  width?: Length | "fit";
  align?: Align;
  direction?: Direction;
}

export interface Picture extends BlockBase, Decoration {
  kind: "picture";
  image: Image;
  radius?: number;
  width?: Length;
  height?: number;
  align?: Align;
  alt?: string;
  link?: string;
}

export interface Rule extends BlockBase {
  kind: "rule";
  border: Border;
}
export interface Contents extends BlockBase {
  kind: "contents";
  style: TextStyle;
}
export interface PageBreak extends BlockBase {
  kind: "page_break";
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
