import type { CounterStyle } from "./counter-styles.ts";
import type { Color, Direction, Sides } from "../model/style.ts";
import type { Cascaded } from "./cascaded.ts";
import type { Length } from "./length.ts";
import type {
  Alignment,
  BackgroundLayer,
  BorderImage,
  BoxEdge,
  Break,
  ClipPath,
  ContentItem,
  CounterChange,
  CssImage,
  Filter,
  FontFaceRule,
  GridLine,
  Pair,
  Shadow,
  Size,
  Stroke,
  SvgStyle,
  TextDecoration,
  TrackList,
  TrackSize,
  Transform,
} from "./values.ts";

/** Already made block-level where the element floats, is absolutely positioned, or is a flex or grid item. */
export type Display =
  | "none"
  | "contents"
  | "inline"
  | "block"
  | "flow-root"
  | "inline-block"
  | "list-item"
  | "flex"
  | "inline-flex"
  | "grid"
  | "inline-grid"
  | "table"
  | "inline-table"
  | "table-caption"
  | "table-header-group"
  | "table-row-group"
  | "table-footer-group"
  | "table-row"
  | "table-cell"
  | "table-column-group"
  | "table-column"
  | "ruby"
  | "ruby-text";

export type Overflow = "visible" | "hidden" | "clip" | "scroll" | "auto";

/**
 * A computed style. Lengths are points, logical properties are physical, and `currentcolor` is a colour. Percentages
 * and `auto` stay unresolved. It never changes once made, and like elements share one.
 */
export interface Style extends Inherited {
  display: Display;
  /** Whether `display` was inline-level before positioning made it a block, which decides its static position. */
  wasInline: boolean;
  position: "static" | "relative" | "sticky" | "absolute" | "fixed";
  inset: Sides<Length | "auto">;
  zIndex: number | "auto";
  float: "none" | "left" | "right";
  clear: "none" | "left" | "right" | "both";

  boxSizing: "content-box" | "border-box";
  width: Size;
  height: Size;
  minWidth: Size;
  minHeight: Size;
  /** `auto` stands for `none`. */
  maxWidth: Size;
  maxHeight: Size;
  /** Width over height. With `auto`, a picture's own ratio comes first, and it is the content box's. */
  aspectRatio: { ratio: number; auto: boolean } | undefined;
  margin: Sides<Length | "auto">;
  padding: Sides<Length>;
  border: Sides<Stroke>;
  overflowX: Overflow;
  overflowY: Overflow;
  /** Under `none`, a form control has only what its styles draw. */
  appearance: "auto" | "none";
  objectFit: "fill" | "contain" | "cover" | "none" | "scale-down";
  objectPosition: Pair<Length>;

  verticalAlign: Length | "baseline" | "sub" | "super" | "top" | "text-top" | "middle" | "bottom" | "text-bottom";
  unicodeBidi: "normal" | "embed" | "isolate" | "bidi-override" | "isolate-override" | "plaintext";
  textOverflow: "clip" | "ellipsis";
  lineClamp: number | undefined;
  /** For `::first-letter`: how many lines tall a drop cap is, and on which line it stands. */
  initialLetter: { size: number; sink: number } | undefined;
  boxDecorationBreak: "slice" | "clone";

  flexDirection: "row" | "row-reverse" | "column" | "column-reverse";
  flexWrap: "nowrap" | "wrap" | "wrap-reverse" | "balance" | "balance wrap-reverse";
  flexLineCount: number;
  flexGrow: number;
  flexShrink: number;
  flexBasis: Size | "content";
  order: number;
  rowGap: Length | "normal";
  columnGap: Length | "normal";
  justifyContent: Alignment;
  alignContent: Alignment;
  justifyItems: Alignment;
  alignItems: Alignment;
  justifySelf: Alignment;
  alignSelf: Alignment;

  gridTemplateColumns: TrackList | undefined;
  gridTemplateRows: TrackList | undefined;
  /** A name for each cell, or an empty string. */
  gridTemplateAreas: string[][] | undefined;
  gridAutoColumns: TrackSize[];
  gridAutoRows: TrackSize[];
  gridAutoFlow: { column: boolean; dense: boolean };
  gridRowStart: GridLine;
  gridRowEnd: GridLine;
  gridColumnStart: GridLine;
  gridColumnEnd: GridLine;

  tableLayout: "auto" | "fixed";
  /** Set on a table of data that takes our own look: see "How tables look" in `docs/internals/composing.md`. */
  dataTable: boolean;

  columnCount: number | "auto";
  columnWidth: number | "auto";
  columnRule: Stroke;
  columnSpan: "none" | "all";
  columnFill: "balance" | "auto";

  breakBefore: Break;
  breakAfter: Break;
  breakInside: Break;
  /** A page's name, or an empty string for `auto`. */
  page: string;

