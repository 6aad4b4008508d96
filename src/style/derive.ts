// Makes styles from other styles. It loads no parser, so tools that take no CSS can use it.
import { BYTES, spend } from "../model/meter.ts";
import { type Color, evenSides, type TextStyle, TRANSPARENT } from "../model/style.ts";
import { percentage, PX } from "./length.ts";
import type { Inherited, Style } from "./style.ts";
import type { Alignment, Stroke, SvgStyle, TrackSize } from "./values.ts";

const BLACK: Color = 0x000000;
/** The browser's default font size. */
export const MEDIUM = 16 * PX;
const OUR_LINE_HEIGHT = { factor: 1.25 };

export const NO_STROKE: Stroke = { width: 0, style: "none", color: BLACK };
export const NO_BORDER = evenSides(NO_STROKE);
export const ZERO_SIDES = evenSides(0);
export const CENTER = [percentage(50), percentage(50)] as const;
const AUTO_SIDES = evenSides("auto" as const);
const NORMAL: Alignment = { value: "normal", safe: false };
const AUTO: Alignment = { value: "auto", safe: false };
const AUTO_TRACKS: TrackSize[] = [{ min: "auto", max: "auto" }];
const ROW_FLOW = { column: false, dense: false };

/** These are not inherited. */
const SVG_OWN = {
  stopColor: BLACK,
  stopOpacity: 1,
  floodColor: BLACK,
  floodOpacity: 1,
  nonScalingStroke: false,
  geometry: undefined,
  transformBox: "view-box",
  mask: undefined,
  filter: undefined,
} as const;
const SVG_OWN_KEYS = Object.keys(SVG_OWN) as (keyof typeof SVG_OWN)[];

const INITIAL_SVG: SvgStyle = {
  fill: BLACK,
  fillOpacity: 1,
  fillRule: "nonzero",
  clipRule: "nonzero",
  stroke: "none",
  strokeOpacity: 1,
  strokeWidth: 1,
  strokeLinecap: "butt",
  strokeLinejoin: "miter",
  strokeMiterlimit: 4,
  strokeDasharray: [],
  strokeDashoffset: 0,
  strokeFirst: false,
  markerStart: undefined,
  markerMid: undefined,
  markerEnd: undefined,
  textAnchor: "start",
  dominantBaseline: "auto",
  ...SVG_OWN,
};

export const INITIAL_INHERITED: Inherited = {
  browser: true,
  color: BLACK,
  visibility: "visible",
  direction: "ltr",
  directionGiven: false,
  writingMode: "horizontal-tb",
  language: undefined,
  fontFamily: ["serif"],
  fontFaces: [],
  fontSize: MEDIUM,
  fontWeight: 400,
  italic: false,
  smallCaps: false,
  fontFeatures: "",
  lineHeight: "normal",
  letterSpacing: 0,
  wordSpacing: 0,
  textAlign: "start",
  textAlignGiven: false,
  alignBlocks: false,
  textAlignLast: "auto",
  textIndent: 0,
  textTransform: "none",
  whiteSpaceCollapse: "collapse",
  textWrap: "wrap",
  overflowWrap: "normal",
  wordBreak: "normal",
  hyphens: "manual",
  tabSize: { spaces: 8 },
  textDecorations: undefined,
  textShadow: undefined,
  textFillColor: undefined,
  textStroke: undefined,
  quotes: undefined,
  listStyleType: "disc",
  listStylePosition: "outside",
  listStyleImage: undefined,
  borderCollapse: "separate",
  borderSpacing: [0, 0],
  captionSide: "top",
  emptyCells: "show",
  orphans: 2,
  widows: 2,
  accentColor: undefined,
  svg: INITIAL_SVG,
  cascaded: undefined,
};

// V8 throws away compiled code whenever a field first takes another kind of value, so each takes any from the start.
const widened = deriveStyle(INITIAL_INHERITED) as unknown as Record<string, unknown>;
for (const key in widened) for (const value of [0.5, null, {}]) widened[key] = value;

/** Every property at its initial value. */
export const INITIAL: Style = deriveStyle(INITIAL_INHERITED);

/** The parent of all content. In a browser's page, `font` gives only the language. */
export function rootStyle(font: TextStyle, browser: boolean): Style {
  if (browser) return deriveStyle(INITIAL, { display: "block", language: font.language });
  return deriveStyle(INITIAL, {
    display: "block",
    browser,
    color: font.color,
    language: font.language,
    fontFamily: [font.family],
    fontSize: font.size,
    fontWeight: font.bold ? 700 : 400,
    italic: font.italic ?? false,
    letterSpacing: font.letterSpacing ?? 0,
    lineHeight: OUR_LINE_HEIGHT,
    overflowWrap: "break-word",
    tabSize: { spaces: 4 },
  });
}

/** What `parent` passes on, initial values for the rest, and then `own`. Every style is made here, in one shape. */
export function deriveStyle(parent: Inherited, own?: Partial<Style>): Style {
  spend(BYTES.style);
  const style = new (Computed as unknown as new (parent: Inherited) => Style)(parent);
  return own ? Object.assign(style, own) : style;
}

