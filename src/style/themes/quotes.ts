// Turns typewriter quotes into those of the text's language, and its dashes into printed ones.
import { BLOCKS, type Element, FORMULA_TAG, names, textOf } from "../../markup/html/elements.ts";
import { withDashes } from "./dashes.ts";

const AS_TYPED = names(`code pre kbd samp tt xmp listing var textarea select ${FORMULA_TAG}`);
const SEPARATES = names("td th caption br");
/** Stands for code, a formula or a picture in what precedes a quote. */
const OBJECT = "\ufffc";

/** Opening and closing, for `"` and then for `'`. */
type Marks = readonly [string, string, string, string];

const ENGLISH: Marks = ["“", "”", "‘", "’"];
const NARROW_SPACE = "\u202f";
const MARKS: [languages: RegExp, Marks][] = [
  [/^(de|fr|it)-(ch|li)\b/, ["«", "»", "‹", "›"]],
  [/^(de|cs|sk|sl|bg|lt|et|is|hr|sr)\b/, ["„", "“", "‚", "‘"]],
  [/^fr\b/, [`«${NARROW_SPACE}`, `${NARROW_SPACE}»`, "“", "”"]],
  [/^(es|it|ca|el|pt-pt)\b/, ["«", "»", "“", "”"]],
  [/^(ru|uk|be)\b/, ["«", "»", "„", "“"]],
  [/^(pl|ro|hu)\b/, ["„", "”", "«", "»"]],
  [/^(nb|nn|no)\b/, ["«", "»", "‘", "’"]],
  [/^(sv|fi)\b/, ["”", "”", "’", "’"]],
  [/^(ja|zh-(hant|tw|hk))\b/, ["「", "」", "『", "』"]],
  [/^(ar|fa|ur)\b/, ["«", "»", "'", "'"]],
  // Hebrew also abbreviates with them.
  [/^(he|yi)\b/, ['"', '"', "'", "'"]],
];

const OPENS_AFTER = /[\s([{<\-–—/=“‘„«]/;
const LETTER = /[\p{L}\p{N}]/u;
const UNSPACED = /[\u2e80-\u9fff\uff00-\uffef]/;
/** An apostrophe that stands for the start of a word or a year. */
const ELISION = /^(\d\ds?(?![\w'])|(tis|twas|em|til|n|s|t)\b(?!'(?!\s)))/i;

export function curlQuotes(root: Element, language = "en"): void {
  new Curler().visit(root, marksOf(language));
}

function marksOf(language: string): Marks {
  const tag = language.toLowerCase();
  return MARKS.find(([languages]) => languages.test(tag))?.[1] ?? ENGLISH;
}

class Curler {
  /** The last character of the paragraph so far, and which quotes are open in it. */
  #before = " ";
  #double = false;
  #single = false;

  visit(element: Element, outer: Marks): void {
    const { tag, attributes, children } = element, separates = BLOCKS.has(tag) || SEPARATES.has(tag);
    if (element.foreign || tag === "img" || AS_TYPED.has(tag) || isVerbatim(element)) {
      this.#before = separates ? " " : OBJECT;
      return;
    }
    const marks = attributes.lang ? marksOf(attributes.lang) : outer;
    if (separates) this.#restart(tag);
    children.forEach((child, index) => {
      if (typeof child !== "string") return this.visit(child, marks);
      // A row's strings are its cells.
      if (tag === "tr") this.#restart(tag);
      const text = child.includes("--") ? withDashes(child, this.#before) : child;
      children[index] = text.includes('"') || text.includes("'") ? this.#curl(text, marks) : text;
      this.#before = child.at(-1) ?? this.#before;
    });
    if (separates) this.#restart(tag);
  }

  #restart(tag: string): void {
    this.#before = " ";
    if (tag !== "br") this.#double = this.#single = false;
  }

  #curl(text: string, marks: Marks): string {
    let openedAt = -1;
    return text.replace(/["']/g, (quote, at: number) => {
      const before = text[at - 1] ?? this.#before, after = text.slice(at + 1, at + 8);
      const follows = OPENS_AFTER.test(before) || (at > 0 && openedAt === at - 1);
      const isOpen = quote === '"' ? this.#double : this.#single;
      const opens = UNSPACED.test(before) ? !isOpen : follows && !(isOpen && /^([\s.,;:!?)]|$)/.test(after));
      // Feet, inches, and a ditto mark.
      if (!isOpen && (opens ? /^\s/.test(after) : /\d/.test(before) && !/^\p{L}/u.test(after))) return quote;
      if (quote === '"') this.#double = opens;
      else if (opens ? ELISION.test(after) : !isOpen || (LETTER.test(before) && LETTER.test(after[0] ?? ""))) {
        return marks[2] === "'" ? quote : "’";
      } else this.#single = opens;
      if (opens) openedAt = at;
      return marks[(quote === '"' ? 0 : 2) + (opens ? 0 : 1)];
    });
  }
}

/** A diagram's source, or a link that shows its own address. */
function isVerbatim(element: Element): boolean {
  const { tag, attributes } = element;
  return tag === "a" ? attributes.href?.endsWith(textOf(element)) === true : attributes.class === "mermaid";
}
