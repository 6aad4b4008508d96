import { PDFArray, PDFDict, PDFHexString, PDFName, type PDFObject, PDFRawStream, PDFString } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import type { Matrix } from "../../model/matrix.ts";
import { boundsOf, UNIT_SQUARE } from "../core/geometry.ts";
import { asDict, dictAt, itemsAt, nameAt, numberAt, numbersAt, streamAt, textOf, valueAt } from "../core/objects.ts";
import type { PdfCanvas } from "../content/canvas.ts";
import type { PdfFont } from "../content/fonts/font.ts";
import { OP } from "../content/operators.ts";
import type { PaintedImage } from "../content/page-content.ts";
import { PageReader } from "../content/read-page.ts";
import type { Coat } from "../content/visibility.ts";
import { spellingWithNeedle } from "./names/coined.ts";
import { isOwnRole } from "./scrubber.ts";
import type { Needles } from "./search/needles.ts";
import { OutlineLettering } from "./sight/lettering.ts";

/** An image where it is drawn, whether or not it shows there. */
export interface DrawnPicture {
  stream: PDFRawStream;
  matrix: Matrix;
  bounds: Rect;
  pixels: number;
  /** Unset if none of it shows. */
  shown: PaintedImage | undefined;
  /** It is faint, blended, masked or cut to a shape, so the page may not show all that it holds. */
  veiled: boolean;
}

/** How a canvas comes onto the page. */
export interface CanvasSetting {
  /** It is turned over, top to bottom, as a browser's masks are. */
  flipped: boolean;
  /** It is a mask, in which what is light shows. */
  onBlack: boolean;
}

/** What is fainter may be read by a person, and yet be paper to OCR. */
const MIN_CLEAR_ALPHA = 0.3;

/** Fewer spell no word. */
const MIN_SAMPLES = 200;

/** Reads a canvas into the page model, and notes what else redaction has to know of it. */
export class CanvasReader extends PageReader {
  readonly pictures: DrawnPicture[] = [];
  readonly lettering = new OutlineLettering();
  /** The patterns and soft masks that it paints with. */
  readonly drawings = new Map<PDFObject | undefined, CanvasSetting>();
  /** The tag or the properties of marked content hold a needle. */
  quotesNeedle = false;
  /** It paints a gradient that is a grid of samples, which may be any picture and cannot be cut. */
  paintsSamples = false;
  /** A pattern is placed by the matrix at the start of the stream in hand. */
  #startsFlipped = false;
  readonly #plainNames = new Set<PDFName>();

  constructor(canvas: PdfCanvas, private readonly needles: Needles) {
    super(canvas);
  }

  get coats(): Coat[] {
    return this.shapes.coats;
  }

  protected override follow(...stream: Parameters<PageReader["follow"]>): void {
    const outer = this.#startsFlipped;
    this.#startsFlipped = isFlipped(this.state.ctm);
    super.follow(...stream);
    this.#startsFlipped = outer;
  }

  protected override operation(operator: number): void {
    const { lexer } = this.frame;
    if (operator === OP.gs) {
      const mask = dictAt(asDict(this.resource("ExtGState", lexer.object(0))), "SMask");
      const onBlack = nameAt(mask, "S") === "Luminosity";
      if (mask) this.drawings.set(streamAt(mask, "G"), { flipped: isFlipped(this.state.ctm), onBlack });
    } else if (operator === OP.sh) this.paintsSamples ||= isSampled(this.resource("Shading", lexer.object(0)));
    else if (operator === OP.BDC || operator === OP.DP) {
      this.quotesNeedle ||= this.#quotes(this.properties()) || this.#quotes(lexer.object(1));
    } else if (operator === OP.BMC) this.quotesNeedle ||= this.#quotes(lexer.object(0));
  }

  #quotes(object: PDFObject | undefined): boolean {
    if (object instanceof PDFString || object instanceof PDFHexString) {
      return this.needles.find(textOf(object)!).length > 0;
    }
    if (object instanceof PDFName) {
      if (this.#plainNames.has(object)) return false;
      const text = textOf(object)!, isOwn = isOwnRole(object, this.canvas.dict.context);
      if ((isOwn && this.needles.find(text).length > 0) || spellingWithNeedle(text, this.needles)) return true;
      this.#plainNames.add(object);
    }
    const items = object instanceof PDFDict
      ? object.entries().flat()
      : object instanceof PDFArray
      ? object.asArray()
      : [];
    return items.some((item) => this.#quotes(item));
  }

  protected override paintPath(filled: boolean, stroked: boolean): void {
    const { shapes } = this, listed = (): number => shapes.drawings.length + shapes.rules.length + shapes.fills.length;
    const before = listed();
    super.paintPath(filled, stroked);
    // A clipping path counts too: letters are filled with a gradient through one.
    const { state } = this, clips = !(filled || stroked), paint = filled ? state.fill : state.stroke;
    const isClear = this.#isClear(filled ? state.fillAlpha : state.strokeAlpha);
    this.lettering.add(this.path, {
      order: shapes.order,
      shown: clips || (listed() > before && isClear),
      color: clips || paint.pattern ? undefined : paint.color,
    });
    this.#notePaint();
  }

  protected override paintImage(stream: PDFRawStream): void {
    const { length } = this.images, matrix = this.state.ctm;
    super.paintImage(stream);
    const pixels = Math.max(...[stream, maskOf(stream)].map(pixelsOf));
    const bounds = boundsOf(UNIT_SQUARE, matrix),
      veiled = !this.#isClear(this.state.fillAlpha) || this.state.shapedClip;
    this.pictures.push({ stream, matrix, bounds, pixels, shown: this.images[length], veiled });
    this.#notePaint();
  }

  protected override showText(font: PdfFont): void {
    super.showText(font);
    this.#notePaint();
  }

  #isClear(alpha: number): boolean {
    return alpha * this.state.groupAlpha >= MIN_CLEAR_ALPHA && !this.state.mixes;
  }

  #notePaint(): void {
    const { fill, stroke } = this.state;
    if (!fill.pattern && !stroke.pattern) return;
    for (const { pattern } of [fill, stroke]) {
      this.paintsSamples ||= isSampled(valueAt(asDict(pattern), "Shading"));
      if (pattern) this.drawings.set(pattern, { flipped: this.#startsFlipped, onBlack: false });
    }
  }
}

/** The view's y runs down, so a matrix that keeps things the right way round has a negative determinant. */
export function isFlipped([a, b, c, d]: Matrix): boolean {
  return a * d > b * c;
}

export function maskOf({ dict }: PDFRawStream): PDFRawStream | undefined {
  return streamAt(dict, "SMask") ?? streamAt(dict, "Mask");
}

function isSampled(shading: PDFObject | undefined): boolean {
  return [streamAt(asDict(shading), "Function"), ...itemsAt(asDict(shading), "Function")].some((samples) => {
    const [columns, rows] = samples instanceof PDFRawStream ? numbersAt(samples.dict, "Size") : [];
    return columns * rows >= MIN_SAMPLES;
  });
}

function pixelsOf(image: PDFRawStream | undefined): number {
  return (numberAt(image?.dict, "Width") ?? 0) * (numberAt(image?.dict, "Height") ?? 0);
}
