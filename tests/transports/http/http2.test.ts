import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { setImmediate as turn } from "node:timers/promises";
import { Http2Connection } from "../../../src/transports/http/http2/connection.ts";
import { encodeFields, fieldDecoder } from "../../../src/transports/http/http2/fields.ts";
import * as h2 from "../../../src/transports/http/http2/frames.ts";
import { Peer } from "../../../src/transports/http/peer.ts";

const PREFACE = Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
const frame = (type, flags, stream, payload = Buffer.alloc(0)) =>
  Buffer.concat([h2.frameHead(type, flags, stream, payload.length), payload]);
const REQUEST = { ":method": "POST", ":scheme": "http", ":path": "/echo" };
const opening = (stream, flags = 0, fields = REQUEST) =>
  frame(h2.HEADERS, h2.END_HEADERS | flags, stream, encodeFields(fields));

async function echo(stream) {
  stream.sendFields({ ":status": "200" });
  for (let chunk; (chunk = await stream.read());) await stream.write(chunk);
  stream.end({ done: "yes" });
}

/** Feeds a connection each piece in turn, `step` bytes a read, and returns the frames that it sent. */
async function converse(pieces, { step = Infinity, serve = echo } = {}) {
  const unread = [PREFACE, ...pieces], written = [PREFACE], handlers = [];
  const socket = {
    async read(buffer) {
      await turn();
      if (unread.length === 0) return null;
      const count = unread[0].copy(buffer, 0, 0, Math.min(step, unread[0].length));
      if (count < unread[0].length) unread[0] = unread[0].subarray(count);
      else unread.shift();
      return count;
    },
    write: (bytes) => Promise.resolve(written.push(Buffer.from(bytes)) && bytes.length),
    close() {},
  };
  await new Http2Connection(
    socket,
    new Peer(socket),
    (stream) => handlers.push(serve(stream).catch((error) => assertEquals(error.name, "AbortError"))),
  ).ended;
  await Promise.all(handlers);
  let rest = Buffer.concat(written);
  const read = (buffer) => {
    const count = rest.copy(buffer);
    rest = rest.subarray(count);
    return count || null;
  };
  const sent = [];
  for await (const frames of h2.readFrames({ read })) {
    sent.push(...frames.map((each) => ({ ...each, payload: Buffer.from(each.payload) })));
  }
  return sent;
}

const dataIn = (frames) =>
  Buffer.concat(frames.filter(({ type }) => type === h2.DATA).map(({ payload }) => payload)).toString();
const farewellIn = (frames) => frames.find(({ type }) => type === h2.GOAWAY)?.payload.readUInt32BE(4);

Deno.test("a request may be padded, prioritised, continued, and cut anywhere", async () => {
  const block = encodeFields({ ...REQUEST, long: "x".repeat(3000) });
  const pieces = [
    frame(
      h2.HEADERS,
      0x28,
      1,
      Buffer.concat([Buffer.from([2, 0, 0, 0, 0, 9]), block.subarray(0, 2000), Buffer.alloc(2)]),
    ),
    frame(h2.CONTINUATION, h2.END_HEADERS, 1, block.subarray(2000)),
    frame(0xfa, 0, 0, Buffer.from("an extension")),
    frame(h2.DATA, 8 | h2.END_STREAM, 1, Buffer.from("\x03hello\0\0\0")),
  ];
  const serve = (stream) => echo(stream, assertEquals(stream.fields.get("long").length, 3000));
  for (const step of [1, 7, Infinity]) assertEquals(dataIn(await converse(pieces, { step, serve })), "hello");
});

Deno.test("a reply keeps within the client's window as that changes", async () => {
  const window = (size) => frame(h2.SETTINGS, 0, 0, h2.words(4, size).subarray(2));
  const pieces = [window(2), opening(1), frame(h2.DATA, h2.END_STREAM, 1, Buffer.from("abcdefgh"))];
  assertEquals(dataIn(await converse(pieces)), "ab");
  pieces.push(window(1), frame(h2.WINDOW_UPDATE, 0, 1, h2.words(3)));
  assertEquals(dataIn(await converse(pieces)), "abcd");
  assertEquals(dataIn(await converse([...pieces, window(100)])), "abcdefgh");
});

