import { LineSplitter } from "./lines.ts";
import { MAX_MESSAGE_BYTES, type StdioInput, type StdioLink } from "./stdio-link.ts";

export type LineReceiver = (input: StdioInput) => void;

const READ_BYTES = 256 * 2 ** 10;
/** Only lines that might be a ping or a cancellation are parsed here. */
const MAX_URGENT_LENGTH = 4096, URGENT = /"ping"|cancelled"/;
/** A ping waits this long for the replies that are about to leave, so that it seldom overtakes one. */
const PING_PATIENCE_MILLISECONDS = 25;

/** Passes each line to the engine, but answers pings and announces cancellations itself. Never rejects. */
export async function readLines(
  read: (buffer: Uint8Array) => number | null | Promise<number | null>,
  link: StdioLink,
  pass: LineReceiver,
): Promise<void> {
  function receive(text: string): void {
    const { jsonrpc, id, method, params, ...others } = peek(text);
    const isPlain = jsonrpc === "2.0" && Object.keys(others).length === 0;
    if (isPlain && method === "ping" && isId(id) && (params === undefined || params?.constructor === Object)) {
      link.awaitEngine(() => pass({ kind: "mark" }), PING_PATIENCE_MILLISECONDS);
      return link.write({ result: {}, jsonrpc, id });
    }
    const cancelled = jsonrpc === "2.0" && method === "notifications/cancelled" ? params?.requestId : undefined;
    const cancels = isId(cancelled) && link.announceCancel(cancelled);
    link.queue(text);
    pass({ kind: "line", text, cancels });
  }

  const lines = new LineSplitter(MAX_MESSAGE_BYTES, receive, (start, end) => pass({ kind: "oversized", start, end }));
  const buffer = new Uint8Array(READ_BYTES);
  try {
    for (let size; !link.closed && (size = await read(buffer)) !== null;) lines.push(buffer.subarray(0, size));
    lines.end();
  } catch {
    // Input that cannot be read has ended.
  }
  pass({ kind: "end" });
}

interface Peeked {
  jsonrpc?: unknown;
  id?: unknown;
  method?: unknown;
  params?: { requestId?: unknown };
}

function peek(text: string): Peeked {
  try {
    return text.length <= MAX_URGENT_LENGTH && URGENT.test(text) ? JSON.parse(text) ?? {} : {};
  } catch {
    return {};
  }
}

function isId(id: unknown): id is string | number {
  return typeof id === "string" || Number.isSafeInteger(id);
}
