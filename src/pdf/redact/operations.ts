import { Buffer } from "node:buffer";
import type { PDFContext, PDFObject } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { Lexer, NUMBER, STRING } from "../content/lexer.ts";

/** A string is its bytes. */
export type Operand = number | Uint8Array | PDFObject;

/** An operator with its operands. A comment has the operator `%`, and an inline image `BI`. */
export interface Operation {
  operator: string;
  operands: Operand[];
  start: number;
  end: number;
}

export function* operationsOf(content: Uint8Array, context: PDFContext): Generator<Operation> {
  const reader = new Lexer(content, context);
  const { kinds, values, stringEnds, strings, objects } = reader;
  for (let code; (code = nextOperator(reader));) {
    let operator = "";
    for (; code > 0; code >>= 8) operator = String.fromCharCode(code & 0xff) + operator;
    const operands: Operand[] = [];
    for (let at = 0; at < reader.count; at++) {
      operands.push(
        kinds[at] === NUMBER
          ? values[at]
          : kinds[at] === STRING
          ? strings.slice(values[at], stringEnds[at])
          : objects[at],
      );
    }
    yield { operator, operands, start: reader.start, end: reader.end };
  }
}

function nextOperator(reader: Lexer): number {
  try {
    return reader.next();
  } catch {
    throw unreadableContent();
  }
}

export function unreadableContent(): UserError {
  const message = "A page's content is damaged, so what it holds cannot be checked. Leave it out with select_pages.";
  return new UserError("redaction_failed", message);
}

/** The last `count` operands, as viewers take them: one that is missing or no number is 0. */
export function numbersOf({ operands }: Operation, count: number): number[] {
  const numbers = [];
  for (let at = operands.length - count; at < operands.length; at++) {
    numbers.push(typeof operands[at] === "number" ? operands[at] as number : 0);
  }
  return numbers;
}

export function numberSyntax(value: number): string {
  return value.toFixed(7).replace(/\.?0+$/, "");
}

/** A content stream with some of its operations replaced. */
export class Edits {
  readonly #edits: { start: number; end: number; syntax: string }[] = [];

  constructor(private readonly content: Uint8Array) {}

  replace({ start, end }: Pick<Operation, "start" | "end">, syntax: string): void {
    this.#edits.push({ start, end, syntax });
  }

  /** Undefined if nothing was replaced. */
  result(): Uint8Array | undefined {
    if (this.#edits.length === 0) return undefined;
    const pieces: Uint8Array[] = [];
    let at = 0;
    for (const { start, end, syntax } of this.#edits.sort((a, b) => a.start - b.start)) {
      pieces.push(this.content.subarray(at, start), Buffer.from(`\n${syntax}\n`, "latin1"));
      at = end;
    }
    return Buffer.concat([...pieces, this.content.subarray(at)]);
  }
}
