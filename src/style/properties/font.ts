// Fonts, the text's colour, and what else other values depend on.
import type { Color } from "../../model/style.ts";
import { MEDIUM } from "../derive.ts";
import { PX, resolve } from "../length.ts";
import { each, soleWord, split, type Value, type Values } from "../syntax/value.ts";
import {
  type Draft,
  field,
  type Finisher,
  longhand,
  type Parser,
  parserOf,
  PASSES,
  type Reader,
  shorthand,
} from "./property.ts";
import * as read from "./readers.ts";

const { either, keyword, meaning, one, or, several, word } = read;
const FONT = { pass: PASSES.font, inherited: true }, CONTEXT = { pass: PASSES.context, inherited: true };

const MAX_ZOOM = 100;

field("direction", "direction", keyword("ltr rtl"), { ...CONTEXT, finish: (style) => style.directionGiven = true });
field(
  "writing-mode",
  "writingMode",
  one(either(
    word("horizontal-tb vertical-rl vertical-lr sideways-lr"),
    meaning({ "sideways-rl": "vertical-rl", "tb-rl": "vertical-rl", "tb": "vertical-rl", "lr-tb": "horizontal-tb" }),
  )),
  CONTEXT,
);
longhand("zoom", or("normal", one(read.nonNegative(read.factor))), {
  pass: PASSES.context,
  set(style, value) {
    const cascaded = style.cascaded!, outer = cascaded.zoom;
    cascaded.zoom = Math.max(1 / MAX_ZOOM, Math.min(MAX_ZOOM, outer * (value as number || 1)));
    for (const key of ["fontSize", "letterSpacing", "wordSpacing", "lineHeight"] as const) {
      if (typeof style[key] === "number") style[key] *= cascaded.zoom / outer;
    }
  },
});
field("-pdf-language", "language", one(read.string), CONTEXT);
// Paper prefers light, so only a page that offers nothing else is dark.
longhand(
  "color-scheme",
  (values) => values.some(({ word }) => word === "dark") && !values.some(({ word }) => word === "light"),
  { ...CONTEXT, kept: true },
);
longhand("color", one(read.color), {
  ...FONT,
  set: (style, value) => style.color = value as Color | null ?? 0,
});

export function familyName(values: Values): string | undefined {
  if (values.length === 1 && values[0].type === "string") return values[0].text.toLowerCase();
  return values.length && values.every(({ type }) => type === "ident")
    ? values.map(({ word }) => word).join(" ")
    : undefined;
}

const SIZE_KEYWORDS = "xx-small x-small small medium large x-large xx-large xxx-large".split(" ");
export const MEDIUM_KEYWORD = SIZE_KEYWORDS.indexOf("medium");
/** Chromium's sizes for them in pixels, and for text in the bare `monospace` family. */
const KEYWORD_SIZES = [9, 10, 13, 16, 18, 24, 32, 48], MONOSPACE_SIZES = [9, 10, 12, 13, 16, 20, 26, 39];
const SIZE_STEP = 1.2;
const MAX_FONT_SIZE = 10_000 * PX;

type FontSize = { keyword: number } | { factor: number } | { points: number };

const fontSize: Reader<FontSize> = (value, scope) => {
  if (SIZE_KEYWORDS.includes(value.word)) return { keyword: SIZE_KEYWORDS.indexOf(value.word) };
  if (value.word === "larger" || value.word === "smaller") {
    return { factor: SIZE_STEP ** (value.word === "larger" ? 1 : -1) };
  }
  if (value.type === "number" && value.number >= 0 && (value.name === "em" || value.name === "%")) {
    return { factor: Math.min(MAX_FONT_SIZE, value.number / (value.name === "%" ? 100 : 1)) };
  }
  const size = read.extent(value, scope);
  return size === undefined ? undefined : { points: typeof size === "number" ? size : size.of(scope.unit("em")!) };
};

