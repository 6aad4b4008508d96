import type { GraphicsState } from "../graphics-state.ts";
import type { Lexer } from "../lexer.ts";
import { OP } from "../operators.ts";
import type { TextCursor } from "../text-cursor.ts";
import { type Edits, numberSyntax, type StreamSpan } from "./edits.ts";

/**
 * Removes glyphs along with the moves that led to them: many producers place each glyph on its own, and the distances
 * would give the word away. What stays is put back at its absolute place.
 */
export class TextEdits {
  /** The moves since the last glyph, with what must be kept of each. */
  #moves: (StreamSpan & { rest: string })[] = [];
  /** A rewritten operator has changed the line's matrix, so what follows cannot be placed relative to it. */
  #adrift = false;

  constructor(private readonly edits: Edits) {}

  /** Takes note of an operator that sets the text's place, and ignores any other. */
  follow(operator: number, lexer: Lexer): void {
    if (operator === OP.BT || operator === OP.ET) {
      this.#settleMoves(this.#adrift);
      this.#adrift = false;
    } else if (operator === OP.Td || operator === OP.Tm || operator === OP.TD || operator === OP.nextLine) {
      const rest = operator === OP.TD ? `${numberSyntax(-lexer.number(0))} TL` : "";
      this.#moves.push({ start: lexer.start, end: lexer.end, rest });
    }
  }

  /** Rewrites the operator that shows the cursor's glyphs, if some of them go or an earlier one has moved them. */
  show(lexer: Lexer, cursor: TextCursor, state: GraphicsState, goes?: (glyph: number) => boolean): void {
    const rewrites = !!goes || this.#adrift;
    this.#settleMoves(rewrites);
    if (!rewrites) return;
    const vertical = state.font?.vertical ?? false;
    const placed = (place: number): string => `${cursor.matrixAt(place, vertical).map(numberSyntax).join(" ")} Tm`;
    let syntax = lexer.operator === '"'
      ? `${numberSyntax(state.wordSpacing)} Tw ${numberSyntax(state.characterSpacing)} Tc\n`
      : "";
    for (let at = 0; at < cursor.count; at++) {
      if (goes?.(at)) continue;
      syntax += `${placed(cursor.places[at])} [<`;
      for (const first = at; at < cursor.count && !goes?.(at); at++) {
        const { code, length } = cursor.glyphs[at];
        if (at > first && cursor.kerns[at]) syntax += `> ${numberSyntax(cursor.kerns[at])} <`;
        syntax += code.toString(16).padStart(2 * length, "0");
      }
      syntax += `>${
        at === cursor.count && !goes && cursor.kerns[at] ? ` ${numberSyntax(cursor.kerns[at])}` : ""
      }] TJ\n`;
    }
    this.edits.replace(lexer, syntax.trimEnd());
    this.#adrift = !!goes || cursor.count === 0 || cursor.places[0] !== 0;
  }

  #settleMoves(drop: boolean): void {
    if (drop) { for (const move of this.#moves) this.edits.replace(move, move.rest); }
    if (this.#moves.length > 0) this.#moves = [];
  }
}
