import { Buffer } from "node:buffer";
import { type PDFContext, PDFDict, type PDFName, type PDFObject } from "pdf-lib";
import { endOfImage, endOfString, endOfWord, KIND, SPACE } from "../edit/content-scan.ts";
import { nameFrom, ObjectParser } from "../read/object-parser.ts";

/** A string is its bytes. */
export type Operand = number | Uint8Array | PDFObject | Operand[];

/** An operator with its operands. A comment has the operator `%`, and an inline image `BI`. */
export interface Operation {
  operator: string;
  operands: Operand[];
  start: number;
  end: number;
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "", "\r\n": "" };
const BACKSLASH = 0x5c;

/** Reads a content stream as leniently as viewers do. */
export function* operationsOf(bytes: Uint8Array, context: PDFContext): Generator<Operation> {
  const parser = new ObjectParser(bytes, context);
  const content = parser.data;
  const text = content.toString("latin1");
  let operands: Operand[] = [], into = operands, first = -1;
  for (let at = 0; at < text.length;) {
    if (KIND[content[at]] === SPACE) {
      at++;
      continue;
    }
    const start = at, character = text[at++];
    if (character === "%") {
      while (at < text.length && text[at] !== "\n" && text[at] !== "\r") at++;
      if (first < 0) yield { operator: "%", operands: [content.subarray(start + 1, at)], start, end: at };
      continue;
    }
    if (first < 0) first = start;
    if (character === "(") into.push(unescaped(content.subarray(start + 1, (at = endOfString(content, at)) - 1)));
    else if (character === "/") into.push(nameFrom(text.slice(at, at = endOfWord(content, at))));
    else if (character === "[") operands.push(into = []);
    else if (character === "]") into = operands;
    else if (character === "<" && text[at] === "<") {
      into.push(parser.at(start).parseObject());
      at = parser.offset;
    } else if (character === "<") {
      at = text.indexOf(">", at) + 1 || text.length;
      into.push(Buffer.from(text.slice(start + 1, at - 1).replace(/[^\da-f]/gi, "") + "0", "hex"));
    } else if (!KIND[content[start]]) {
      const word = text.slice(start, at = endOfWord(content, at));
      if ((character >= "0" && character <= "9") || "+-.".includes(character)) into.push(parseFloat(word) || 0);
      else {
        if (word === "BI") ({ operands, end: at } = inlineImage(parser.at(at), context));
        yield { operator: word, operands, start: first, end: at };
        into = operands = [];
        first = -1;
      }
    }
  }
}

function unescaped(bytes: Buffer): Uint8Array {
  if (!bytes.includes(BACKSLASH)) return bytes;
  const plain = bytes.toString("latin1").replace(
    /\\(?:([0-7]{1,3})|(\r\n|[^]))/g,
    (_, octal, other) => octal ? String.fromCharCode(parseInt(octal, 8) & 0xff) : ESCAPES[other] ?? other,
  );
  return Buffer.from(plain, "latin1");
}

/** Its operands are the image's dictionary and its data. */
function inlineImage(parser: ObjectParser, context: PDFContext): { operands: Operand[]; end: number } {
  const dict = PDFDict.withContext(context);
  while (!parser.accept("ID")) dict.set(parser.parseObject() as PDFName, parser.parseObject());
  const start = parser.offset + 1;
  const end = endOfImage(parser.data, start);
  return { operands: [dict, parser.data.subarray(start, end - "EI".length)], end };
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