/** `medium` is the size of that keyword. Returns what `Cascaded.keywordSize` keeps. */
export function settleFontSize(draft: Draft, medium: number): { keyword: number; factor: number } | undefined {
  const { style, parent } = draft;
  const size = draft.has("font-size") ? draft.get<FontSize>("font-size") ?? { keyword: MEDIUM_KEYWORD } : { factor: 1 };
  let origin = parent.cascaded ? parent.cascaded.keywordSize : { keyword: MEDIUM_KEYWORD, factor: 1 };
  if ("points" in size) [style.fontSize, origin] = [size.points, undefined];
  else if ("keyword" in size) origin = { keyword: size.keyword, factor: 1 };
  else if (!origin) style.fontSize *= size.factor;
  else if (size.factor !== 1) {
    origin = { keyword: origin.keyword, factor: Math.min(MAX_FONT_SIZE, origin.factor * size.factor) };
  }
  if (origin) {
    const { keyword, factor } = origin;
    const isMonospace = style.browser && style.fontFamily.length === 1 && style.fontFamily[0] === "monospace";
    const scale = MONOSPACE_SIZES[MEDIUM_KEYWORD] / KEYWORD_SIZES[MEDIUM_KEYWORD];
    const pixels = !isMonospace
      ? KEYWORD_SIZES[keyword]
      : factor === 1
      ? MONOSPACE_SIZES[keyword]
      : KEYWORD_SIZES[keyword] * scale;
    style.fontSize = pixels * PX / MEDIUM * medium * factor;
  }
  style.fontSize = Math.min(style.fontSize, MAX_FONT_SIZE);
  return origin;
}

export const absoluteWeight = either(meaning({ normal: 400, bold: 700 }), (value, scope) => {
  const weight = read.number(value, scope);
  return weight !== undefined && weight >= 1 && weight <= 1000 ? weight : undefined;
});
const weight = either(absoluteWeight, word("bolder lighter"));
const finishWeight: Finisher = (style, draft) => {
  const wanted = draft.get<number | string>("font-weight") ?? 400, inherited = draft.parent.fontWeight;
  if (typeof wanted === "number") style.fontWeight = wanted;
  else if (wanted === "bolder") {
    style.fontWeight = inherited < 350 ? 400 : inherited < 550 ? 700 : Math.max(900, inherited);
  } else style.fontWeight = inherited < 550 ? Math.min(100, inherited) : inherited < 750 ? 400 : 700;
};

const slant = meaning({ normal: false, italic: true, oblique: true });
/** A length waits as it is written, since it is relative to a font size that is not yet known. */
const lineHeight: Reader<{ factor: number } | Value | null> = (value, scope) => {
  const factor = read.nonNegative(read.number)(value, scope);
  if (factor !== undefined) return { factor };
  return value.word === "normal" ? null : read.extent(value, scope) === undefined ? undefined : value;
};

export function settleLineHeight(draft: Draft): void {
  if (!draft.has("line-height")) return;
  const { style } = draft, height = draft.get<{ factor: number } | Value>("line-height");
  if (!height || "factor" in height) style.lineHeight = height ?? "normal";
  else style.lineHeight = resolve(read.extent(height, draft) ?? 0, style.fontSize);
}

field("font-family", "fontFamily", (values) => each(split(values), familyName), FONT);
longhand("font-size", one(fontSize), FONT);
longhand("font-weight", one(weight), { ...FONT, finish: finishWeight });
field(
  "font-style",
  "italic",
  (values, scope) => one(slant)(values[0]?.word === "oblique" ? [values[0]] : values, scope),
  FONT,
);
longhand("line-height", one(lineHeight), FONT);

/** Small capitals are made by scaling, so this stands for no feature. */
const ALL_CAPS = "all";

