import { PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { IDENTITY, type Matrix, multiply } from "../../model/matrix.ts";
import { boundsOf, isUpright, matrixAt, rectAt } from "../core/geometry.ts";
import { asDict, dictAt, nameAt } from "../core/objects.ts";
import { decodeRows } from "../core/unpack.ts";
import { checkpoint } from "../../workers/task.ts";
import { contentOfCanvas, type PdfCanvas } from "./canvas.ts";
import { type ColorSpace, colorSpaceOf, paintFrom, type PdfPaint } from "./colors.ts";
import { fallbackFont, fontOf } from "./fonts/font-of.ts";
import type { PdfFont } from "./fonts/font.ts";
import { GraphicsState } from "./graphics-state.ts";
import { imageFromInline } from "./inline-image.ts";
import { Lexer } from "./lexer.ts";
import { OP } from "./operators.ts";
import { CURVE, CURVE_POINT, LINE, MOVE, Path } from "./path.ts";
import { TextCursor } from "./text-cursor.ts";

const MAX_FORM_DEPTH = 40;
/** From this render mode on, glyphs are added to the clipping path. */
export const FIRST_CLIPPING_MODE = 4;

/** A content stream that is being followed: the canvas's own, or that of a form. */
export interface StreamFrame {
  /** Stands at the operation in hand. */
  lexer: Lexer;
  /** The dictionary of the page or the form. */
  owner: PDFDict;
  resources: PDFDict | undefined;
  outer: StreamFrame | undefined;
  depth: number;
}

/**
 * Follows the content of a canvas and of the forms that it draws (ISO 32000-2, clauses 8 and 9), keeps the graphics
 * state, and tells a subclass what is painted. Everything that reads or rewrites content is such a subclass, so all
 * of them count the same glyphs in the same places.
 */
export abstract class Interpreter {
  /** Some of the content could not be decoded or followed. */
  incomplete = false;
  protected state: GraphicsState;
  protected frame!: StreamFrame;
  protected readonly path = new Path();
  protected cursor = new TextCursor();
  #clips = false;
  readonly #formContents = new Map<PDFRawStream, Uint8Array | undefined>();

  constructor(protected readonly canvas: PdfCanvas) {
    this.state = this.initialState();
  }

  get drawnForms(): Iterable<PDFRawStream> {
    return this.#formContents.keys();
  }

  /** The glyphs are in `cursor`. */
  protected abstract showText(font: PdfFont): void;
  /** Called for each operation, before it takes effect. */
  protected operation?(operator: number): void;
  /** Ends `path`, which may be neither filled nor stroked. */
  protected paintPath?(filled: boolean, stroked: boolean): void;
  protected paintShading?(): void;
  protected paintImage?(image: PDFRawStream): void;
  protected beginMark?(tag: PDFObject | undefined, properties: PDFDict | undefined): void;
  protected endMark?(): void;

  protected initialState(): GraphicsState {
    const { toView, width, height } = this.canvas;
    return new GraphicsState(toView, { x: 0, y: 0, width, height });
  }

  protected followCanvas(): void {
    this.follow(contentOfCanvas(this.canvas), this.canvas.dict, this.canvas.resources);
  }

  protected drawForm(form: PDFRawStream): void {
    const { state, cursor } = this, { dict } = form;
    for (let frame: StreamFrame | undefined = this.frame; frame; frame = frame.outer) if (frame.owner === dict) return;
    if (!this.#formContents.has(form)) this.#formContents.set(form, decodeRows(form));
    const inner = this.state = state.copy(), box = rectAt(dict, "BBox");
    inner.ctm = multiply(matrixAt(dict, "Matrix"), state.ctm);
    if (box) inner.clipTo(boundsOf(box, inner.ctm), isUpright(inner.ctm));
    if (dictAt(dict, "Group")) inner.enterGroup();
    this.cursor = new TextCursor();
    this.follow(this.#formContents.get(form), dict, dictAt(dict, "Resources") ?? this.frame?.resources);
    this.state = state;
    this.cursor = cursor;
  }

  protected follow(content: Uint8Array | undefined, owner: PDFDict, resources: PDFDict | undefined): void {
    checkpoint();
    const outer: StreamFrame | undefined = this.frame, depth = outer ? outer.depth + 1 : 0;
    if (!content || depth > MAX_FORM_DEPTH) return void (this.incomplete = true);
    const lexer = new Lexer(content, owner.context), saved: GraphicsState[] = [];
    this.frame = { lexer, owner, resources, outer, depth };
    this.path.clear();
    for (let operator; (operator = lexer.next());) {
      this.operation?.(operator);
      if (operator === OP.q) {
        saved.push(this.state);
        this.state = this.state.copy();
      } else if (operator === OP.Q) this.state = saved.pop() ?? this.state;
      else if (!this.#text(operator, lexer) && !this.#path(operator, lexer)) this.#other(operator, lexer);
    }
    this.incomplete ||= lexer.damaged;
    this.frame = outer!;
  }

  /** Viewers fall back on the resources of whatever draws a form. */
  protected resource(category: string, name: PDFObject | undefined): PDFObject | undefined {
    if (!(name instanceof PDFName)) return undefined;
    for (let frame: StreamFrame | undefined = this.frame; frame; frame = frame.outer) {
      const found = dictAt(frame.resources, category)?.lookup(name);
      if (found) return found;
    }
    return undefined;
  }

  #text(operator: number, lexer: Lexer): boolean {
    const { state, cursor } = this;
    if (operator === OP.TJ) this.#show(lexer, 0);
    else if (operator === OP.Tj) this.#show(lexer, lexer.count - 1);
    else if (operator === OP.Td) cursor.moveLine(lexer.number(1), lexer.number(0));
    else if (operator === OP.Tm) cursor.setLine(matrixFrom(lexer));
    else if (operator === OP.BT) cursor.setLine(IDENTITY);
    else if (operator === OP.Tf) {
      const dict = asDict(this.resource("Font", lexer.object(1)));
      state.font = dict && fontOf(dict);
      state.fontSize = lexer.number(0);
    } else if (operator === OP.Tc) state.characterSpacing = lexer.number(0);
    else if (operator === OP.Tw) state.wordSpacing = lexer.number(0);
    else if (operator === OP.TD) cursor.moveLine(lexer.number(1), -(state.leading = -lexer.number(0)));
    else if (operator === OP.nextLine) cursor.moveLine(0, -state.leading);
    else if (operator === OP.showBelow || operator === OP.showSpaced) {
      if (operator === OP.showSpaced) [state.wordSpacing, state.characterSpacing] = [lexer.number(2), lexer.number(1)];
      cursor.moveLine(0, -state.leading);
      this.#show(lexer, lexer.count - 1);
    } else if (operator === OP.TL) state.leading = lexer.number(0);
    else if (operator === OP.Tz) state.stretch = lexer.number(0) / 100;
    else if (operator === OP.Ts) state.rise = lexer.number(0);
    else if (operator === OP.Tr) state.renderMode = lexer.number(0);
    else return false;
    return true;
  }

  #show(lexer: Lexer, first: number): void {
    const font = this.state.font ?? fallbackFont(this.canvas.dict.context);
    this.cursor.layOut(lexer, first, font, this.state);
    this.showText(font);
    if (this.state.renderMode >= FIRST_CLIPPING_MODE) this.state.shapedClip = true;
  }

  #path(operator: number, lexer: Lexer): boolean {
    const { path } = this, { ctm } = this.state;
    if (operator === OP.l || operator === OP.m) {
      path.add(operator === OP.m || path.length === 0 ? MOVE : LINE, lexer.number(1), lexer.number(0), ctm);
    } else if (operator === OP.c || operator === OP.v || operator === OP.y) {
      if (path.length === 0) path.add(MOVE, lexer.number(1), lexer.number(0), ctm);
      if (operator === OP.v) path.repeat(CURVE);
      if (operator === OP.c) path.add(CURVE, lexer.number(5), lexer.number(4), ctm);
      path.add(operator === OP.y ? CURVE : CURVE_POINT, lexer.number(3), lexer.number(2), ctm);
      path.add(CURVE_POINT, lexer.number(1), lexer.number(0), ctm);
      if (operator === OP.y) path.repeat(CURVE_POINT);
    } else if (operator === OP.re) {
      const x = lexer.number(3), y = lexer.number(2), right = x + lexer.number(1), top = y + lexer.number(0);
      path.add(MOVE, x, y, ctm);
      path.add(LINE, right, y, ctm);
      path.add(LINE, right, top, ctm);
      path.add(LINE, x, top, ctm);
      path.close();
    } else if (operator === OP.h) path.close();
    else if (operator === OP.f || operator === OP.fEvenOdd || operator === OP.F) this.#endPath(true, false);
    else if (operator === OP.n) this.#endPath(false, false);
    else if (operator === OP.W || operator === OP.WEvenOdd) this.#clips = true;
    else if (operator === OP.S || operator === OP.B || operator === OP.BEvenOdd) this.#endPath(operator !== OP.S, true);
    else if (operator === OP.s || operator === OP.b || operator === OP.bEvenOdd) {
      path.close();
      this.#endPath(operator !== OP.s, true);
    } else return false;
    return true;
  }

  #endPath(filled: boolean, stroked: boolean): void {
    const { path } = this;
    if (path.length > 0) {
      this.paintPath?.(filled, stroked);
      if (this.#clips) this.state.clipTo(path.bounds(), path.isRectangle());
    }
    this.#clips = false;
    path.clear();
  }

  #other(operator: number, lexer: Lexer): void {
    const { state } = this;
    if (operator === OP.cm) state.ctm = multiply(matrixFrom(lexer), state.ctm);
    else if (operator === OP.g) state.fill = paintFrom(lexer, "gray");
    else if (operator === OP.G) state.stroke = paintFrom(lexer, "gray");
    else if (operator === OP.rg) state.fill = paintFrom(lexer, "rgb");
    else if (operator === OP.RG) state.stroke = paintFrom(lexer, "rgb");
    else if (operator === OP.k) state.fill = paintFrom(lexer, "cmyk");
    else if (operator === OP.K) state.stroke = paintFrom(lexer, "cmyk");
    else if (operator === OP.BDC) this.beginMark?.(lexer.object(1), this.properties());
    else if (operator === OP.BMC) this.beginMark?.(lexer.object(0), undefined);
    else if (operator === OP.EMC) this.endMark?.();
    else if (operator === OP.gs) state.set(asDict(this.resource("ExtGState", lexer.object(0))));
    else if (operator === OP.w) state.lineWidth = lexer.number(0);
    else if (operator === OP.cs) state.fill = this.#firstPaintOf(lexer.object(0));
    else if (operator === OP.CS) state.stroke = this.#firstPaintOf(lexer.object(0));
    else if (operator === OP.sc || operator === OP.scn) state.fill = this.#paintIn(state.fill.space, lexer);
    else if (operator === OP.SC || operator === OP.SCN) state.stroke = this.#paintIn(state.stroke.space, lexer);
    else if (operator === OP.sh) this.paintShading?.();
    else if (operator === OP.Do) this.#draw(this.resource("XObject", lexer.object(0)));
    else if (operator === OP.BI && lexer.count > 0) {
      this.paintImage?.(imageFromInline(lexer.object(1) as PDFDict, lexer.string(1), this.frame.resources));
    }
  }

  /** Those of the marked-content operator in hand, which gives them in place or by name. */
  protected properties(): PDFDict | undefined {
    const operand = this.frame.lexer.object(0);
    return operand instanceof PDFDict ? operand : asDict(this.resource("Properties", operand));
  }

  #firstPaintOf(space: PDFObject | undefined): PdfPaint {
    return { space: colorSpaceOf(this.resource("ColorSpace", space) ?? space), color: 0 };
  }

  #paintIn(space: ColorSpace, lexer: Lexer): PdfPaint {
    const name = lexer.object(0);
    return name ? { space: "pattern", color: 0, pattern: this.resource("Pattern", name) } : paintFrom(lexer, space);
  }

  #draw(object: PDFObject | undefined): void {
    if (!(object instanceof PDFRawStream)) return;
    if (nameAt(object.dict, "Subtype") === "Image") this.paintImage?.(object);
    else this.drawForm(object);
  }
}

function matrixFrom(operands: Lexer): Matrix {
  return [
    operands.number(5),
    operands.number(4),
    operands.number(3),
    operands.number(2),
    operands.number(1),
    operands.number(0),
  ];
}
