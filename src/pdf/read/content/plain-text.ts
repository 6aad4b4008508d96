// PDFium takes about a millisecond for a page's text, since it places every character. Most pages hold upright lines
// in fonts that name their letters, and those are read here several times faster.
import type { PDFDict } from "pdf-lib";
import { dictAt, numberAt } from "../../core/objects.ts";
import { contentOf } from "../../core/streams.ts";
import { type Lexer, NUMBER, STRING } from "../../content/lexer.ts";
import { type TextState, TextWalk } from "./text-walk.ts";

/** In ems: a wider gap parts two words, a longer drop two lines, and a longer step back means overprinting. */
export const [WORD_GAP, LINE_DROP, STEP_BACK] = [0.15, 0.6, 0.3];

/** A page's text in the order in which it is drawn, or undefined if it takes more than that to read it. */
export function plainTextOf(page: PDFDict): string | undefined {
  const plain = new PlainText();
  return !numberAt(page, "Rotate") && plain.walk(contentOf(page), dictAt(page, "Resources") ?? page)
    ? plain.text
    : undefined;
}

class PlainText extends TextWalk {
  text = "";
  /** Where the last glyph ended on the page, its size there, and whether it was a space. */
  #x = 0;
  #y = NaN;
  #em = 0;
  #spaced = false;

  protected show(reader: Lexer, { font, size, spacing, wordSpacing, stretch, ctm }: TextState): boolean {
    const line = this.line;
    const scale = line[0] * ctm[0] * stretch, em = size * line[3] * ctm[3];
    const upright = line[1] === 0 && ctm[1] === 0 && ctm[2] === 0 && scale > 0 && em > 0 && size > 0;
    if (!font || !upright || Math.abs(spacing) > size * WORD_GAP) return false;
    const left = line[4] * ctm[0] + ctm[4], y = line[5] * ctm[3] + ctm[5];
    const { strings, kinds, values, stringEnds, count } = reader;
    const step = font.twoBytes ? 2 : 1;
    let travelled = this.travelled;
    for (let operand = 0; operand < count; operand++) {
      if (kinds[operand] === NUMBER) travelled -= values[operand] * size / 1000;
      if (kinds[operand] !== STRING || values[operand] === stringEnds[operand]) continue;
      const x = left + travelled * scale;
      let text = "";
      for (let at = values[operand], end = stringEnds[operand]; at < end; at += step) {
        const code = step === 1 ? strings[at] : strings[at] << 8 | strings[at + 1];
        const glyph = font.glyph(code);
        if (
          !glyph.plain || (step === 1 && code === 0x20 && wordSpacing < 0 && -wordSpacing > glyph.advance * size / 2)
        ) {
          return false;
        }
        text += glyph.text;
        travelled += glyph.advance * size + spacing + (step === 1 && code === 0x20 ? wordSpacing : 0);
      }
      if (!this.#write(text, x, y, em)) return false;
      this.#x = left + travelled * scale;
    }
    this.travelled = travelled;
    return true;
  }

  #write(shown: string, x: number, y: number, em: number): boolean {
    const text = this.replacement ?? shown, larger = Math.max(em, this.#em);
    this.replacement &&= "";
    if (Math.abs(y - this.#y) > larger * LINE_DROP) this.text += "\n";
    else if (x - this.#x < -larger * STEP_BACK && this.text !== "") return false;
    else if (x - this.#x > em * WORD_GAP && !this.#spaced && text[0] !== " " && this.text !== "") this.text += " ";
    this.text += text;
    this.#spaced = text.endsWith(" ");
    this.#y = y;
    this.#em = em;
    return true;
  }
}
