import { Buffer } from "node:buffer";
import {
  apply,
  centreOf,
  contains,
  grown,
  IDENTITY,
  type Matrix,
  multiply,
  overlaps,
  type Rect,
  transformed,
} from "../read/geometry.ts";
import type { Font } from "./fonts.ts";
import { numbersOf, numberSyntax, type Operand, type Operation } from "./operations.ts";
import type { Target } from "./target.ts";

/** The part of the graphics state that places glyphs. */
export interface TextState {
  font: Font;
  size: number;
  characterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
}

/** Says whether a glyph goes, given the matrix from its own space to the page and its advance there. */
export type GlyphTest = (toPage: Matrix, advance: number, font: Font) => boolean;

/** Follows the text operators, and rewrites those that show a glyph which has to go. */
export class TextCursor {
  #line = IDENTITY;
  #matrix = IDENTITY;

  /** Takes note of an operator that sets the text's state or place, and ignores any other. */
  follow(operation: Operation, state: TextState): void {
    const { operator } = operation;
    if (operator === "BT") this.#line = this.#matrix = IDENTITY;
    else if (operator === "Tm") this.#line = this.#matrix = numbersOf(operation, 6) as unknown as Matrix;
    else if (operator === "T*") this.#move(0, -state.leading);
    else if (operator === "Td" || operator === "TD") {
      const [x, y] = numbersOf(operation, 2);
      if (operator === "TD") state.leading = -y;
      this.#move(x, y);
    } else if (operator === "Tc") [state.characterSpacing] = numbersOf(operation, 1);
    else if (operator === "Tw") [state.wordSpacing] = numbersOf(operation, 1);
    else if (operator === "TL") [state.leading] = numbersOf(operation, 1);
    else if (operator === "Ts") [state.rise] = numbersOf(operation, 1);
    else if (operator === "Tz") state.stretch = numbersOf(operation, 1)[0] / 100;
  }

  /** For `Tj`, `TJ`, `'` and `"`: what to write instead, or undefined if every glyph stays. */
  show(operation: Operation, state: TextState, ctm: Matrix, goes?: GlyphTest): string | undefined {
    let prefix = "";
    if (operation.operator === '"') {
      [state.wordSpacing, state.characterSpacing] = numbersOf(operation, 3);
      prefix = `${numberSyntax(state.wordSpacing)} Tw ${numberSyntax(state.characterSpacing)} Tc `;
    }
    if (operation.operator[0] !== "T") {
      this.#move(0, -state.leading);
      prefix += "T* ";
    }
    const items = this.#keptOf([operation.operands.at(-1) ?? []].flat(), state, ctm, goes);
    const syntax = items?.map((item) =>
      typeof item === "number" ? numberSyntax(item) : `<${Buffer.from(item).toString("hex")}>`
    );
    return syntax && `${prefix}[${syntax.join(" ")}] TJ`;
  }

  #move(x: number, y: number): void {
    this.#line = this.#matrix = multiply([1, 0, 0, 1, x, y], this.#line);
  }

  /** Each stretch of removed glyphs becomes one gap, so that what follows stays put and their own widths are lost. */
  #keptOf(items: Operand[], state: TextState, ctm: Matrix, goes?: GlyphTest): (number | number[])[] | undefined {
    const { font, size, stretch, rise } = state;
    const toPage = multiply(this.#matrix, ctm);
    const kept: (number | number[])[] = [];
    let travelled = 0, changed = false;
    const skip = (gap: number): void =>
      void kept.push(typeof kept.at(-1) === "number" ? gap + (kept.pop() as number) : gap);
    for (const item of items) {
      if (typeof item === "number") {
        travelled -= item * size / 1000;
        skip(item);
      }
      if (!(item instanceof Uint8Array)) continue;
      for (let at = 0, end; at < item.length; at = end) {
        end = Math.min(item.length, at + font.codeLength(item, at));
        let code = 0;
        for (let byte = at; byte < end; byte++) code = code * 256 + item[byte];
        const advance = font.advanceOf(code);
        const step = advance * size + state.characterSpacing +
          (code === 0x20 && end === at + 1 ? state.wordSpacing : 0);
        const [x, y] = font.vertical ? [0, travelled] : [travelled * stretch, 0];
        travelled += step;
        if (goes?.(multiply([size * stretch, 0, 0, size, x, y + rise], toPage), advance, font)) {
          changed = true;
          font.removed.add(code);
          skip(size ? -1000 * step / size : 0);
          continue;
        }
        font.kept.add(code);
        if (!goes) continue;
        if (!Array.isArray(kept.at(-1))) kept.push([]);
        for (let byte = at; byte < end; byte++) (kept.at(-1) as number[]).push(item[byte]);
      }
    }
    this.#matrix = multiply(
      font.vertical ? [1, 0, 0, 1, 0, travelled] : [1, 0, 0, 1, travelled * stretch, 0],
      this.#matrix,
    );
    return changed ? kept : undefined;
  }
}

/** A glyph so many times taller than a term's line is not of it, but of a watermark behind it. */
const MAX_SIZE_RATIO = 3;
/** Takes in an accent, which has no width and stands on the edge of its word. */
const EDGE = 0.02;

export function isUnderTarget(targets: readonly Target[]): GlyphTest {
  return (toPage, advance, font) => {
    const { em, vertical } = font;
    const middle = vertical
      ? { left: -0.25, right: 0.25, bottom: advance * 0.8, top: advance * 0.2 }
      : { left: advance * 0.2, right: advance * 0.8, bottom: em * 0.1, top: em * 0.55 };
    const core = transformed(middle, toPage), centre = apply(toPage, centreOf(middle));
    const [upX, upY] = [Math.abs(toPage[2] * em), Math.abs(toPage[3] * em)];
    return targets.some(({ rect, letters }) => {
      if (!overlaps(rect, core)) return false;
      if (!letters) return true;
      const room = upX * (letters.right - letters.left) + upY * (letters.top - letters.bottom);
      return contains(grown(letters, EDGE), centre) && upX * upX + upY * upY <= MAX_SIZE_RATIO * room;
    });
  };
}

/** The room that a glyph takes on the page. */
export function glyphRect(...[toPage, advance, { em, vertical }]: Parameters<GlyphTest>): Rect {
  const body = vertical
    ? { left: -0.5, right: 0.5, bottom: advance, top: 0 }
    : { left: 0, right: advance, bottom: em * -0.25, top: em * 0.9 };
  return transformed(body, toPage);
}
