// Which face sets which characters.
import type { TextStyle } from "../model/style.ts";
import { CORE_FONTS, EMOJI_FONT, HAN_FONTS, SCRIPT_FONTS, SYMBOL_FONTS } from "./built-in.ts";
import {
  EMOJI,
  EMOJI_SELECTOR,
  HANGUL,
  IDEOGRAPHIC,
  isInvisible,
  KEYCAP,
  kindOf,
  NEUTRAL,
  TEXT_SELECTOR,
  unitCount,
} from "./characters.ts";
import { builtInFace, folderFace, type FontFace } from "./face.ts";
import { folderFonts } from "./families.ts";
import { nearestStyle } from "./font-folder.ts";

export type FontChoice = Pick<TextStyle, "family" | "bold" | "italic">;

/** The languages whose letterforms the Han fonts have, in the order of `HAN_FONTS`. */
const HAN_LANGUAGES = ["zh-hans", "zh-hant", "ja", "ko"];

/** One family in one style, with the faces that stand behind it. */
export class FontStack {
  readonly primary: FontFace;
  readonly #orders = new Map<string, FontFace[]>();

  constructor(private readonly choice: FontChoice) {
    const fonts = folderFonts(choice.family);
    this.primary = fonts
      ? folderFace(nearestStyle(fonts, Boolean(choice.bold), Boolean(choice.italic)))
      : this.#builtIn(Object.hasOwn(CORE_FONTS, choice.family) ? CORE_FONTS[choice.family] : CORE_FONTS.helvetica);
  }

  /**
   * The face for a character and its marks. Punctuation that the family lacks stays in the `previous` face.
   * What no face has goes to the default one, whose missing glyph is a box.
   */
  choose(text: string, start: number, end: number, han: string, previous?: FontFace): FontFace {
    const base = text.codePointAt(start)!, kind = kindOf(base);
    if (kind <= NEUTRAL && wantsPicture(text, start + unitCount(base), end, kind)) {
      const emoji = this.#builtIn(EMOJI_FONT);
      if (emoji.covers(base)) return emoji;
    }
    if (coversAll(this.primary, text, start, end)) return this.primary;
    if (kind <= NEUTRAL && previous && coversAll(previous, text, start, end)) return previous;

    const order = this.fallbacks(kind === IDEOGRAPHIC || kind === HANGUL ? han : "");
    for (const face of order) if (coversAll(face, text, start, end)) return face;
    if (kind === HANGUL) return this.fallbacks("ko")[0]; // It composes loose jamo into syllables.
    return [this.primary, ...order].find((face) => face.covers(base)) ?? this.#builtIn(CORE_FONTS.helvetica);
  }

  /** Every built-in face, best first: for East Asian text in the language `han`, or else with the large fonts last. */
  fallbacks(han: string): FontFace[] {
    let order = this.#orders.get(han);
    if (!order) {
      const others = [CORE_FONTS.helvetica, ...Object.keys(SCRIPT_FONTS), ...SYMBOL_FONTS];
      const fonts = han ? [HAN_FONTS[HAN_LANGUAGES.indexOf(han)], ...HAN_FONTS, ...others] : [...others, ...HAN_FONTS];
      this.#orders.set(han, order = fonts.map((font) => this.#builtIn(font)));
    }
    return order;
  }

  #builtIn(font: string): FontFace {
    return builtInFace(font, this.choice.bold, this.choice.italic);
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

const stacks = new Map<string, FontStack[]>();
let lastChoice: FontChoice | undefined;
let lastStack: FontStack;

export function fontStack(choice: FontChoice): FontStack {
  if (choice === lastChoice) return lastStack;
  let styles = stacks.get(choice.family);
  if (!styles) stacks.set(choice.family, styles = []);
  lastStack = styles[(choice.bold ? 1 : 0) + (choice.italic ? 2 : 0)] ??= new FontStack(choice);
  lastChoice = choice;
  return lastStack;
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
