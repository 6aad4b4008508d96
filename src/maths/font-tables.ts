// What the build takes from STIX Two Math, so that a formula needs neither a shaper nor a font parser.

export const MATH_ASSETS = { font: "maths/stix-two-math.ttf", glyphs: "maths/glyphs.bin", tables: "maths/tables.json" };

/** `glyphs` is 16-bit words: the glyph of each of these code points, and then a record for each glyph. */
export const CODE_POINTS = 0x1f000;
export const FIELDS = { advance: 0, top: 1, bottom: 2, left: 3, right: 4, italic: 5, accent: 6, script: 7 } as const;
/** `script` is two words, for the two levels of scripts. */
export const RECORD_WORDS = 9;

/** The MATH table's value records, in its order. */
export const CONSTANT_NAMES = [
  "mathLeading",
  "axisHeight",
  "accentBaseHeight",
  "flattenedAccentBaseHeight",
  "subscriptShiftDown",
  "subscriptTopMax",
  "subscriptBaselineDropMin",
  "superscriptShiftUp",
  "superscriptShiftUpCramped",
  "superscriptBottomMin",
  "superscriptBaselineDropMax",
  "subSuperscriptGapMin",
  "superscriptBottomMaxWithSubscript",
  "spaceAfterScript",
  "upperLimitGapMin",
  "upperLimitBaselineRiseMin",
  "lowerLimitGapMin",
  "lowerLimitBaselineDropMin",
  "stackTopShiftUp",
  "stackTopDisplayStyleShiftUp",
  "stackBottomShiftDown",
  "stackBottomDisplayStyleShiftDown",
  "stackGapMin",
  "stackDisplayStyleGapMin",
  "stretchStackTopShiftUp",
  "stretchStackBottomShiftDown",
  "stretchStackGapAboveMin",
  "stretchStackGapBelowMin",
  "fractionNumeratorShiftUp",
  "fractionNumeratorDisplayStyleShiftUp",
  "fractionDenominatorShiftDown",
  "fractionDenominatorDisplayStyleShiftDown",
  "fractionNumeratorGapMin",
  "fractionNumDisplayStyleGapMin",
  "fractionRuleThickness",
  "fractionDenominatorGapMin",
  "fractionDenomDisplayStyleGapMin",
  "skewedFractionHorizontalGap",
  "skewedFractionVerticalGap",
  "overbarVerticalGap",
  "overbarRuleThickness",
  "overbarExtraAscender",
  "underbarVerticalGap",
  "underbarRuleThickness",
  "underbarExtraDescender",
  "radicalVerticalGap",
  "radicalDisplayStyleVerticalGap",
  "radicalRuleThickness",
  "radicalExtraAscender",
  "radicalKernBeforeDegree",
  "radicalKernAfterDegree",
] as const;

/** In ems, or as factors. */
export type Constants = Record<
  | (typeof CONSTANT_NAMES)[number]
  | "scriptScale"
  | "scriptScriptScale"
  | "displayOperatorMinHeight"
  | "radicalDegreeBottomRaise"
  | "minConnectorOverlap"
  | "xHeight",
  number
>;

export type AssemblyPart = [glyph: number, startConnector: number, endConnector: number, size: number, repeats: number];

/** How a glyph grows, in thousandths of an em. Parts run upwards, or to the right. */
export interface Construction {
  variants: [glyph: number, size: number][];
  parts: AssemblyPart[];
}

/** A corner's kerns: one below each height, and one more above the last. */
export type CornerKerns = [heights: number[], kerns: number[]];
export const CORNERS = { topRight: 0, topLeft: 1, bottomRight: 2, bottomLeft: 3 } as const;

/** Records are keyed by glyph. */
export interface MathTables {
  constants: Constants;
  vertical: Record<number, Construction | undefined>;
  horizontal: Record<number, Construction | undefined>;
  kerns: Record<number, (CornerKerns | null)[] | undefined>;
  dotless: Record<number, number | undefined>;
  flatAccents: Record<number, number | undefined>;
  roundhand: Record<number, number | undefined>;
}
