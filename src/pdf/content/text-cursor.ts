import { IDENTITY, type Matrix } from "../../model/matrix.ts";
import { codeAt } from "./fonts/cmap.ts";
import type { FontGlyph, PdfFont } from "./fonts/font.ts";
import type { GraphicsState } from "./graphics-state.ts";
import { type Lexer, NUMBER, STRING } from "./lexer.ts";

/** The place in a text object, and the glyphs of the operator in hand. Its arrays are reused, and hold more than `count`. */
export class TextCursor {
  /** The matrix at the start of the line. */
  readonly line: [...Matrix] = [...IDENTITY];
  /** How far the line has got, in its own units. */
  travelled = 0;
  count = 0;
  readonly glyphs: FontGlyph[] = [];
  /** For each glyph, `travelled` at its origin, and the kerning just before it as the content gives it, or after the last. */
  readonly places: number[] = [];
  readonly kerns: number[] = [];

  setLine(matrix: Matrix): void {
    for (let at = 0; at < 6; at++) this.line[at] = matrix[at];
    this.travelled = 0;
  }

  moveLine(x: number, y: number): void {
    const { line } = this;
    line[4] += x * line[0] + y * line[2];
    line[5] += x * line[1] + y * line[3];
    this.travelled = 0;
  }

  /** The text matrix at a distance along the line. */
  matrixAt(place: number, vertical: boolean): Matrix {
    const [a, b, c, d, e, f] = this.line;
    return [a, b, c, d, e + place * (vertical ? c : a), f + place * (vertical ? d : b)];
  }

  /** Lays out the strings and kerning among the operands from `first` on, and moves past them. */
  layOut(operands: Lexer, first: number, font: PdfFont, state: GraphicsState): void {
    const { strings, kinds, values, stringEnds } = operands, { glyphs, places, kerns } = this, { cmap } = font;
    const stretch = font.vertical ? 1 : state.stretch, size = state.fontSize * stretch;
    const spacing = state.characterSpacing * stretch, wordSpacing = state.wordSpacing * stretch;
    const fixedLength = !cmap ? 1 : cmap.isIdentity ? 2 : 0;
    let travelled = this.travelled, count = 0, kern = 0;
    for (let operand = Math.max(0, first); operand < operands.count; operand++) {
      if (kinds[operand] === NUMBER) {
        kern += values[operand];
        travelled -= values[operand] * size / 1000;
      }
      if (kinds[operand] !== STRING) continue;
      for (let at = values[operand] | 0, end = stringEnds[operand]; at < end;) {
        const length = Math.min(fixedLength || cmap!.codeLength(strings, at), end - at);
        const code = length === 1 ? strings[at] : codeAt(strings, at, at + length);
        const glyph = glyphs[count] = font.glyph(code, length);
        places[count] = travelled;
        kerns[count++] = kern;
        travelled += glyph.advance * size + spacing + (code === 0x20 && length === 1 ? wordSpacing : 0);
        kern = 0;
        at += length;
      }
    }
    this.travelled = travelled;
    kerns[this.count = count] = kern;
  }
}
