import type { Point } from "../../model/matrix.ts";
import { boundsOf, type Rect } from "./geometry.ts";
import { direct, SCRATCH, scratchDoubles, scratchFloats } from "../core/pdfium.ts";

/** PDFium puts this in place of a hyphen that ends a line, and of the line break after it. */
const LINE_END_HYPHEN = 2;
const CARRIAGE_RETURN = 13;
/** How far a character's box may reach from its baseline, in ems. Some fonts claim several. */
const MAX_HEIGHT_EMS = 1.25;

export interface Character {
  origin: Point;
  /** Of its baseline, with length 1. */
  direction: Point;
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
      if (code === CARRIAGE_RETURN && direct.FPDFText_IsGenerated(handle, index) === 1) {
        code = this.#separator(index - 1, ++index + 1);
        if (code === 0) continue;
      }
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
    for (let at = 0; at < this.text.length; at++) if (this.#isUnreadable(at)) count++;
    return count;
  }

  /** Unlike a lone bullet or sign, such a character beside a letter or another like it may be part of any word. */
  hasUnreadableWord(): boolean {
    const joins = (at: number): boolean =>
      at >= 0 && at < this.text.length && (/[\p{L}\p{M}]/u.test(this.text[at]) || this.#isUnreadable(at));
    for (let at = 0; at < this.text.length; at++) {
      if (this.#isUnreadable(at) && (joins(at - 1) || joins(at + 1))) return true;
    }
    return false;
  }

  #isUnreadable(at: number): boolean {
    const code = this.text.charCodeAt(at);
    if (code === 0xfffd || (code >= 0xe000 && code <= 0xf8ff)) return true;
    return code > 0x20 && direct.FPDFText_HasUnicodeMapError(this.handle, this.#indices[at]) === 1;
  }

  /** The visible characters between two offsets. */
  characters(start = 0, end = this.text.length): Character[] {
    const characters: Character[] = [];
    for (let at = start; at < end; at++) {
      if (this.text[at].trim() !== "") characters.push(this.#character(this.#indices[at]));
    }
    return characters;
  }

  /** What PDFium's CR LF between two characters stands for. On a sparse page it may break a line at each change of font. */
  #separator(before: number, after: number): number {
    direct.FPDFText_GetCharOrigin(this.handle, before, SCRATCH, SCRATCH + 8);
    direct.FPDFText_GetCharOrigin(this.handle, after, SCRATCH + 16, SCRATCH + 24);
    const [x1, y1, x2, y2] = scratchDoubles(4);
    if (Math.abs(y1 - y2) > 0.01 || x2 <= x1) return 0x0a;
    const { box, direction } = this.#character(before);
    if (direction[1] !== 0) return 0x0a;
    const spaced = [before, after].some((index) => direct.FPDFText_GetUnicode(this.handle, index) === 0x20);
    return spaced || x2 - box.right < (box.top - box.bottom) / 8 ? 0 : 0x20;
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
      direction: [a / Math.hypot(a, b), b / Math.hypot(a, b)],
      box: boundsOf([[left, bottom], [right, top], [ink[0], ink[2]], [ink[1], ink[3]], [x, y]]),
    };
  }
}
