// The SETTINGS frame (RFC 9113, section 6.5).
import { Buffer } from "node:buffer";
import * as h2 from "./frames.ts";

const ENABLE_PUSH = 2, MAX_CONCURRENT_STREAMS = 3, INITIAL_WINDOW_SIZE = 4, MAX_FRAME_SIZE = 5;
const SETTING_BYTES = 6;

const RANGES: Record<number, [least: number, most: number, error: number]> = {
  [ENABLE_PUSH]: [0, 1, h2.PROTOCOL_ERROR],
  [INITIAL_WINDOW_SIZE]: [0, h2.MAX_WINDOW, h2.FLOW_CONTROL_ERROR],
  [MAX_FRAME_SIZE]: [h2.MAX_PAYLOAD_BYTES, 2 ** 24 - 1, h2.PROTOCOL_ERROR],
};

export function encodeSettings(maxStreams: number, window: number): Buffer {
  const setting = (id: number, value: number): Buffer => h2.words(id, value).subarray(2);
  return Buffer.concat([setting(MAX_CONCURRENT_STREAMS, maxStreams), setting(INITIAL_WINDOW_SIZE, window)]);
}

/** Checks a client's settings, and gives the one that matters to a server with no push, table or large frames. */
export function initialWindowIn({ flags, payload }: h2.Http2Frame): number | undefined {
  if (payload.length % SETTING_BYTES !== 0 || (flags & h2.ACK && payload.length > 0)) {
    throw new h2.ConnectionError(h2.FRAME_SIZE_ERROR);
  }
  let window;
  for (let at = 0; at < payload.length; at += SETTING_BYTES) {
    const id = payload.readUInt16BE(at), value = payload.readUInt32BE(at + 2), range = RANGES[id];
    if (range && (value < range[0] || value > range[1])) throw new h2.ConnectionError(range[2]);
    if (id === INITIAL_WINDOW_SIZE) window = value;
  }
  return window;
}
