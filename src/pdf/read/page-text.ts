import { boundsOf, type Box, cornersOf, invert, type Matrix, type Point, type Rect, transformed } from "./geometry.ts";
import { direct, SCRATCH, scratchDoubles, scratchFloats } from "./pdfium.ts";

/** PDFium puts this in place of a hyphen that ends a line, and of the line break after it. */
const LINE_END_HYPHEN = 2;
const CARRIAGE_RETURN = 13;
/** How far a character's box may reach from its baseline, in ems. Some fonts claim several. */
const MAX_HEIGHT_EMS = 1.25;

export interface Character {
  origin: Point;
  /** From the font's descent to its ascent. */
  box: Rect;
}

/** A page's text, with the place of each character. Valid while `use` runs. */
export function withText<T>(page: number, use: (text: PageText) => T): T {
  const handle = direct.FPDFText_LoadPage(page);
  try {
    return use(new PageText(handle));
  } finally {
    direct.FPDFText_ClosePage(handle);
  }
}

const utf16 = new TextDecoder("utf-16le", { ignoreBOM: true });

export class PageText {
  readonly text: string;
  /** For each unit of `text`, PDFium's index of its character. */
  readonly #indices: Uint32Array;

  constructor(private readonly handle: number) {
    const count = Math.max(0, direct.FPDFText_CountChars(handle));
    const units = new Uint16Array(count * 2);
    const indices = this.#indices = new Uint32Array(count * 2);
    let length = 0;
    for (let index = 0; index < count; index++) {
      let code = direct.FPDFText_GetUnicode(handle, index);
      if (code === CARRIAGE_RETURN) continue;
      const hyphen = code === LINE_END_HYPHEN && direct.FPDFText_IsHyphen(handle, index) === 1;
      if (hyphen || code > 0xffff) {
        indices[length] = index;
        units[length++] = hyphen ? 0x2d : 0xd7c0 + (code >> 10);
        code = hyphen ? 0x0a : 0xdc00 + (code & 0x3ff);
      }
      indices[length] = index;
      units[length++] = code < 0x20 && code !== 0x09 && code !== 0x0a ? 0xfffd : code;
    }
    this.text = utf16.decode(units.subarray(0, length));
  }

  /** How many characters are in a font that does not say which letters its glyphs are. */
  countUnreadable(): number {
    let count = 0;
    for (let at = 0; at < this.text.length; at++) {
      if (this.text[at] > " " && direct.FPDFText_HasUnicodeMapError(this.handle, this.#indices[at]) === 1) count++;
    }
    return count;
  }

  /** The visible characters between two offsets. */
  characters(start = 0, end = this.text.length): Character[] {
    const characters: Character[] = [];
    for (let at = start; at < end; at++) {
      if (this.text[at].trim() !== "") characters.push(this.#character(this.#indices[at]));
    }
    return characters;
  }

  #character(index: number): Character {
    const { handle } = this;
    direct.FPDFText_GetCharOrigin(handle, index, SCRATCH, SCRATCH + 8);
    const [x, y] = scratchDoubles(2);
    direct.FPDFText_GetCharBox(handle, index, SCRATCH, SCRATCH + 8, SCRATCH + 16, SCRATCH + 24);
    const ink = scratchDoubles(4).slice();
    direct.FPDFText_GetMatrix(handle, index, SCRATCH);
    const [a, b, c, d] = scratchFloats(4);
    const em = Math.abs(direct.FPDFText_GetFontSize(handle, index)) * Math.hypot(c, d);
    direct.FPDFText_GetLooseCharBox(handle, index, SCRATCH);
    let [left, top, right, bottom] = scratchFloats(4);
    if (Math.abs(b) < Math.abs(a) / 100 && d > 0 && top - bottom > em * MAX_HEIGHT_EMS) {
      [top, bottom] = [Math.min(top, y + em * 0.95), Math.max(bottom, y - em * 0.3)];
    }
    return {
      origin: [x, y],
      box: boundsOf([[left, bottom], [right, top], [ink[0], ink[2]], [ink[1], ink[3]], [x, y]]),
    };
  }
}

/** One rectangle for each stretch of characters that stand side by side in a row or a column. */
export function lineRects(characters: readonly Character[]): Rect[] {
  const rects: Rect[] = [];
  let previous: Character | undefined;
  for (const character of characters) {
    if (previous && areNeighbours(previous, character)) {
      rects.push(boundsOf([...cornersOf(rects.pop()!), ...cornersOf(character.box)]));
    } else rects.push(character.box);
    previous = character;
  }
  return rects;
}

function areNeighbours({ origin: [x1, y1], box: a }: Character, { origin: [x2, y2], box: b }: Character): boolean {
  const [width, height] = [a.right - a.left, a.top - a.bottom];
  const gapX = Math.max(a.left - b.right, b.left - a.right), gapY = Math.max(a.bottom - b.top, b.bottom - a.top);
  if (Math.abs(y1 - y2) < height / 50) return gapX < height;
  return Math.abs(x1 - x2) < width / 50 && gapY < width / 2;
}

/** Converts between PDF's space and the page as shown, which is cropped and turned. */
export class PageView {
  readonly width: number;
  readonly height: number;
  readonly #toView: Matrix;

  constructor(page: number) {
    this.width = direct.FPDF_GetPageWidthF(page);
    this.height = direct.FPDF_GetPageHeightF(page);
    direct.FPDF_GetPageBoundingBox(page, SCRATCH);
    const [left, top, right, bottom] = scratchFloats(4);
    const byQuarterTurns: Matrix[] = [
      [1, 0, 0, -1, -left, top],
      [0, 1, 1, 0, -bottom, -left],
      [-1, 0, 0, 1, right, -bottom],
      [0, -1, -1, 0, top, right],
    ];
    this.#toView = byQuarterTurns[direct.FPDFPage_GetRotation(page)];
  }

  /** Rounded outward, so that the box still covers the rectangle. */
  boxOf(rect: Rect): Box {
    const { left, bottom, right, top } = transformed(rect, this.#toView);
    const [x, y] = [Math.floor(left * 10), Math.floor(bottom * 10)];
    return { x: x / 10, y: y / 10, width: Math.ceil(right * 10 - x) / 10, height: Math.ceil(top * 10 - y) / 10 };
  }

  rectOf({ x, y, width, height }: Box): Rect {
    return transformed({ left: x, bottom: y, right: x + width, top: y + height }, invert(this.#toView)!);
  }
}
