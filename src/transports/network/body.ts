import { noteCopied } from "../../workers/garbage.ts";

const GROWTH = 4;

/** Gathers a body in one piece of memory, so that its chunks can go as they come. */
export class Body {
  #room: Uint8Array = new Uint8Array();
  #length = 0;

  /** `expected` is the client's word, so it only caps the room that is made for what does come. */
  constructor(private readonly expected: number) {}

  /** With a buffer of their own, since a message to another thread carries all of that. */
  get bytes(): Uint8Array {
    const bytes = this.#room.subarray(0, this.#length);
    return bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  }

  add(chunk: Uint8Array): void {
    const start = this.#length, end = this.#length += chunk.length;
    if (start === 0) return void (this.#room = chunk);
    if (end > this.#room.length) {
      const larger = new Uint8Array(end <= this.expected ? Math.min(GROWTH * end, this.expected) : 2 * end);
      larger.set(this.#room.subarray(0, start));
      this.#room = larger;
    }
    this.#room.set(chunk, start);
    noteCopied(chunk.length);
  }
}
