import { Buffer } from "node:buffer";
import { IDENTITY, type Matrix, multiply } from "../../model/matrix.ts";
import { codeAt } from "../read/content/font-metrics.ts";
import type { Font } from "./ledger.ts";
import type { GlyphTest } from "./glyph-tests.ts";
import { type Edits, numbersOf, numberSyntax, type Operand, type Operation } from "./operations.ts";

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

/** Glyphs that stay, side by side: their bytes, with the kerning between them. */
interface Run {
  matrix: Matrix;
  items: (number | number[])[];
}

/**
 * Follows the text operators, and removes glyphs along with the moves that led to them: many producers place each
 * glyph on its own, and the distances would give the word away. What stays is put back at its absolute place.
 */
export class TextCursor {
  #line = IDENTITY;
  #matrix = IDENTITY;
  /** The moves since the last glyph, with what must be kept of each. */
  #moves: [Operation, string][] = [];
  /** The rewritten stream's place in the text is no longer the original's. */
  #adrift = false;

  constructor(private readonly edits: Edits) {}

  /** Takes note of an operator that sets the text's state or place, and ignores any other. */
  follow(operation: Operation, state: TextState): void {
    const { operator } = operation;
    if (operator === "BT" || operator === "ET") {
      this.#settleMoves(this.#adrift);
      this.#adrift = false;
      if (operator === "BT") this.#line = this.#matrix = IDENTITY;
    } else if (operator === "Tm" || operator === "T*" || operator === "Td" || operator === "TD") {
      const [x, y] = operator === "T*" ? [0, -state.leading] : numbersOf(operation, 2);
      if (operator === "TD") state.leading = -y;
      if (operator === "Tm") this.#line = this.#matrix = numbersOf(operation, 6) as unknown as Matrix;
      else this.#move(x, y);
      this.#moves.push([operation, operator === "TD" ? `${numberSyntax(-y)} TL` : ""]);
    } else if (operator === "Tc") [state.characterSpacing] = numbersOf(operation, 1);
    else if (operator === "Tw") [state.wordSpacing] = numbersOf(operation, 1);
    else if (operator === "TL") [state.leading] = numbersOf(operation, 1);
    else if (operator === "Ts") [state.rise] = numbersOf(operation, 1);
    else if (operator === "Tz") state.stretch = numbersOf(operation, 1)[0] / 100;
  }

  /** For `Tj`, `TJ`, `'` and `"`. Says whether a glyph was removed. */
  show(operation: Operation, state: TextState, ctm: Matrix, goes?: GlyphTest): boolean {
    let spacing = "";
    if (operation.operator === '"') {
      [state.wordSpacing, state.characterSpacing] = numbersOf(operation, 3);
      spacing = `${numberSyntax(state.wordSpacing)} Tw ${numberSyntax(state.characterSpacing)} Tc\n`;
    }
    if (operation.operator[0] !== "T") this.#move(0, -state.leading);
    const startsLine = this.#matrix === this.#line;
    const { runs, removed } = this.#split(
      operation.operator === "TJ" ? operation.operands : operation.operands.slice(-1),
      state,
      ctm,
      goes ?? (this.#adrift ? () => false : undefined),
    );
    const rewrites = removed || this.#adrift;
    this.#settleMoves(rewrites);
    if (rewrites) this.edits.replace(operation, spacing + runs.map(runSyntax).join("\n"));
    this.#adrift = removed || (this.#adrift && !startsLine);
    return removed;
  }

  #move(x: number, y: number): void {
    this.#line = this.#matrix = multiply([1, 0, 0, 1, x, y], this.#line);
  }

  #settleMoves(drop: boolean): void {
    if (drop) { for (const [operation, rest] of this.#moves) this.edits.replace(operation, rest); }
    this.#moves = [];
  }

  /** Moves past the glyphs. Without a test it only notes their codes, and returns no runs. */
  #split(items: Operand[], state: TextState, ctm: Matrix, goes?: GlyphTest): { runs: Run[]; removed: boolean } {
    const { font, size, stretch, rise } = state;
    let travelled = 0, removed = false;
    const here = (): Matrix =>
      multiply([1, 0, 0, 1, font.vertical ? 0 : travelled * stretch, font.vertical ? travelled : 0], this.#matrix);
    let run: Run | undefined = { matrix: this.#matrix, items: [] };
    const runs = [run];
    for (const item of items) {
      if (typeof item === "number") {
        travelled -= item * size / 1000;
        run?.items.push(item);
      }
      if (!(item instanceof Uint8Array)) continue;
      for (let at = 0, end; at < item.length; at = end) {
        end = Math.min(item.length, at + font.codeLength(item, at));
        const code = codeAt(item, at, end);
        const advance = font.advanceOf(code);
        if (goes?.(multiply(multiply([size * stretch, 0, 0, size, 0, rise], here()), ctm), advance, font, code)) {
          font.removed.add(code);
          while (typeof run?.items.at(-1) === "number") run.items.pop();
          if (run?.items.length === 0) runs.pop();
          [run, removed] = [undefined, true];
        } else {
          font.kept.add(code);
          if (!run) runs.push(run = { matrix: here(), items: [] });
          if (goes && !Array.isArray(run.items.at(-1))) run.items.push([]);
          if (goes) (run.items.at(-1) as number[]).push(...item.subarray(at, end));
        }
        travelled += advance * size + state.characterSpacing +
          (code === 0x20 && end === at + 1 ? state.wordSpacing : 0);
      }
    }
    this.#matrix = here();
    return { runs, removed };
  }
}

function runSyntax({ matrix, items }: Run): string {
  const shown = items.map((item) =>
    typeof item === "number" ? numberSyntax(item) : `<${Buffer.from(item).toString("hex")}>`
  );
  return `${matrix.map(numberSyntax).join(" ")} Tm [${shown.join(" ")}] TJ`;
}