Deno.test("a client cannot make the server hold more than its limits", async () => {
  const full = Buffer.alloc(h2.MAX_PAYLOAD_BYTES), serve = () => Promise.resolve();
  const faults = [
    [[frame(h2.HEADERS, 0, 1, full), ...Array(9).fill(frame(h2.CONTINUATION, 0, 1, full))], h2.ENHANCE_YOUR_CALM],
    [[frame(h2.HEADERS, 0, 1, full), frame(h2.CONTINUATION, 0, 1)], h2.ENHANCE_YOUR_CALM],
    [[opening(1), ...Array(65).fill(frame(h2.DATA, 0, 1, full))], h2.FLOW_CONTROL_ERROR],
    [[h2.frameHead(h2.DATA, 0, 1, 2 ** 20)], h2.FRAME_SIZE_ERROR],
    [[frame(h2.HEADERS, h2.END_HEADERS, 1, Buffer.from([0xff, 0x7f]))], h2.COMPRESSION_ERROR],
  ];
  for (const [pieces, code] of faults) assertEquals(farewellIn(await converse(pieces, { serve })), code);
  const crowd = await converse(Array.from({ length: 130 }, (_, index) => opening(2 * index + 1)), { serve });
  assertEquals(crowd.filter(({ type }) => type === h2.RST_STREAM).map(({ stream }) => stream), [257, 259]);
});

Deno.test("what RFC 9113 calls an error of the connection ends it, with that code", async () => {
  const setting = (id, value) => frame(h2.SETTINGS, 0, 0, h2.words(id, value).subarray(2));
  const faults = [
    [[frame(h2.DATA, 0, 0)], h2.PROTOCOL_ERROR],
    [[frame(h2.DATA, 0, 1)], h2.PROTOCOL_ERROR],
    [[frame(h2.RST_STREAM, 0, 1, h2.words(h2.CANCEL))], h2.PROTOCOL_ERROR],
    [[opening(1), frame(h2.PING, 0, 1, Buffer.alloc(8))], h2.PROTOCOL_ERROR],
    [[frame(h2.WINDOW_UPDATE, 0, 0, h2.words(0))], h2.PROTOCOL_ERROR],
    [[frame(h2.SETTINGS, h2.ACK, 0, Buffer.alloc(6))], h2.FRAME_SIZE_ERROR],
    [[frame(h2.PRIORITY, 0, 1, Buffer.alloc(4))], h2.FRAME_SIZE_ERROR],
    [[setting(2, 2)], h2.PROTOCOL_ERROR],
    [[setting(5, 100)], h2.PROTOCOL_ERROR],
    [[opening(1), frame(h2.WINDOW_UPDATE, 0, 1, h2.words(9)), setting(4, h2.MAX_WINDOW)], h2.FLOW_CONTROL_ERROR],
  ];
  for (const [pieces, code] of faults) assertEquals(farewellIn(await converse(pieces)), code);
});

Deno.test("a malformed request is reset, never read to an end, and leaves the connection in use", async () => {
  const data = (text) => frame(h2.DATA, h2.END_STREAM, 1, Buffer.from(text));
  const withFields = (fields) => [opening(1, 0, fields), data("abc")];
  const requests = [
    withFields({ ":path": "/echo" }),
    withFields({ accept: "*/*", ...REQUEST }),
    ...[{ ":status": "200" }, { Accept: "*/*" }, { note: "a\r\nb" }, { "transfer-encoding": "chunked" }, { te: "gzip" }]
      .map((fields) => withFields({ ...REQUEST, ...fields })),
    ...["2", "4", "three"].map((length) => withFields({ ...REQUEST, "content-length": length })),
    [opening(1), opening(1, 0, { trailer: "early" }), data("abc")],
  ];
  for (const pieces of requests) {
    const sent = await converse([...pieces, opening(3), frame(h2.DATA, h2.END_STREAM, 3, Buffer.from("next"))]);
    const last = sent.findLast(({ stream }) => stream === 1);
    assertEquals([last.type, last.payload.readUInt32BE(0), dataIn(sent)], [h2.RST_STREAM, h2.PROTOCOL_ERROR, "next"]);
  }
});

