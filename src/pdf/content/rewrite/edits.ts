import { Buffer } from "node:buffer";

/** Where an operation lies in its stream. */
export interface StreamSpan {
  start: number;
  end: number;
}

export function numberSyntax(value: number): string {
  return String(Number.isInteger(value) && Math.abs(value) < 2 ** 31 ? value : value.toFixed(7).replace(/\.?0+$/, ""));
}

/** A content stream with some of its operations replaced, and the rest as it was written. */
export class Edits {
  readonly #edits: (StreamSpan & { syntax: string })[] = [];

  constructor(readonly content: Uint8Array) {}

  get isEmpty(): boolean {
    return this.#edits.length === 0;
  }

  replace({ start, end }: StreamSpan, syntax: string): void {
    this.#edits.push({ start, end, syntax });
  }

  result(): Uint8Array {
    const edits = this.#edits.sort((a, b) => a.start - b.start), { content } = this;
    const result = Buffer.alloc(edits.reduce((size, { syntax }) => size + syntax.length + 2, content.length));
    let from = 0, to = 0;
    for (const { start, end, syntax } of [...edits, { start: content.length, end: 0, syntax: undefined }]) {
      const kept = content.subarray(from, start);
      result.set(kept, to);
      to += kept.length;
      if (syntax !== undefined) to += result.write(`\n${syntax}\n`, to, "latin1");
      from = Math.max(from, end);
    }
    return result.subarray(0, to);
  }
}