  /** Undefined for `normal` and `none`. */
  content: ContentItem[] | undefined;
  counterReset: CounterChange[] | undefined;
  counterIncrement: CounterChange[] | undefined;
  counterSet: CounterChange[] | undefined;
  stringSet: { name: string; content: ContentItem[] }[] | undefined;

  backgroundColor: Color;
  backgroundColorClip: BoxEdge | "text";
  /** The topmost first. */
  backgroundLayers: BackgroundLayer[] | undefined;
  /** Top left, top right, bottom right and bottom left. Undefined when every corner is square. */
  borderRadius: Pair<Length>[] | undefined;
  /** Painted in place of the border's own colours. */
  borderImage: BorderImage | undefined;
  outline: Stroke;
  outlineOffset: number;
  boxShadow: Shadow[] | undefined;
  opacity: number;
  /** With `translate`, `rotate` and `scale` in front. */
  transform: Transform[] | undefined;
  transformOrigin: Pair<Length>;
  filter: Filter[] | undefined;
  /** Also set by `clip`. */
  clipPath: ClipPath | undefined;
  maskLayers: BackgroundLayer[] | undefined;
  mixBlendMode: string;
  /** Something else makes it a stacking context, such as `isolation` or `backdrop-filter`. */
  isolated: boolean;
  /** Something else makes it contain fixed and absolute boxes, such as `contain`, `will-change` or `backdrop-filter`. */
  containsPositioned: boolean;
  /** From `contain` and `container-type`. Each makes it a formatting root, and the last two ignore its content's size. */
  containment: "none" | "layout" | "inline-size" | "size";
}

export interface Inherited {
  /** True in a whole HTML document, which is set as a browser sets it. False where our own defaults apply. */
  browser: boolean;
  color: Color;
  visibility: "visible" | "hidden" | "collapse";
  direction: Direction;
  /** Whether `dir` or `direction` set it. Otherwise, under our defaults, each paragraph follows its own text. */
  directionGiven: boolean;
  writingMode: "horizontal-tb" | "vertical-rl" | "vertical-lr" | "sideways-lr";
  /** A BCP 47 tag, from `lang`. */
  language: string | undefined;

  /** As written, in lower case. */
  fontFamily: readonly string[];
  /** The `@font-face` rules of the markup. One list is shared by all of its styles. */
  fontFaces: readonly FontFaceRule[];
  fontSize: number;
  fontWeight: number;
  italic: boolean;
  /** With `all`, capitals are made small too. */
  smallCaps: boolean | "all";
  /** OpenType features from `font-variant-*`, `font-kerning` and `font-feature-settings`, as in `tnum=1,kern=0`. */
  fontFeatures: string;
  lineHeight: "normal" | number | { factor: number };
  letterSpacing: number;
  wordSpacing: number;

  /** `-webkit-center` and its kin, which `<center>` and `align` give, also set `alignBlocks`. */
  textAlign: "start" | "end" | "left" | "right" | "center" | "justify";
  /** Whether `textAlign` was set by an author or a tool, rather than left at a default. */
  textAlignGiven: boolean;
  alignBlocks: boolean;
  textAlignLast: "auto" | "start" | "end" | "left" | "right" | "center" | "justify";
  textIndent: Length;
  textTransform: "none" | "uppercase" | "lowercase" | "capitalize";
  whiteSpaceCollapse: "collapse" | "preserve" | "preserve-breaks" | "break-spaces";
  textWrap: "wrap" | "nowrap" | "balance" | "pretty";
  /** `word-break: break-word` is `anywhere`. */
  overflowWrap: "normal" | "break-word" | "anywhere";
  wordBreak: "normal" | "break-all" | "keep-all";
  hyphens: "none" | "manual" | "auto";
  /** A count of spaces, or a length. */
  tabSize: { spaces: number } | number;
  /** Its own and those that its ancestors pass on. Floats, positioned boxes and atomic inlines start afresh. */
  textDecorations: TextDecoration[] | undefined;
  textShadow: Shadow[] | undefined;
  /** `-webkit-text-fill-color`, where it is not `color`. */
  textFillColor: Color | undefined;
  textStroke: { width: number; color: Color } | undefined;
  /** Opening and closing marks, outermost first. Undefined for `auto`. */
  quotes: Pair<string>[] | undefined;

  /** A counter style's name, `none`, or a marker's own text. */
  listStyleType: CounterStyle;
  listStylePosition: "outside" | "inside";
  listStyleImage: CssImage | undefined;

  borderCollapse: "separate" | "collapse";
  borderSpacing: Pair<number>;
  captionSide: "top" | "bottom";
  emptyCells: "show" | "hide";
  orphans: number;
  widows: number;
  accentColor: Color | undefined;
  svg: SvgStyle;
  /** What only the cascade reads. Unset until it has styled an element. */
  cascaded: Cascaded | undefined;
}
