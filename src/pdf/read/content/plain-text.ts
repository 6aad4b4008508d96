// PDFium takes about a millisecond for a page's text, since it places every character. Most pages hold upright lines
// in fonts that name their letters, and those are read here several times faster. Any other page is left to PDFium.
import { PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { IDENTITY, type Matrix, multiply } from "../../../model/matrix.ts";
import { matrixAt } from "../../edit/geometry.ts";
import { asDict, dictAt, nameAt, numberAt, textAt } from "../../edit/objects.ts";
import { contentOf, decodeStream } from "../../edit/streams.ts";
import { PlainFont } from "./plain-font.ts";
import { ContentReader, NUMBER, operatorCode, STRING } from "./reader.ts";

const [SAVE, RESTORE, CONCAT, DRAW, BEGIN_TEXT, FONT] = ["q", "Q", "cm", "Do", "BT", "Tf"].map(operatorCode);
const [MOVE, MOVE_LEADING, SET_MATRIX, NEXT_LINE] = ["Td", "TD", "Tm", "T*"].map(operatorCode);
const [SPACING, WORD_SPACING, STRETCH, LEADING] = ["Tc", "Tw", "Tz", "TL"].map(operatorCode);
const [SHOW, SHOW_KERNED, SHOW_BELOW, SHOW_SPACED] = ["Tj", "TJ", "'", '"'].map(operatorCode);
const [BEGIN_SPAN, BEGIN_DICT_SPAN, END_SPAN] = ["BMC", "BDC", "EMC"].map(operatorCode);

/** In ems: a wider gap parts two words, a longer drop two lines, and a longer step back means overprinting. */
const [WORD_GAP, LINE_DROP, STEP_BACK] = [0.15, 0.6, 0.3];
const MAX_FORM_DEPTH = 4;

interface State {
  ctm: Matrix;
  font?: PlainFont;
  size: number;
  spacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
}

const fonts = new WeakMap<PDFDict, PlainFont>();

/** A page's text in the order in which it is drawn, or undefined if it takes more than that to read it. */
export function plainTextOf(page: PDFDict): string | undefined {
  const content = numberAt(page, "Rotate") ? undefined : contentOf(page);
  const walk = new TextWalk();
  const state = { ctm: IDENTITY, size: 0, spacing: 0, wordSpacing: 0, stretch: 1, leading: 0 };
  return content && walk.read(content, dictAt(page, "Resources") ?? page, state, 0) ? walk.text : undefined;
}

class TextWalk {
  text = "";
  /** Where the last glyph ended on the page, its size there, and whether it was a space. */
  #x = 0;
  #y = NaN;
  #em = 0;
  #spaced = false;
  /** The start of the line, and the distance travelled along it. */
  readonly #line = [1, 0, 0, 1, 0, 0];
  #travelled = 0;
  /** Inside a span with replacement text: what is still to be written in place of its glyphs. */
  #replacement?: string;
  readonly #spans: (string | undefined)[] = [];

  /** False as soon as something is not plain. */
  read(content: Uint8Array, resources: PDFDict, outer: State, depth: number): boolean {
    const reader = new ContentReader(content, resources.context);
    const saved: State[] = [];
    let state = { ...outer };
    for (let operator; (operator = reader.next());) {
      if (operator === SHOW || operator === SHOW_KERNED || operator === SHOW_BELOW) {
        if (operator === SHOW_BELOW) this.#move(0, -state.leading);
        if (!this.#show(reader, state)) return false;
      } else if (operator === MOVE || operator === MOVE_LEADING) {
        if (operator === MOVE_LEADING) state.leading = -reader.number(0);
        this.#move(reader.number(1), reader.number(0));
      } else if (operator === NEXT_LINE) this.#move(0, -state.leading);
      else if (operator === SET_MATRIX || operator === BEGIN_TEXT) {
        for (let at = 0; at < 6; at++) this.#line[at] = operator === BEGIN_TEXT ? IDENTITY[at] : reader.number(5 - at);
        this.#travelled = 0;
      } else if (operator === FONT) {
        state.font = fontOf(asDict(resource(resources, "Font", reader.object(1))));
        state.size = reader.number(0);
      } else if (operator === SAVE) saved.push({ ...state });
      else if (operator === RESTORE) state = saved.pop() ?? state;
      else if (operator === CONCAT) {
        state.ctm = multiply(IDENTITY.map((_, at) => reader.number(5 - at)) as never, state.ctm);
      } else if (operator === SPACING) state.spacing = reader.number(0);
      else if (operator === WORD_SPACING) state.wordSpacing = reader.number(0);
      else if (operator === STRETCH) state.stretch = reader.number(0) / 100;
      else if (operator === LEADING) state.leading = reader.number(0);
      else if (operator === BEGIN_SPAN || operator === BEGIN_DICT_SPAN) this.#openSpan(reader.object(0), resources);
      else if (operator === END_SPAN) this.#replacement = this.#spans.pop();
      else if (operator === SHOW_SPACED) return false;
      else if (
        operator === DRAW && !this.#draw(resource(resources, "XObject", reader.object(0)), resources, state, depth)
      ) return false;
    }
    return true;
  }

  #move(x: number, y: number): void {
    const line = this.#line;
    line[4] += x * line[0] + y * line[2];
    line[5] += x * line[1] + y * line[3];
    this.#travelled = 0;
  }

  #openSpan(operand: PDFObject | undefined, resources: PDFDict): void {
    const properties = operand instanceof PDFDict ? operand : asDict(resource(resources, "Properties", operand));
    this.#spans.push(this.#replacement && "");
    this.#replacement ??= textAt(properties, "ActualText")?.replace(/\p{Cc}/gu, " ") || undefined;
  }

  #draw(object: PDFObject | undefined, resources: PDFDict, state: State, depth: number): boolean {
    if (!(object instanceof PDFRawStream)) return false;
    if (nameAt(object.dict, "Subtype") === "Image") return true;
    const content = depth < MAX_FORM_DEPTH && decodeStream(object);
    const ctm = multiply(matrixAt(object.dict, "Matrix"), state.ctm);
    return !!content && this.read(content, dictAt(object.dict, "Resources") ?? resources, { ...state, ctm }, depth + 1);
  }

  #show(reader: ContentReader, { font, size, spacing, wordSpacing, stretch, ctm }: State): boolean {
    const line = this.#line;
    const scale = line[0] * ctm[0] * stretch, em = size * line[3] * ctm[3];
    const upright = line[1] === 0 && ctm[1] === 0 && ctm[2] === 0 && scale > 0 && em > 0 && size > 0;
    if (!font || !upright || Math.abs(spacing) > size * WORD_GAP) return false;
    const left = line[4] * ctm[0] + ctm[4], y = line[5] * ctm[3] + ctm[5];
    const { strings, kinds, values, stringEnds, count } = reader;
    const step = font.twoBytes ? 2 : 1;
    let travelled = this.#travelled;
    for (let operand = 0; operand < count; operand++) {
      if (kinds[operand] === NUMBER) travelled -= values[operand] * size / 1000;
      if (kinds[operand] !== STRING || values[operand] === stringEnds[operand]) continue;
      const x = left + travelled * scale;
      let text = "";
      for (let at = values[operand], end = stringEnds[operand]; at < end; at += step) {
        const code = step === 1 ? strings[at] : strings[at] << 8 | strings[at + 1];
        const glyph = font.glyph(code);
        if (!glyph || (step === 1 && code === 0x20 && wordSpacing < 0 && -wordSpacing > glyph.advance * size / 2)) {
          return false;
        }
        text += glyph.text;
        travelled += glyph.advance * size + spacing + (step === 1 && code === 0x20 ? wordSpacing : 0);
      }
      if (!this.#write(text, x, y, em)) return false;
      this.#x = left + travelled * scale;
    }
    this.#travelled = travelled;
    return true;
  }

  #write(shown: string, x: number, y: number, em: number): boolean {
    const text = this.#replacement ?? shown, larger = Math.max(em, this.#em);
    this.#replacement &&= "";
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

function resource(resources: PDFDict, category: string, name: PDFObject | undefined): PDFObject | undefined {
  return name instanceof PDFName ? dictAt(resources, category)?.lookup(name) : undefined;
}

function fontOf(dict: PDFDict | undefined): PlainFont | undefined {
  if (dict && !fonts.has(dict)) fonts.set(dict, new PlainFont(dict));
  return dict && fonts.get(dict);
}
