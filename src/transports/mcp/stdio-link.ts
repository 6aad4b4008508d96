import { jsonLine } from "../../assets/json-line.ts";

/** What the reading thread passes to the engine. */
export type StdioInput =
  | { kind: "line"; text: string; cancels?: boolean }
  /** The two ends of a line that was too long. */
  | { kind: "oversized"; start: string; end: string }
  /** To be acknowledged once all before it has been dealt with. */
  | { kind: "mark" }
  | { kind: "end" };

export const MAX_MESSAGE_BYTES = 32 * 2 ** 20;

const [OUTPUT_LOCK, OUTPUT_CLOSED, MARK_PENDING, BACKLOG, CANCELS_READ, CANCELS_TAKEN] = [0, 1, 2, 3, 4, 5];
const COUNTER_BYTES = 32;
/** A power of two. More cancellations than this wait for the engine like any other line. */
const MAX_PENDING_CANCELS = 256;
/** Past this many characters that the engine has not taken, reading pauses. */
const MAX_BACKLOG = 2 * MAX_MESSAGE_BYTES, LINE_OVERHEAD = 256;

/** The memory that the reading thread and the engine share, and through which they take turns on stdout. */
export class StdioLink {
  readonly #counters: Int32Array;
  readonly #cancelled: Float64Array;

  constructor(
    private readonly print: (text: string) => void,
    readonly memory = new SharedArrayBuffer(COUNTER_BYTES + 8 * MAX_PENDING_CANCELS),
  ) {
    this.#counters = new Int32Array(memory, 0, COUNTER_BYTES / 4);
    this.#cancelled = new Float64Array(memory, COUNTER_BYTES);
  }

  /** Nobody reads the output any more. */
  get closed(): boolean {
    return Atomics.load(this.#counters, OUTPUT_CLOSED) === 1;
  }

  write(message: object): void {
    const counters = this.#counters, text = jsonLine(message);
    while (Atomics.compareExchange(counters, OUTPUT_LOCK, 0, 1) !== 0) Atomics.wait(counters, OUTPUT_LOCK, 1);
    try {
      this.print(text);
    } catch {
      Atomics.store(counters, OUTPUT_CLOSED, 1);
    } finally {
      this.#set(OUTPUT_LOCK, 0);
    }
  }

  /** For the reader, before it passes a line on. Blocks while the engine is too far behind. */
  queue(text: string): void {
    for (let backlog; (backlog = Atomics.load(this.#counters, BACKLOG)) > MAX_BACKLOG;) {
      Atomics.wait(this.#counters, BACKLOG, backlog);
    }
    Atomics.add(this.#counters, BACKLOG, text.length + LINE_OVERHEAD);
  }

  /** For the engine, as it takes a line. */
  take({ text, cancels }: StdioInput & { kind: "line" }): void {
    if (cancels) Atomics.add(this.#counters, CANCELS_TAKEN, 1);
    const backlog = Atomics.sub(this.#counters, BACKLOG, text.length + LINE_OVERHEAD);
    if (backlog > MAX_BACKLOG) Atomics.notify(this.#counters, BACKLOG);
  }

  /** Shows a cancellation to the engine ahead of its line. False if there is no room. */
  announceCancel(id: string | number): boolean {
    const read = Atomics.load(this.#counters, CANCELS_READ);
    if (read - Atomics.load(this.#counters, CANCELS_TAKEN) >= MAX_PENDING_CANCELS) return false;
    this.#cancelled[read % MAX_PENDING_CANCELS] = fingerprint(id);
    Atomics.add(this.#counters, CANCELS_READ, 1);
    return true;
  }

  isCancelAnnounced(id: string | number): boolean {
    const read = Atomics.load(this.#counters, CANCELS_READ);
    for (let at = Atomics.load(this.#counters, CANCELS_TAKEN); at < read; at++) {
      if (this.#cancelled[at % MAX_PENDING_CANCELS] === fingerprint(id)) return true;
    }
    return false;
  }

  /** Waits a little for the engine to deal with all that it has been sent; not at all if it is known to be busy. */
  awaitEngine(sendMark: () => void, milliseconds: number): void {
    if (Atomics.exchange(this.#counters, MARK_PENDING, 1) === 1) return;
    sendMark();
    Atomics.wait(this.#counters, MARK_PENDING, 1, milliseconds);
  }

  acknowledgeMark(): void {
    this.#set(MARK_PENDING, 0);
  }

  #set(counter: number, value: number): void {
    Atomics.store(this.#counters, counter, value);
    Atomics.notify(this.#counters, counter);
  }
}

/** A number is itself. A string becomes 51 bits of hash and a half, which no whole number equals. */
function fingerprint(id: string | number): number {
  if (typeof id === "number") return id;
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < id.length; at++) {
    low = Math.imul(low ^ id.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ id.charCodeAt(at), 0x5bd1e995) ^ low >>> 15;
  }
  return (high >>> 13) * 2 ** 32 + (low >>> 0) + 0.5;
}
