// The frames of HTTP/2 (RFC 9113).
import { Buffer } from "node:buffer";

export const DATA = 0, HEADERS = 1, PRIORITY = 2, RST_STREAM = 3, SETTINGS = 4, PUSH_PROMISE = 5;
export const PING = 6, GOAWAY = 7, WINDOW_UPDATE = 8, CONTINUATION = 9;

export const END_STREAM = 1, ACK = 1, END_HEADERS = 4;
const PADDED = 8, PRIORITISED = 0x20;

export const NO_ERROR = 0, PROTOCOL_ERROR = 1, FLOW_CONTROL_ERROR = 3, STREAM_CLOSED = 5, FRAME_SIZE_ERROR = 6;
export const REFUSED_STREAM = 7, CANCEL = 8, COMPRESSION_ERROR = 9, ENHANCE_YOUR_CALM = 11;

export const MAX_PAYLOAD_BYTES = 16_384;
export const DEFAULT_WINDOW = 65_535, MAX_WINDOW = 2 ** 31 - 1;

const PREFACE = Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
const HEAD_BYTES = 9;
const READ_BYTES = 64 * 2 ** 10;
const FIXED_LENGTHS: Record<number, number> = { [PRIORITY]: 5, [RST_STREAM]: 4, [PING]: 8, [WINDOW_UPDATE]: 4 };
const FOR_A_STREAM = [DATA, HEADERS, PRIORITY, RST_STREAM, CONTINUATION], FOR_THE_CONNECTION = [SETTINGS, PING, GOAWAY];

export interface Http2Frame {
  type: number;
  flags: number;
  stream: number;
  payload: Buffer;
}

/** A fault that ends the connection. */
export class ConnectionError extends Error {
  constructor(readonly code: number) {
    super(`HTTP/2 error ${code}`);
  }
}

export function frameHead(type: number, flags: number, stream: number, length: number): Buffer {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  head.writeUIntBE(length, 0, 3);
  head[3] = type;
  head[4] = flags;
  head.writeUInt32BE(stream, 5);
  return head;
}

export function words(...values: number[]): Buffer {
  const bytes = Buffer.allocUnsafe(4 * values.length);
  values.forEach((value, index) => bytes.writeUInt32BE(value, 4 * index));
  return bytes;
}

/** A client's frames, as many at a time as have arrived. A payload is valid only until the next batch is asked for. */
export async function* readFrames(source: Pick<Deno.Conn, "read">): AsyncGenerator<Http2Frame[]> {
  const buffer = Buffer.alloc(READ_BYTES);
  let filled = 0, greeted = false;
  for (let count; (count = await source.read(buffer.subarray(filled))) !== null;) {
    filled += count;
    let at: number = greeted ? 0 : Math.min(filled, PREFACE.length);
    if (buffer.compare(PREFACE, 0, at, 0, at) !== 0) throw new ConnectionError(PROTOCOL_ERROR);
    if (!(greeted ||= at === PREFACE.length)) continue;
    const frames: Http2Frame[] = [];
    while (filled - at >= HEAD_BYTES) {
      const length = buffer.readUIntBE(at, 3), type = buffer[at + 3], end = at + HEAD_BYTES + length;
      if (length > MAX_PAYLOAD_BYTES || length !== (FIXED_LENGTHS[type] ?? length)) {
        throw new ConnectionError(FRAME_SIZE_ERROR);
      }
      if (end > filled) break;
      const stream = buffer.readUInt32BE(at + 5) & MAX_WINDOW;
      if ((stream === 0 ? FOR_A_STREAM : FOR_THE_CONNECTION).includes(type)) throw new ConnectionError(PROTOCOL_ERROR);
      frames.push({ type, flags: buffer[at + 4], stream, payload: buffer.subarray(at + HEAD_BYTES, end) });
      at = end;
    }
    yield frames;
    buffer.copyWithin(0, at, filled);
    filled -= at;
  }
}

/** What a DATA or HEADERS frame carries, without its padding and priority. */
export function contentOf({ type, flags, payload }: Http2Frame): Buffer {
  const start = (flags & PADDED ? 1 : 0) + (type === HEADERS && flags & PRIORITISED ? 5 : 0);
  const end = payload.length - (flags & PADDED ? payload[0] ?? 0 : 0);
  if (end < start) throw new ConnectionError(PROTOCOL_ERROR);
  return payload.subarray(start, end);
}

export function checkedWindow(size: number): number {
  if (size > MAX_WINDOW) throw new ConnectionError(FLOW_CONTROL_ERROR);
  return size;
}