Deno.test("repeated fields are joined, and a reply's long ones are continued", async () => {
  const again = encodeFields({ accept: "b" }).subarray(1), long = "x".repeat(20_000);
  const block = Buffer.concat([encodeFields({ ...REQUEST, accept: "a" }), again]);
  const serve = (stream) => Promise.resolve(stream.end({ accept: stream.fields.get("accept"), long }));
  const sent = await converse([frame(h2.HEADERS, h2.END_HEADERS | h2.END_STREAM, 1, block)], { serve });
  const reply = Buffer.concat(sent.filter(({ stream }) => stream === 1).map(({ payload }) => payload));
  assertEquals(fieldDecoder()(reply), [["accept", "a, b"], ["long", long]]);
});

Deno.test("a client that waits for leave to send its body gets it once the body is read", async () => {
  const serve = (stream) => stream.read().then(() => stream.end({ ":status": "200" }));
  const sent = await converse([opening(1, 0, { ...REQUEST, expect: "100-continue" })], { serve });
  assertEquals(fieldDecoder()(sent.find(({ type }) => type === h2.HEADERS).payload), [[":status", "100"]]);
});

Deno.test("downloads share a connection's window, however it is given back", async () => {
  const serve = (stream) => stream.write(new Uint8Array(2 ** 22));
  const start = [frame(h2.SETTINGS, 0, 0, h2.words(4, 2 ** 22).subarray(2)), ...[1, 3, 5].map((id) => opening(id, 1))];
  for (const increment of [5000, 32_768, 2 ** 20]) {
    const updates = Array(6).fill(frame(h2.WINDOW_UPDATE, 0, 0, h2.words(increment)));
    const sent = (await converse([...start, ...updates], { serve })).filter(({ type }) => type === h2.DATA);
    assertEquals(new Set(sent.slice(-6).map(({ stream }) => stream)).size, 3);
  }
});

Deno.test("a flood of pings, settings, resets, empty frames or tiny fields is cut off", async () => {
  const many = (make) => Buffer.concat(Array.from({ length: 5000 }, (_, index) => make(2 * index + 1)));
  const floods = [
    many(() => frame(h2.PING, 0, 0, Buffer.alloc(8))),
    many(() => frame(h2.SETTINGS, 0, 0)),
    many((id) => Buffer.concat([opening(id), frame(h2.RST_STREAM, 0, id, h2.words(h2.CANCEL))])),
    many((id) => opening(id, h2.END_STREAM)),
    Buffer.concat([opening(1), many(() => frame(h2.DATA, 0, 1))]),
    frame(h2.HEADERS, h2.END_HEADERS, 1, Buffer.alloc(10_000, 0x82)),
  ];
  for (const flood of floods) {
    const sent = await converse([flood]);
    assertEquals(sent.findLast(({ type }) => type === h2.GOAWAY).payload.readUInt32BE(4), h2.ENHANCE_YOUR_CALM);
    assert(sent.length < 2000, `${sent.length} frames were sent`);
  }
});

Deno.test("a client with a key may make any number of calls, each with a ping", async () => {
  const serve = (stream) => echo(stream, stream.peer.identify("key"));
  const calls = Array.from({ length: 3000 }, (_, index) =>
    Buffer.concat([
      opening(2 * index + 1),
      frame(h2.DATA, h2.END_STREAM, 2 * index + 1, Buffer.alloc(16)),
      frame(h2.PING, 0, 0, Buffer.alloc(8)),
    ]));
  const sent = await converse(calls, { serve });
  assertEquals([farewellIn(sent), dataIn(sent).length], [undefined, 48_000]);
});

Deno.test("whatever frames arrive, every handler ends, and the server either goes on or says goodbye", async () => {
  const bytes = fc.oneof(
    fc.uint8Array({ maxLength: 40 }),
    ...[4, 6, 8].map((length) => fc.uint8Array({ minLength: length, maxLength: length })),
  );
  const anyFrame = fc.tuple(fc.nat(10), fc.nat(63), fc.nat(5), bytes).map(([type, flags, id, payload]) =>
    frame(type, flags, id, payload)
  );
  const piece = fc.oneof(anyFrame, fc.tuple(fc.nat(5), fc.nat(1)).map(([id, flags]) => opening(2 * id + 1, flags)));
  const ping = frame(h2.PING, 0, 0, Buffer.from("stillyou"));
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
      const sent = await converse([...pieces, ping]);
      assert(farewellIn(sent) > 0 || sent.some(({ payload }) => payload.toString() === "stillyou"));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