/** The OpenType features that each keyword stands for. */
const VARIANTS: Record<string, Record<string, string>> = {
  "font-variant-caps": {
    "small-caps": "",
    "petite-caps": "",
    "all-small-caps": ALL_CAPS,
    "all-petite-caps": ALL_CAPS,
  },
  "font-variant-numeric": {
    "lining-nums": "lnum=1",
    "oldstyle-nums": "onum=1",
    "proportional-nums": "pnum=1",
    "tabular-nums": "tnum=1",
    "diagonal-fractions": "frac=1",
    "stacked-fractions": "afrc=1",
    "ordinal": "ordn=1",
    "slashed-zero": "zero=1",
  },
  "font-variant-ligatures": {
    "none": "liga=0,clig=0,calt=0",
    "common-ligatures": "liga=1,clig=1",
    "no-common-ligatures": "liga=0,clig=0",
    "discretionary-ligatures": "dlig=1",
    "no-discretionary-ligatures": "dlig=0",
    "historical-ligatures": "hlig=1",
    "no-historical-ligatures": "hlig=0",
    "contextual": "calt=1",
    "no-contextual": "calt=0",
  },
  "font-variant-position": { sub: "subs=1", super: "sups=1" },
};
const VARIANT_NAMES = Object.keys(VARIANTS),
  FEATURE_NAMES = [...VARIANT_NAMES, "font-kerning", "font-feature-settings"];

const finishFeatures: Finisher = (style, draft) => {
  const caps = draft.get<string[]>("font-variant-caps");
  style.smallCaps = caps !== undefined && (caps.includes(ALL_CAPS) ? "all" : true);
  style.fontFeatures = FEATURE_NAMES.filter((name) => name !== "font-variant-caps").flatMap((name) =>
    draft.get<string[]>(name) ?? []
  ).join(",");
};
const feature: Parser<string> = ([tag, setting, extra], scope) => {
  const value = setting ? either(meaning({ on: 1, off: 0 }), read.nonNegative(read.integer))(setting, scope) : 1;
  return tag?.type === "string" && /^\w{4}$/.test(tag.text) && value !== undefined && !extra
    ? `${tag.text}=${value}`
    : undefined;
};
const FEATURES = { ...FONT, kept: true, finish: finishFeatures };
for (const name of VARIANT_NAMES) longhand(name, or("normal", several(meaning(VARIANTS[name]))), FEATURES);
longhand("font-kerning", or("auto normal", several(meaning({ none: "kern=0" }))), FEATURES);
longhand("font-feature-settings", or("normal", read.commaList(feature)), FEATURES);
shorthand("font-variant", VARIANT_NAMES, (values, scope) => {
  const parts = VARIANT_NAMES.map((name) => values.filter(({ word }) => Object.hasOwn(VARIANTS[name], word)));
  if (soleWord(values) !== "normal" && parts.flat().length < values.length) return undefined;
  return parts.map((part, index) => parserOf(VARIANT_NAMES[index])(part, scope));
});

const SYSTEM_FONT = /^(caption|icon|menu|message-box|small-caption|status-bar)$/;
const WIDTH = /^((ultra|extra|semi)-)?(condensed|expanded)$/;

shorthand(
  "font",
  ["font-style", "font-weight", "font-size", "line-height", "font-family", ...FEATURE_NAMES],
  (values, scope) => {
    if (SYSTEM_FONT.test(soleWord(values))) return [null, null, null, null, ["system-ui"]];
    let at = 0, italic, boldness, caps;
    for (; at < values.length; at++) {
      const value = values[at];
      if (value.word === "normal" || WIDTH.test(value.word)) continue;
      if (value.word === "small-caps") caps = [""];
      else if (slant(value, scope)) italic = true;
      else if (boldness !== undefined || weight(value, scope) === undefined) break;
      else boldness = weight(value, scope);
    }
    const size = values[at] && fontSize(values[at++], scope), hasHeight = values[at]?.word === "/";
    const height = hasHeight ? values[at + 1] && lineHeight(values[at + 1], scope) : null;
    const families = parserOf("font-family")(values.slice(hasHeight ? at + 2 : at), scope);
    return size && families && height !== undefined ? [italic, boldness, size, height, families, caps] : undefined;
  },
);
