import { PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import { IDENTITY, type Matrix, multiply } from "../../../model/matrix.ts";
import { matrixAt } from "../../core/geometry.ts";
import { asDict, dictAt, nameAt, textAt, valueAt } from "../../core/objects.ts";
import { decodeStream } from "../../core/streams.ts";
import { Lexer, operatorCode } from "../../content/lexer.ts";
import { fontOf, type TextFont } from "./text-font.ts";

const [SAVE, RESTORE, CONCAT, DRAW, BEGIN_TEXT, FONT, PARAMETERS] = ["q", "Q", "cm", "Do", "BT", "Tf", "gs"].map(
  operatorCode,
);
const [MOVE, MOVE_LEADING, SET_MATRIX, NEXT_LINE] = ["Td", "TD", "Tm", "T*"].map(operatorCode);
const [SPACING, WORD_SPACING, STRETCH, LEADING, RISE] = ["Tc", "Tw", "Tz", "TL", "Ts"].map(operatorCode);
const [SHOW, SHOW_KERNED, SHOW_BELOW, SHOW_SPACED] = ["Tj", "TJ", "'", '"'].map(operatorCode);
const [BEGIN_SPAN, BEGIN_DICT_SPAN, END_SPAN] = ["BMC", "BDC", "EMC"].map(operatorCode);

const MAX_FORM_DEPTH = 8;

export interface TextState {
  ctm: Matrix;
  font?: TextFont;
  size: number;
  spacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
}

const START: TextState = { ctm: IDENTITY, size: 0, spacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };

/** Follows a content stream and the forms that it draws, and hands each operation that shows text to `show`. */
export abstract class TextWalk {
  /** The start of the line, and the distance travelled along it, which `show` keeps up to date. */
  protected readonly line: [...Matrix] = [...IDENTITY];
  protected travelled = 0;
  /** Inside a span with replacement text: that text, until `show` has used it, and then "". */
  protected replacement?: string;
  /** For each open span, whether the replacement text is its own. */
  readonly #spans: boolean[] = [];

  /** The operands are the reader's. False gives the walk up. */
  protected abstract show(reader: Lexer, state: TextState): boolean;

  /** False if some of the content could not be followed. */
  walk(content: Uint8Array | undefined, resources: PDFDict): boolean {
    try {
      return !!content && this.#read(content, resources, START, 0);
    } catch (error) {
      if (error instanceof UserError) throw error;
      return false;
    }
  }

  #read(content: Uint8Array, resources: PDFDict, outer: TextState, depth: number): boolean {
    const reader = new Lexer(content, resources.context);
    const saved: TextState[] = [];
    let state = { ...outer };
    for (let operator; (operator = reader.next());) {
      if (operator === SHOW || operator === SHOW_KERNED || operator === SHOW_BELOW) {
        if (operator === SHOW_BELOW) this.#move(0, -state.leading);
        if (!this.show(reader, state)) return false;
      } else if (operator === MOVE || operator === MOVE_LEADING) {
        if (operator === MOVE_LEADING) state.leading = -reader.number(0);
        this.#move(reader.number(1), reader.number(0));
      } else if (operator === NEXT_LINE) this.#move(0, -state.leading);
      else if (operator === SET_MATRIX || operator === BEGIN_TEXT) {
        for (let at = 0; at < 6; at++) this.line[at] = operator === BEGIN_TEXT ? IDENTITY[at] : reader.number(5 - at);
        this.travelled = 0;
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
      else if (operator === END_SPAN && this.#spans.pop()) this.replacement = undefined;
      else if (operator === RISE) state.rise = reader.number(0);
      else if (operator === SHOW_SPACED) return false;
      else if (operator === PARAMETERS) {
        if (valueAt(asDict(resource(resources, "ExtGState", reader.object(0))), "Font")) return false;
      } else if (operator === DRAW) {
        if (!this.#draw(resource(resources, "XObject", reader.object(0)), resources, state, depth)) return false;
      }
    }
    return true;
  }

  #move(x: number, y: number): void {
    const line = this.line;
    line[4] += x * line[0] + y * line[2];
    line[5] += x * line[1] + y * line[3];
    this.travelled = 0;
  }

  #openSpan(operand: PDFObject | undefined, resources: PDFDict): void {
    const properties = operand instanceof PDFDict ? operand : asDict(resource(resources, "Properties", operand));
    const own = this.replacement === undefined && textAt(properties, "ActualText")?.replace(/\p{Cc}/gu, " ");
    this.#spans.push(!!own);
    if (own) this.replacement = own;
  }

  #draw(object: PDFObject | undefined, resources: PDFDict, state: TextState, depth: number): boolean {
    if (!(object instanceof PDFRawStream)) return false;
    if (nameAt(object.dict, "Subtype") === "Image") return true;
    const content = depth < MAX_FORM_DEPTH && decodeStream(object);
    const ctm = multiply(matrixAt(object.dict, "Matrix"), state.ctm);
    return !!content &&
      this.#read(content, dictAt(object.dict, "Resources") ?? resources, { ...state, ctm }, depth + 1);
  }
}

function resource(resources: PDFDict, category: string, name: PDFObject | undefined): PDFObject | undefined {
  return name instanceof PDFName ? dictAt(resources, category)?.lookup(name) : undefined;
}
