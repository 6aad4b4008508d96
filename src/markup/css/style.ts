import type { Columns, VerticalAlign } from "../../model/blocks.ts";
import {
  type Align,
  type Border,
  type Color,
  type Direction,
  evenSides,
  type Length,
  type Sides,
  type TextStyle,
} from "../../model/style.ts";
import { WHITE } from "../color.ts";

/** What an element hands down to its children. */
export interface InheritedStyle {
  text: TextStyle;
  rootSize: number;
  /** The colour behind the element's content. */
  backdrop: Color;
  /** The author put something behind the text that is not drawn, so light text may be unreadable. */
  backdropLost: boolean;
  /** The text's colour is the author's, and not a default. */
  colorChosen: boolean;
  opacity: number;
  align: Align | undefined;
  direction: Direction | undefined;
  lineSpacing: number | undefined;
  /** Of a paragraph's first line. */
  indent: number;
  whiteSpace: "normal" | "nowrap" | "pre" | "pre-line";
  transform: string;
  /** A counter style's name or a quoted string. Unset: the list's default. */
  listStyle: string | undefined;
  listDepth: number;
  headingLevel: number | undefined;
  code: boolean;
  /** Custom properties, chained to the parent's by prototype. */
  variables: Record<string, string | undefined>;
}

export interface BorderSide {
  width: number;
  style: string;
  /** Unset: the text's colour. */
  color?: Color;
}

export interface BoxStyle {
  display: "none" | "inline" | "inline-block" | "block" | "flex" | "grid";
  margin: Sides<number | "auto">;
  padding: Sides;
  border: Sides<BorderSide>;
  background: Color | undefined;
  radius: number;
  width: Length | "fit" | undefined;
  minWidth: Length | undefined;
  maxWidth: Length | undefined;
  height: number | undefined;
  maxHeight: number | undefined;
  /** Its height is that of a screen or a sheet. */
  fillsPage: boolean;
  /** Where the author gave the parent one. */
  parentHeight: number | undefined;
  borderBox: boolean;
  verticalAlign: VerticalAlign | undefined;
  float: "left" | "right" | undefined;
  clear: boolean;
  breakBefore: boolean;
  breakAfter: boolean;
  keepTogether: boolean;
  keepWithNext: boolean;
  flexDirection: string;
  wrap: boolean;
  justify: Columns["justify"];
  alignItems: VerticalAlign | undefined;
  rowGap: number;
  columnGap: number;
  grow: number;
  basis: Length | undefined;
  gridColumns: Track[] | undefined;
  /** Infinity for the whole row. */
  gridSpan: number;
  /** For `::before` and `::after`. */
  content: string | undefined;
  counterReset: CounterChange[];
  counterIncrement: CounterChange[];
}

export type CounterChange = [name: string, value?: number];

/** A grid column: a length, or a share of what is left. */
export type Track = { width: Length } | { grow: number };

/** An element's computed style. Elements that are styled alike share one, so it never changes. */
export interface Style extends InheritedStyle, BoxStyle {
  /** What the author set, as against our defaults. A box's sides are `margin-top` and so on, but `border` is one. */
  authored: Set<string>;
  /** Declarations outside the subset, as a warning names them. */
  ignored: string[];
}

export const SIDES = ["top", "right", "bottom", "left"] as const;

const NO_BORDER: BorderSide = { width: 2.25, style: "none" };

export function rootStyle(font: TextStyle): Style {
  return childStyle({
    text: font,
    rootSize: font.size,
    backdrop: WHITE,
    backdropLost: false,
    colorChosen: false,
    opacity: 1,
    align: undefined,
    direction: undefined,
    lineSpacing: undefined,
    indent: 0,
    whiteSpace: "normal",
    transform: "none",
    listStyle: undefined,
    listDepth: 0,
    headingLevel: undefined,
    code: false,
    variables: Object.create(null),
  });
}

/** The style of a child for which nothing is declared. */
export function childStyle(parent: InheritedStyle, parentHeight?: number): Style {
  return {
    ...parent,
    text: { ...parent.text },
    display: "inline",
    margin: evenSides<number | "auto">(0),
    padding: evenSides(0),
    border: evenSides(NO_BORDER),
    background: undefined,
    radius: 0,
    width: undefined,
    minWidth: undefined,
    maxWidth: undefined,
    height: undefined,
    maxHeight: undefined,
    fillsPage: false,
    parentHeight,
    borderBox: false,
    verticalAlign: undefined,
    float: undefined,
    clear: false,
    breakBefore: false,
    breakAfter: false,
    keepTogether: false,
    keepWithNext: false,
    flexDirection: "row",
    wrap: false,
    justify: undefined,
    alignItems: undefined,
    rowGap: 0,
    columnGap: 0,
    grow: 0,
    basis: undefined,
    gridColumns: undefined,
    gridSpan: 1,
    content: undefined,
    counterReset: [],
    counterIncrement: [],
    authored: new Set(),
    ignored: [],
  };
}

/** The sides that are drawn; undefined when none is. */
export function bordersOf({ border, text }: Style): Partial<Sides<Border>> | undefined {
  let drawn: Partial<Sides<Border>> | undefined;
  for (const side of SIDES) {
    const { width, style, color = text.color } = border[side];
    if (width <= 0 || style === "none" || style === "hidden") continue;
    (drawn ??= {})[side] = style === "dashed" || style === "dotted" || style === "double"
      ? { width, color, style }
      : { width, color };
  }
  return drawn;
}

export function isUnderlinedByBorder(style: Style): boolean {
  return Object.keys(bordersOf(style) ?? {}).join() === "bottom";
}

/** In points, with `auto` and negative margins as none. */
export function marginOf({ margin }: Style, side: keyof Sides): number {
  return margin[side] === "auto" ? 0 : Math.max(0, margin[side]);
}

export function isInline({ display }: Style): boolean {
  return display === "inline" || display === "inline-block";
}
