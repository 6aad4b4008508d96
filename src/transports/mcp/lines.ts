const NEWLINE = 10;

/** Cuts a stream of bytes into lines, in time linear in its length. A line over the limit is never held whole. */
export class LineSplitter {
  #pieces: string[] = [];
  #bytes = 0;
  readonly #decoder = new TextDecoder();

  constructor(
    private readonly maxBytes: number,
    private readonly onLine: (line: string) => void,
    /** Gets the two ends of a line that was too long. */
    private readonly onOversized: (start: string, end: string) => void,
  ) {}

  /** The chunk may be reused once this returns. */
  push(chunk: Uint8Array): void {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start);
      this.#add(chunk.subarray(start, end < 0 ? chunk.length : end), end < 0);
      if (end < 0) return;
      this.#finishLine();
      start = end + 1;
    }
  }

  /** The last line needs no newline. */
  end(): void {
    if (this.#bytes > 0) this.push(Uint8Array.of(NEWLINE));
  }

  #add(bytes: Uint8Array, continues: boolean): void {
    this.#bytes += bytes.length;
    this.#pieces.push(this.#decoder.decode(bytes, { stream: continues }));
    if (this.#bytes > this.maxBytes) this.#pieces.splice(1, this.#pieces.length - 3);
  }

  #finishLine(): void {
    const [pieces, oversized] = [this.#pieces, this.#bytes > this.maxBytes];
    this.#pieces = [];
    this.#bytes = 0;
    if (oversized) this.onOversized(pieces[0], pieces.slice(-2).join(""));
    else this.onLine(pieces.join(""));
  }
}
