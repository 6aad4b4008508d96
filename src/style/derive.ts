// Makes styles from other styles. It loads no parser, so tools that take no CSS can use it.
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
  const style: Style = {
    browser: parent.browser,
    color: parent.color,
    visibility: parent.visibility,
    direction: parent.direction,
    directionGiven: parent.directionGiven,
    writingMode: parent.writingMode,
    language: parent.language,
    fontFamily: parent.fontFamily,
    fontFaces: parent.fontFaces,
    fontSize: parent.fontSize,
    fontWeight: parent.fontWeight,
    italic: parent.italic,
    smallCaps: parent.smallCaps,
    fontFeatures: parent.fontFeatures,
    lineHeight: parent.lineHeight,
    letterSpacing: parent.letterSpacing,
    wordSpacing: parent.wordSpacing,
    textAlign: parent.textAlign,
    textAlignGiven: parent.textAlignGiven,
    alignBlocks: parent.alignBlocks,
    textAlignLast: parent.textAlignLast,
    textIndent: parent.textIndent,
    textTransform: parent.textTransform,
    whiteSpaceCollapse: parent.whiteSpaceCollapse,
    textWrap: parent.textWrap,
    overflowWrap: parent.overflowWrap,
    wordBreak: parent.wordBreak,
    hyphens: parent.hyphens,
    tabSize: parent.tabSize,
    textDecorations: parent.textDecorations,
    textShadow: parent.textShadow,
    textFillColor: parent.textFillColor,
    textStroke: parent.textStroke,
    quotes: parent.quotes,
    listStyleType: parent.listStyleType,
    listStylePosition: parent.listStylePosition,
    listStyleImage: parent.listStyleImage,
    borderCollapse: parent.borderCollapse,
    borderSpacing: parent.borderSpacing,
    captionSide: parent.captionSide,
    emptyCells: parent.emptyCells,
    orphans: parent.orphans,
    widows: parent.widows,
    accentColor: parent.accentColor,
    svg: inheritedSvg(parent.svg),
    cascaded: parent.cascaded,
    display: "inline",
    wasInline: false,
    position: "static",
    inset: AUTO_SIDES,
    zIndex: "auto",
    float: "none",
    clear: "none",
    boxSizing: "content-box",
    width: "auto",
    height: "auto",
    minWidth: "auto",
    minHeight: "auto",
    maxWidth: "auto",
    maxHeight: "auto",
    aspectRatio: undefined,
    margin: ZERO_SIDES,
    padding: ZERO_SIDES,
    border: NO_BORDER,
    overflowX: "visible",
    overflowY: "visible",
    objectFit: "fill",
    objectPosition: CENTER,
    verticalAlign: "baseline",
    unicodeBidi: "normal",
    textOverflow: "clip",
    lineClamp: undefined,
    boxDecorationBreak: "slice",
    flexDirection: "row",
    flexWrap: "nowrap",
    flexLineCount: 1,
    flexGrow: 0,
    flexShrink: 1,
    flexBasis: "auto",
    order: 0,
    rowGap: "normal",
    columnGap: "normal",
    justifyContent: NORMAL,
    alignContent: NORMAL,
    justifyItems: NORMAL,
    alignItems: NORMAL,
    justifySelf: AUTO,
    alignSelf: AUTO,
    gridTemplateColumns: undefined,
    gridTemplateRows: undefined,
    gridTemplateAreas: undefined,
    gridAutoColumns: AUTO_TRACKS,
    gridAutoRows: AUTO_TRACKS,
    gridAutoFlow: ROW_FLOW,
    gridRowStart: undefined,
    gridRowEnd: undefined,
    gridColumnStart: undefined,
    gridColumnEnd: undefined,
    tableLayout: "auto",
    dataTable: false,
    columnCount: "auto",
    columnWidth: "auto",
    columnRule: NO_STROKE,
    columnSpan: "none",
    columnFill: "balance",
    breakBefore: "auto",
    breakAfter: "auto",
    breakInside: "auto",
    page: "",
    content: undefined,
    counterReset: undefined,
    counterIncrement: undefined,
    counterSet: undefined,
    stringSet: undefined,
    backgroundColor: TRANSPARENT,
    backgroundColorClip: "border-box",
    backgroundLayers: undefined,
    borderRadius: undefined,
    outline: NO_STROKE,
    outlineOffset: 0,
    boxShadow: undefined,
    opacity: 1,
    transform: undefined,
    transformOrigin: CENTER,
    filter: undefined,
    clipPath: undefined,
    maskLayers: undefined,
    mixBlendMode: "normal",
    isolated: false,
    containsPositioned: false,
  };
  return own ? Object.assign(style, own) : style;
}

function inheritedSvg(svg: SvgStyle): SvgStyle {
  if (svg === INITIAL_SVG || SVG_OWN_KEYS.every((key) => svg[key] === SVG_OWN[key])) return svg;
  return { ...svg, ...SVG_OWN };
}
