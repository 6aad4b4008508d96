// The computed values that are more than a keyword, a number or a length.
import type { Clip } from "../model/frames.ts";
import type { Image } from "../model/image.ts";
import type { Color, WebFont } from "../model/style.ts";
import type { CounterStyle } from "./counter-styles.ts";
import type { Length } from "./length.ts";

export type Size = Length | "auto" | "min-content" | "max-content" | "fit-content" | "stretch";
export type Pair<T> = readonly [x: T, y: T];
export type BoxEdge = "border-box" | "padding-box" | "content-box";
export type LineStyle =
  | "none"
  | "hidden"
  | "solid"
  | "dashed"
  | "dotted"
  | "double"
  | "groove"
  | "ridge"
  | "inset"
  | "outset";

/** A border's side, an outline or a column rule. `width` is 0 when the style is `none` or `hidden`. */
export interface Stroke {
  width: number;
  style: LineStyle;
  color: Color;
  /** Takes the place of its colour in the shades of a sunken or raised line. */
  shadedFrom?: Color;
}

/** With no colour it is a transition hint. A stop that was written with two positions is two stops. */
export interface ColorStop {
  color?: Color;
  /** In a conic gradient, a number is degrees and a percentage is of the full turn. */
  position?: Length;
}

export type Gradient =
  & { stops: ColorStop[]; repeating: boolean }
  & (
    /** Degrees clockwise from straight up, or a corner, in which -1 is left or top. */
    | { kind: "linear"; direction: number | Pair<-1 | 1> }
    | {
      kind: "radial";
      circle: boolean;
      size: "closest-side" | "closest-corner" | "farthest-side" | "farthest-corner" | Pair<Length>;
      center: Pair<Length>;
    }
    | { kind: "conic"; from: number; center: Pair<Length> }
  );

/** A `url()` is read after the cascade, and only if it is used. One that cannot be read has a warning and no image. */
export type CssImage = Gradient | {
  kind: "picture";
  image: Image | undefined;
  /** For `url(#id)`, which names an element and no file. */
  id?: string;
};

export interface BackgroundLayer {
  image: CssImage;
  size: "cover" | "contain" | Pair<Length | "auto">;
  position: Pair<Length>;
  repeat: Pair<"repeat" | "no-repeat" | "space" | "round">;
  origin: BoxEdge;
  clip: BoxEdge | "text";
  blendMode: string;
  /** For a mask: how it combines with the layers below. */
  composite?: "add" | "subtract" | "intersect" | "exclude";
  /** It is placed in the page's area, and not in its box. */
  fixed?: boolean;
}

/** The lists run clockwise from the top. */
export interface BorderImage {
  source: CssImage;
  slice: Length[];
  fill: boolean;
  width: (Length | { borders: number } | "auto")[];
  outset: (Length | { borders: number })[];
  repeat: Pair<"stretch" | "repeat" | "round" | "space">;
}

export interface Shadow {
  x: number;
  y: number;
  blur: number;
  spread: number;
  color: Color;
  inset: boolean;
}

/** Rotations, scales and skews are matrices, with y running down. */
export type Transform =
  | { kind: "translate"; by: Pair<Length> }
  /** Its sixteen numbers are in the order of `matrix3d()`. */
  | { kind: "spatial"; matrix: readonly number[] }
  | { kind: "matrix"; matrix: readonly [number, number, number, number, number, number] };

export type Filter =
  | { kind: "drop-shadow"; shadow: Shadow }
  /** A length for `blur`, degrees for `hue-rotate`, and otherwise a factor. */
  | {
    kind: "blur" | "brightness" | "contrast" | "grayscale" | "hue-rotate" | "invert" | "opacity" | "saturate" | "sepia";
    amount: number;
  };

/** `box` is what the shape is measured in. The kind `box` is that box itself, with its corners. */
export type ClipPath =
  & { box?: BoxEdge | "margin-box" }
  & (
    | {
      kind: "inset";
      insets: readonly [top: Length, right: Length, bottom: Length, left: Length];
      radii: Pair<Length>[];
    }
    | { kind: "ellipse"; circle: boolean; radii: Pair<Length | "closest-side" | "farthest-side">; center: Pair<Length> }
    | { kind: "polygon"; points: Pair<Length>[]; evenOdd: boolean }
    | { kind: "path"; data: string; evenOdd: boolean }
    /** One that an SVG drawing has worked out, from the box's corner. */
    | { kind: "drawn"; clip: Clip }
    | { kind: "box" }
    | { kind: "reference"; id: string }
  );

