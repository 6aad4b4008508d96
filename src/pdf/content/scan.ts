// Two quick questions about a content stream, neither of which needs it interpreted.
import { PDFDict, PDFName } from "pdf-lib";
import { nameAt } from "../core/objects.ts";
import { INLINE_IMAGE, Lexer, operatorCode } from "./lexer.ts";

const [SAVE, RESTORE, BEGIN_TEXT, END_TEXT, BEGIN_MARK, BEGIN_DICT_MARK, END_MARK] = "q Q BT ET BMC BDC EMC"
  .split(" ").map(operatorCode);

/** The names by which the content may refer to its resources. */
export function namesIn(content: Uint8Array): PDFName[] {
  const names = new Set<PDFName>(), lexer = new Lexer(content);
  for (let operator; (operator = lexer.next());) {
    // No operator takes a name further from its end.
    for (let fromLast = 0; fromLast < 2; fromLast++) {
      const operand = lexer.object(fromLast);
      if (operand instanceof PDFName) names.add(operand);
      else if (operand instanceof PDFDict && operator === INLINE_IMAGE) {
        names.add(PDFName.of(nameAt(operand, "CS") ?? nameAt(operand, "ColorSpace") ?? ""));
      }
    }
  }
  return [...names];
}

export interface Imbalance {
  /** The operators that close what the content leaves open. */
  closing: string;
  /** The offsets of each `Q` that has no `q`. Viewers ignore these. */
  strayRestores: number[];
}

/** Follows the operators that come in pairs. */
export class Balance implements Imbalance {
  readonly strayRestores: number[] = [];
  #saves = 0;
  #marks = 0;
  #inText = false;

  follow(operator: number, at: number): void {
    if (operator === SAVE) this.#saves++;
    else if (operator === RESTORE && this.#saves === 0) this.strayRestores.push(at);
    else if (operator === RESTORE) this.#saves--;
    else if (operator === BEGIN_TEXT || operator === END_TEXT) this.#inText = operator === BEGIN_TEXT;
    else if (operator === BEGIN_MARK || operator === BEGIN_DICT_MARK) this.#marks++;
    else if (operator === END_MARK && this.#marks > 0) this.#marks--;
  }

  get closing(): string {
    return (this.#inText ? "ET\n" : "") + "EMC\n".repeat(this.#marks) + "Q\n".repeat(this.#saves);
  }
}

/** `end` is where the last whole operation ends. What follows, such as a string that was cut short, draws nothing. */
export function imbalanceOf(content: Uint8Array): Imbalance & { end: number } {
  const balance = new Balance(), lexer = new Lexer(content);
  let hasImage = false;
  for (let operator; (operator = lexer.next());) {
    balance.follow(operator, lexer.operatorStart);
    hasImage ||= operator === INLINE_IMAGE;
  }
  // Viewers may find another end to an inline image than we do, and draw what we take for an open string.
  return Object.assign(balance, { end: hasImage ? content.length : lexer.start });
}
