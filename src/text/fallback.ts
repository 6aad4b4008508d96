// Which face sets which characters.
import type { TextStyle } from "../model/style.ts";
import {
  COLOR_EMOJI_FONT,
  EMOJI_FONT,
  FAMILY_FONTS,
  HAN_FONTS,
  SCRIPT_FONTS,
  STANDARD_FONTS,
  SYMBOL_FONTS,
} from "./built-in.ts";
import {
  EMOJI,
  EMOJI_SELECTOR,
  HANGUL,
  IDEOGRAPHIC,
  isInvisible,
  KEYCAP,
  kindOf,
  NEUTRAL,
  SPACE,
  TEXT_SELECTOR,
  unitCount,
} from "./characters.ts";
import { builtInFace, folderFace, type FontFace, type Measures } from "./face.ts";
import { folderFonts } from "./families.ts";
import { nearestStyle } from "./font-file.ts";
import { webFaces } from "./web-fonts.ts";
import { weightOf } from "./weights.ts";

export type FontChoice = Pick<
  TextStyle,
  "family" | "bold" | "italic" | "weight" | "fallbacks" | "webFonts" | "monochrome" | "features"
>;

/** The languages whose letterforms the Han fonts have, in the order of `HAN_FONTS`. */
const HAN_LANGUAGES = ["zh-hans", "zh-hant", "ja", "ko"];

const MAX_REMEMBERED_STACKS = 1000;

/** A list of families in one style, with the faces that stand behind them. */
export class FontStack {
  /** The first face that has a space, which gives lines their height. */
  readonly primary: FontFace;
  /** Whether a face other than the primary one may have been chosen for a script that the built-in fonts have. */
  readonly hasSeveralFamilies: boolean;
  readonly #weight: number;
  readonly #italic: boolean;
  readonly #features: string | undefined;
  /** Those of the first family, and the names of the other families, whose faces load when they are needed. */
  readonly #first: FontFace[];
  readonly #others: readonly string[];
  readonly #webFonts: FontChoice["webFonts"];
  readonly #emojiFonts: string[];
  #chosen: FontFace[] | undefined;
  readonly #orders = new Map<string, FontFace[]>();

  constructor(choice: FontChoice) {
    this.#weight = weightOf(choice);
    this.#italic = Boolean(choice.italic);
    this.#features = choice.features;
    this.#webFonts = choice.webFonts;
    this.#emojiFonts = choice.monochrome ? [EMOJI_FONT] : [COLOR_EMOJI_FONT, EMOJI_FONT];
    this.#others = choice.fallbacks ?? [];
    this.#first = this.#facesOf(choice.family);
    this.hasSeveralFamilies = this.#webFonts !== undefined || this.#others.some(folderFonts);
    this.primary = this.#webFonts
      ? this.#chosenFaces().find((face) => face.covers(SPACE)) ?? this.#builtIn(STANDARD_FONTS.helvetica)
      : this.#first[0];
  }

  /** What measures simple text, where the primary face is the first choice for all of that. */
  simpleMetrics(style: TextStyle): Measures | undefined {
    return this.primary === this.#first[0] ? this.primary.metricsFor(style) : undefined;
  }