export interface TextDecoration {
  line: "underline" | "overline" | "line-through";
  style: "solid" | "double" | "dotted" | "dashed" | "wavy";
  color: Color;
  thickness?: number;
  offset?: number;
  /** It lies below the letters' tails. */
  under?: boolean;
  /** It does not stop short of them. */
  crossesInk?: boolean;
}

/** One item of `content`. `attr()` is kept by name, so that elements can share a style. */
export type ContentItem =
  | { kind: "text"; text: string }
  | { kind: "attr"; name: string; fallback?: string }
  /** `separator` is set for `counters()`. */
  | { kind: "counter"; name: string; style: CounterStyle; separator?: string }
  | { kind: "quote"; open: boolean; silent: boolean }
  | { kind: "image"; image: CssImage }
  | { kind: "string"; name: string; which: "first" | "start" | "last" | "first-except" }
  /** `content()` in `string-set`: the element's own text. */
  | { kind: "element-text" }
  /** The target is `#name`, or the value of an attribute. */
  | { kind: "target-counter"; target: string | { attribute: string }; name: string; style: CounterStyle }
  | { kind: "leader"; text: string };

export interface CounterChange {
  name: string;
  value: number;
}

export type TrackBreadth = Length | "auto" | "min-content" | "max-content";

/** `1fr` is `auto` to `{ fr: 1 }`, and a single length is both the least and the most. */
export interface TrackSize {
  min: TrackBreadth;
  max: TrackBreadth | { fr: number } | { fitContent: Length };
}

/** A `repeat()` with a count is already written out. `names` has one more entry than `tracks`. */
export interface TrackList {
  tracks: TrackSize[];
  names: string[][];
  /** The tracks are those of the parent grid, and `names` adds to the names of its lines. */
  subgrid?: boolean;
  /** Stands before `tracks[at]`. `names[at]` names the line before it, and `namesAfter` the line after it. */
  autoRepeat?: { kind: "auto-fill" | "auto-fit"; at: number; list: TrackList; namesAfter: string[] };
}

/** Undefined is `auto`. A name with no `count` and no `span` may be that of an area. */
export type GridLine = { span: boolean; count?: number; name?: string } | undefined;

/** Any `align-` or `justify-` value. `first baseline` is `baseline`. */
export interface Alignment {
  value:
    | "auto"
    | "normal"
    | "stretch"
    | "start"
    | "end"
    | "flex-start"
    | "flex-end"
    | "self-start"
    | "self-end"
    | "center"
    | "left"
    | "right"
    | "baseline"
    | "last baseline"
    | "space-between"
    | "space-around"
    | "space-evenly";
  safe: boolean;
}

/** `left`, `right`, `recto`, `verso` and `always` are `page`. */
export type Break = "auto" | "avoid" | "avoid-page" | "avoid-column" | "page" | "column";

/** An `@font-face` rule whose file was read. */
export type FontFaceRule = WebFont;

export type SvgPaint = Color | "none" | "currentcolor" | "context-fill" | "context-stroke" | {
  id: string;
  fallback?: Color;
};

/** Lengths here are in user units. */
export interface SvgStyle {
  fill: SvgPaint;
  fillOpacity: number;
  fillRule: "nonzero" | "evenodd";
  clipRule: "nonzero" | "evenodd";
  stroke: SvgPaint;
  strokeOpacity: number;
  strokeWidth: Length;
  strokeLinecap: "butt" | "round" | "square";
  strokeLinejoin: "miter" | "round" | "bevel";
  strokeMiterlimit: number;
  strokeDasharray: Length[];
  strokeDashoffset: Length;
  strokeFirst: boolean;
  markerStart?: string;
  markerMid?: string;
  markerEnd?: string;
  textAnchor: "start" | "middle" | "end";
  dominantBaseline: string;
  /** These are not inherited. `mask` and `filter` are ids. */
  stopColor: Color;
  stopOpacity: number;
  floodColor: Color;
  floodOpacity: number;
  nonScalingStroke: boolean;
  /** What CSS sets in place of attributes such as `rx`, spelt as they would be. */
  geometry?: Readonly<Record<string, string>>;
  transformBox: "view-box" | "fill-box";
  mask?: string;
  filter?: string;
}
