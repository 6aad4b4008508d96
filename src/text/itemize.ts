// Cuts styled text into items that each have one style, face, script and direction, and shapes them.
import type { Direction, TextStyle } from "../model/style.ts";
import { dominantLevels, embeddingLevels } from "./bidi.ts";
import {
  EXTENDER,
  HANGUL,
  hasOwnFont,
  HIDDEN,
  IDEOGRAPHIC,
  isCursive,
  isInvisible,
  kindOf,
  NEUTRAL,
  sequenceEnd,
  SPACE,
  TAB,
  unitCount,
} from "./characters.ts";
import type { FontFace, Measures } from "./face.ts";
import { type FontStack, fontStack, hanLanguageIn, hanLanguageOf } from "./fallback.ts";
import { type Clusters, shapeInto } from "./shape.ts";

export interface TextSpan {
  text: string;
  style: TextStyle;
  /** Makes the span an inline object of this size. Its text is U+FFFC. */
  box?: { width: number; height: number };
}

export interface TypesetOptions {
  /** Unset, each paragraph takes its `dominantDirection`. */
  direction?: Direction;
  /** Runs left to right unless told otherwise, and keeps every space and quotation mark in the family's own width. */
  code?: boolean;
  /** Gives the embedding levels in place of `direction`, where markup has a say in them. */
  levels?: (text: string) => Uint8Array | undefined;
}

export interface TextItem {
  /** `simple` is set from the face's stored metrics, `shaped` from clusters. `hidden` has no width. */
  kind: "simple" | "shaped" | "hidden" | "tab" | "box";
  start: number;
  end: number;
  span: number;
  face: FontFace;
  /** As `embeddingLevels` gives it. */
  level: number;
  /** The kind of its letters, or NEUTRAL if it has none. */
  script: number;
  /** In points: a box's, or a tab's once the text is measured. */
  width: number;
}

/** The items cover the text, in order. */
export interface ItemizedText {
  text: string;
  spans: readonly TextSpan[];
  items: TextItem[];
  /** Unset when nothing needed shaping. */
  clusters: Clusters | undefined;
}

export function itemize(spans: readonly TextSpan[], options: TypesetOptions): ItemizedText {
  const text = spans.length === 1 ? spans[0].text : spans.map((span) => span.text).join("");
  const itemizer = new Itemizer(text, options);
  for (let span = 0, start = 0; span < spans.length; start += spans[span++].text.length) {
    itemizer.addSpan(spans[span], span, start);
  }
  return { text, spans, items: itemizer.items.slice(), clusters: itemizer.shape(spans) };
}

export function letterSpacingOf(item: TextItem, style: TextStyle): number {
  return isCursive(item.script) ? 0 : style.letterSpacing ?? 0;
}

/** The code points that no font has. */
export function missingIn(clusters: Clusters): number[] {
  let missing: Set<number> | undefined;
  for (let at = 0; at < clusters.length; at++) {
    const codePoints = clusters[at]?.missing;
    if (codePoints) { for (const codePoint of codePoints) (missing ??= new Set()).add(codePoint); }
  }
  return missing ? [...missing] : [];
}

/** A font may draw as one cluster what the rules would part. The copy also sheds the list's spare room. */
export function outsideClusters({ clusters, items }: ItemizedText, offsets: number[]): number[] {
  if (!clusters) return offsets.slice();
  let i = 0;
  return offsets.filter((offset) => {
    while (items[i].end < offset) i++;
    return items[i].kind !== "shaped" || offset === items[i].end || clusters[offset] !== undefined;
  });
}

/** Shared with Latin, but a full em wide in Chinese. */
function isWideInChinese(unit: number): boolean {
  return unit === 0x201c || unit === 0x201d || unit === 0x2014 || unit === 0x2026;
}

function isMostlyHan(text: string): boolean {
  if (!/[\u4e00-\u9fff]/.test(text) || !/[\u201c\u201d\u2014\u2026]/.test(text)) return false;
  return text.replace(/[^\u4e00-\u9fff]+/g, "").length * 3 > text.replace(/[^a-z]+/g, "").length;
}

/** The face of the first right-to-left letter. Punctuation shares it, as readers copy a line best from one run. */
function rtlFaceOf(text: string, stack: FontStack): FontFace | undefined {
  const at = text.search(/[\u05d0-\u05ea\u0620-\u06d3\u0780-\u07a5]/);
  return at < 0 ? undefined : stack.choose(text, at, at + 1, "");
}

class Itemizer {
  readonly items: TextItem[] = [];
  readonly #levels: Uint8Array | undefined;
  readonly #widePunctuation: boolean;
  #guessedHan?: string;

  constructor(private readonly text: string, private readonly options: TypesetOptions) {
    const direction = options.direction ?? (options.code ? "ltr" : undefined);
    this.#levels = options.levels
      ? options.levels(text)
      : direction
      ? embeddingLevels(text, direction)
      : dominantLevels(text);
    this.#widePunctuation = !options.code && isMostlyHan(text);
  }