/** A constructor, because V8 makes an object literal of over 127 properties a hash table, which is slow to read. */
function Computed(this: Style, parent: Inherited): void {
  this.browser = parent.browser;
  this.color = parent.color;
  this.visibility = parent.visibility;
  this.direction = parent.direction;
  this.directionGiven = parent.directionGiven;
  this.writingMode = parent.writingMode;
  this.language = parent.language;
  this.fontFamily = parent.fontFamily;
  this.fontFaces = parent.fontFaces;
  this.fontSize = parent.fontSize;
  this.fontWeight = parent.fontWeight;
  this.italic = parent.italic;
  this.smallCaps = parent.smallCaps;
  this.fontFeatures = parent.fontFeatures;
  this.lineHeight = parent.lineHeight;
  this.letterSpacing = parent.letterSpacing;
  this.wordSpacing = parent.wordSpacing;
  this.textAlign = parent.textAlign;
  this.textAlignGiven = parent.textAlignGiven;
  this.alignBlocks = parent.alignBlocks;
  this.textAlignLast = parent.textAlignLast;
  this.textIndent = parent.textIndent;
  this.textTransform = parent.textTransform;
  this.whiteSpaceCollapse = parent.whiteSpaceCollapse;
  this.textWrap = parent.textWrap;
  this.overflowWrap = parent.overflowWrap;
  this.wordBreak = parent.wordBreak;
  this.hyphens = parent.hyphens;
  this.tabSize = parent.tabSize;
  this.textDecorations = parent.textDecorations;
  this.textShadow = parent.textShadow;
  this.textFillColor = parent.textFillColor;
  this.textStroke = parent.textStroke;
  this.quotes = parent.quotes;
  this.listStyleType = parent.listStyleType;
  this.listStylePosition = parent.listStylePosition;
  this.listStyleImage = parent.listStyleImage;
  this.borderCollapse = parent.borderCollapse;
  this.borderSpacing = parent.borderSpacing;
  this.captionSide = parent.captionSide;
  this.emptyCells = parent.emptyCells;
  this.orphans = parent.orphans;
  this.widows = parent.widows;
  this.accentColor = parent.accentColor;
  this.svg = inheritedSvg(parent.svg);
  this.cascaded = parent.cascaded;
  this.display = "inline";
  this.wasInline = false;
  this.position = "static";
  this.inset = AUTO_SIDES;
  this.zIndex = "auto";
  this.float = "none";
  this.clear = "none";
  this.boxSizing = "content-box";
  this.width = "auto";
  this.height = "auto";
  this.minWidth = "auto";
  this.minHeight = "auto";
  this.maxWidth = "auto";
  this.maxHeight = "auto";
  this.aspectRatio = undefined;
  this.margin = ZERO_SIDES;
  this.padding = ZERO_SIDES;
  this.border = NO_BORDER;
  this.overflowX = "visible";
  this.overflowY = "visible";
  this.appearance = "auto";
  this.objectFit = "fill";
  this.objectPosition = CENTER;
  this.verticalAlign = "baseline";
  this.unicodeBidi = "normal";
  this.textOverflow = "clip";
  this.lineClamp = undefined;
  this.boxDecorationBreak = "slice";
  this.flexDirection = "row";
  this.flexWrap = "nowrap";
  this.flexLineCount = 1;
  this.flexGrow = 0;
  this.flexShrink = 1;
  this.flexBasis = "auto";
  this.order = 0;
  this.initialLetter = undefined;
  this.rowGap = "normal";
  this.columnGap = "normal";
  this.justifyContent = NORMAL;
  this.alignContent = NORMAL;
  this.justifyItems = NORMAL;
  this.alignItems = NORMAL;
  this.justifySelf = AUTO;
  this.alignSelf = AUTO;
  this.gridTemplateColumns = undefined;
  this.gridTemplateRows = undefined;
  this.gridTemplateAreas = undefined;
  this.gridAutoColumns = AUTO_TRACKS;
  this.gridAutoRows = AUTO_TRACKS;
  this.gridAutoFlow = ROW_FLOW;
  this.gridRowStart = undefined;
  this.gridRowEnd = undefined;
  this.gridColumnStart = undefined;
  this.gridColumnEnd = undefined;
  this.tableLayout = "auto";
  this.dataTable = false;
  this.columnCount = "auto";
  this.columnWidth = "auto";
  this.columnRule = NO_STROKE;
  this.columnSpan = "none";
  this.columnFill = "balance";
  this.breakBefore = "auto";
  this.breakAfter = "auto";
  this.breakInside = "auto";
  this.page = "";
  this.content = undefined;
  this.counterReset = undefined;
  this.counterIncrement = undefined;
  this.counterSet = undefined;
  this.stringSet = undefined;
  this.backgroundColor = TRANSPARENT;
  this.backgroundColorClip = "border-box";
  this.backgroundLayers = undefined;
  this.borderRadius = undefined;
  this.outline = NO_STROKE;
  this.outlineOffset = 0;
  this.boxShadow = undefined;
  this.opacity = 1;
  this.transform = undefined;
  this.transformOrigin = CENTER;
  this.filter = undefined;
  this.clipPath = undefined;
  this.maskLayers = undefined;
  this.borderImage = undefined;
  this.mixBlendMode = "normal";
  this.isolated = false;
  this.containsPositioned = false;
  this.containment = "none";
}

function inheritedSvg(svg: SvgStyle): SvgStyle {
  if (svg === INITIAL_SVG || SVG_OWN_KEYS.every((key) => svg[key] === SVG_OWN[key])) return svg;
  return { ...svg, ...SVG_OWN };
}