  /**
   * The face for a character and its marks. Punctuation that the family lacks stays in the `previous` face.
   * What no face has goes to the default one, whose missing glyph is a box.
   */
  choose(text: string, start: number, end: number, han: string, previous?: FontFace): FontFace {
    const base = text.codePointAt(start)!, kind = kindOf(base);
    if (kind <= NEUTRAL && wantsPicture(text, start + unitCount(base), end, kind)) {
      for (const font of this.#emojiFonts) {
        if (this.#builtIn(font).covers(base)) return this.#builtIn(font);
      }
    }
    if (coversAll(this.#first[0], text, start, end)) return this.#first[0];
    for (const face of this.#chosenFaces()) if (coversAll(face, text, start, end)) return face;
    if (kind <= NEUTRAL && previous && coversAll(previous, text, start, end)) return previous;

    const order = this.fallbacks(kind === IDEOGRAPHIC || kind === HANGUL ? han : "");
    for (const face of order) if (coversAll(face, text, start, end)) return face;
    if (kind === HANGUL) return this.fallbacks("ko")[0]; // It composes loose jamo into syllables.
    return [this.primary, ...order].find((face) => face.covers(base)) ?? this.#builtIn(STANDARD_FONTS.helvetica);
  }

  /** Every built-in face, best first: for East Asian text in the language `han`, or else with the large fonts last. */
  fallbacks(han: string): FontFace[] {
    let order = this.#orders.get(han);
    if (!order) {
      const others = [STANDARD_FONTS.helvetica, ...Object.keys(SCRIPT_FONTS), ...SYMBOL_FONTS];
      const fonts = han ? [HAN_FONTS[HAN_LANGUAGES.indexOf(han)], ...HAN_FONTS, ...others] : [...others, ...HAN_FONTS];
      this.#orders.set(han, order = fonts.map((font) => this.#builtIn(font)));
    }
    return order;
  }

  #chosenFaces(): FontFace[] {
    return this.#chosen ??= [...this.#first, ...this.#others.flatMap((family) => this.#facesOf(family))];
  }

  #facesOf(family: string): FontFace[] {
    const own = this.#webFonts ? webFaces(this.#webFonts, family, this.#weight, this.#italic) : [];
    if (own.length > 0) return own;
    const fonts = folderFonts(family);
    if (fonts) return [folderFace(nearestStyle(fonts, this.#weight, this.#italic))];
    return [this.#builtIn(FAMILY_FONTS[Object.hasOwn(FAMILY_FONTS, family) ? family : "helvetica"])];
  }

  #builtIn(font: string): FontFace {
    return builtInFace(font, this.#weight, this.#italic, this.#features);
  }
}

function coversAll(face: FontFace, text: string, start: number, end: number): boolean {
  for (let at = start; at < end;) {
    const codePoint = text.codePointAt(at)!;
    if (!face.covers(codePoint) && !isInvisible(codePoint)) return false;
    at += unitCount(codePoint);
  }
  return true;
}

function wantsPicture(text: string, afterBase: number, end: number, kind: number): boolean {
  if (afterBase >= end) return kind === EMOJI;
  const next = text.codePointAt(afterBase)!;
  return next === EMOJI_SELECTOR || next === KEYCAP || next > 0x1f000 || (kind === EMOJI && next !== TEXT_SELECTOR);
}

const shared = new Map<string, FontStack>();
/** Those with a document's own fonts are never shared, and last as long as its styles. */
const byChoice = new WeakMap<FontChoice, FontStack>();
let lastChoice: FontChoice | undefined;
let lastStack: FontStack;

export function fontStack(choice: FontChoice): FontStack {
  if (choice === lastChoice) return lastStack;
  let stack = byChoice.get(choice);
  if (!stack) byChoice.set(choice, stack = choice.webFonts ? new FontStack(choice) : sharedStack(choice));
  if (choice.webFonts) return stack;
  lastChoice = choice;
  return lastStack = stack;
}

function sharedStack(choice: FontChoice): FontStack {
  const { family, italic, monochrome, features, fallbacks = [] } = choice;
  const key = [weightOf(choice), Boolean(italic), Boolean(monochrome), features, family, ...fallbacks].join("\n");
  let stack = shared.get(key);
  if (!stack) {
    if (shared.size >= MAX_REMEMBERED_STACKS) shared.clear();
    shared.set(key, stack = new FontStack(choice));
  }
  return stack;
}

/** Which Han letterforms a BCP 47 tag asks for, if any. */
export function hanLanguageOf(tag: string): string | undefined {
  if (/^(ja|ko)(?![a-z])/i.test(tag)) return tag.slice(0, 2).toLowerCase();
  if (!/^(zh|cmn|yue)(?![a-z])/i.test(tag)) return undefined;
  return /^yue|[-_](hant|tw|hk|mo)(?![a-z])/i.test(tag) && !/hans/i.test(tag) ? "zh-hant" : "zh-hans";
}

/** With no tag to go by, kana mean Japanese and hangul Korean. */
export function hanLanguageIn(text: string): string {
  if (/[\u3041-\u3096\u30a1-\u30fa]/.test(text)) return "ja";
  return /[\u1100-\u11ff\uac00-\ud7a3]/.test(text) ? "ko" : "zh-hans";
}