  addSpan({ text: spanText, style, box }: TextSpan, span: number, start: number): void {
    const { text } = this, end = start + spanText.length;
    const stack = fontStack(style), { primary } = stack, metrics = stack.simpleMetrics(style);
    if (box) return this.#add("box", start, end, span, primary, NEUTRAL, box.width);

    const rtlFace = this.#levels && !this.options.code ? rtlFaceOf(spanText, stack) : undefined;
    let han: string | undefined;
    /** The fallback face of the word before. Its spaces suit its letters, and spare a change of font. */
    let previous: FontFace | undefined;
    for (let at = start, next; at < end; at = next) {
      const codePoint = text.codePointAt(at)!;
      let preferred = codePoint === SPACE && !this.options.code ? previous : undefined;
      next = preferred ? at : this.#simpleEnd(metrics, at, end);
      if (next > at) {
        this.#add("simple", at, next, span, primary);
        previous = undefined;
        continue;
      }
      const kind = codePoint < SPACE ? HIDDEN : kindOf(codePoint);
      if (kind === HIDDEN) {
        next = Math.min(end, at + unitCount(codePoint));
        this.#add(codePoint === TAB ? "tab" : "hidden", at, next, span, primary);
        continue;
      }
      next = sequenceEnd(text, at, end);
      if (kind === IDEOGRAPHIC || kind === HANGUL) han ??= this.#hanLanguage(style);
      else if (kind === NEUTRAL && rtlFace && this.#levels![at] & 1) preferred = rtlFace;
      else if (this.#widePunctuation && primary.metrics && isWideInChinese(codePoint)) {
        preferred = stack.fallbacks(han ??= this.#hanLanguage(style))[0];
      }
      const face = next === at + 1 && preferred?.covers(codePoint)
        ? preferred
        : stack.choose(text, at, next, han ?? "", previous);
      // Of the Han fonts, only the language's own may go on to the letters that follow.
      const goesOn = kind === IDEOGRAPHIC || kind === HANGUL ? face === stack.fallbacks(han!)[0] : hasOwnFont(kind);
      if (goesOn && primary.metrics && !stack.hasSeveralFamilies && !face.metrics && !this.options.code) {
        next = this.#scriptEnd(face, kind, next, end);
      }
      this.#add("shaped", at, next, span, face, Math.max(kind, NEUTRAL));
      previous = face === primary || face.symbolic ? undefined : face;
    }
  }

  shape(spans: readonly TextSpan[]): Clusters | undefined {
    let clusters: Clusters | undefined;
    for (const { kind, start, end, span, face, level, script } of this.items) {
      if (kind !== "shaped") continue;
      const { style } = spans[span], language = face.metrics ? "" : this.#language(style, script);
      // A ligature would keep its letters together while the others are spaced out.
      const spaced = style.letterSpacing && !isCursive(script) && !face.symbolic;
      const features = (spaced ? "liga=0,clig=0," : "") + (style.features ?? "");
      const stretch = { start, end, rtl: (level & 1) === 1, language, joins: isCursive(script), features };
      shapeInto(clusters ??= new Array(this.text.length), face, this.text, stretch);
    }
    return clusters;
  }

  #hanLanguage(style: TextStyle): string {
    return hanLanguageOf(style.language ?? "") ?? (this.#guessedHan ??= hanLanguageIn(this.text));
  }

  /** For the letterforms that a font keeps for one language, such as Urdu's digits. */
  #language(style: TextStyle, script: number): string {
    if (script === IDEOGRAPHIC) return this.#hanLanguage(style);
    return style.language?.match(/^[a-z]{2,3}(?![a-z])/i)?.[0].toLowerCase() ?? "";
  }

  /** How far letters of one script, with their marks and spaces, go on in the face and at the level before `start`. */
  #scriptEnd(face: FontFace, script: number, start: number, limit: number): number {
    const { text } = this, levels = this.#levels;
    for (let at = start, clusterStart = start; at < limit; at++) {
      const unit = text.codePointAt(at)!, kind = kindOf(unit);
      if (kind !== EXTENDER) clusterStart = at;
      const belongs = kind === script || unit === SPACE || (kind === EXTENDER && !isInvisible(unit));
      if (!belongs || unit > 0xffff || !face.covers(unit) || (levels && levels[at] !== levels[start - 1])) {
        return clusterStart;
      }
    }
    return limit;
  }

  /** How far the text from `start` can be set from stored metrics. */
  #simpleEnd(metrics: Measures | undefined, start: number, limit: number): number {
    const { text } = this, levels = this.#levels, wide = this.#widePunctuation;
    if (!metrics || (levels && levels[start] & 1)) return start;
    const { slots } = metrics;
    let end = start;
    for (; end < limit; end++) {
      const unit = text.charCodeAt(end);
      if (slots[unit] === 0 || (levels && levels[end] !== levels[start]) || (wide && isWideInChinese(unit))) break;
    }
    const marked = end > start && end < limit && text.charCodeAt(end) >= 0x300 &&
      kindOf(text.codePointAt(end)!) === EXTENDER;
    return marked ? end - 1 : end;
  }

  #add(
    kind: TextItem["kind"],
    start: number,
    end: number,
    span: number,
    face: FontFace,
    script = NEUTRAL,
    width = 0,
  ): void {
    if (start === end) return;
    const level = this.#levels?.[start] ?? 0;
    const last = kind === "shaped" && this.items.length > 0 ? this.items[this.items.length - 1] : undefined;
    if (
      last?.kind === "shaped" && last.face === face && last.span === span && last.level === level &&
      (script === last.script || script === NEUTRAL || last.script === NEUTRAL)
    ) {
      last.end = end;
      if (script !== NEUTRAL) last.script = script;
    } else this.items.push({ kind, start, end, span, face, level, script, width });
  }
}
