// A gRPC client that does nothing a library would, such as cancelling at a deadline or decoding a status. The libraries
// stand on `node:http2`, which in Deno 2.9 uses freed memory when a session ends, and so would crash the test runner.
import hpack from "hpack.js";
import { Buffer } from "node:buffer";
import { fieldDecoder } from "../../src/transports/http/http2/fields.ts";
import * as h2 from "../../src/transports/http/http2/frames.ts";
import { Http2Output } from "../../src/transports/http/http2/output.ts";
import { encodeSettings, initialWindowIn } from "../../src/transports/http/http2/settings.ts";
import { writeAll } from "../../src/transports/http/stream.ts";

const PREFACE = Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
const PREFIX_BYTES = 5;

/** Its calls share one connection, on which it takes 2 GiB of replies. */
export async function bareGrpcClient(server) {
  const [hostname, port] = server.grpc.split(":"), socket = await Deno.connect({ hostname, port: Number(port) });
  socket.setNoDelay(true);
  await writeAll(socket, PREFACE);
  const output = new Http2Output(socket), calls = new Map(), greeting = Promise.withResolvers();
  const decode = fieldDecoder(), compressor = hpack.compressor.create({ table: { size: 4096 } });
  let nextId = 1, firstWindow, closed = false;
  output.send(h2.SETTINGS, 0, 0, encodeSettings(0, h2.MAX_WINDOW));
  output.send(h2.WINDOW_UPDATE, 0, 0, h2.words(h2.MAX_WINDOW - h2.DEFAULT_WINDOW));

  function sendData(call) {
    for (let length; (length = Math.min(call.unsent.length, h2.MAX_PAYLOAD_BYTES, call.window, output.window)) > 0;) {
      output.send(h2.DATA, length === call.unsent.length ? h2.END_STREAM : 0, call.id, call.unsent.subarray(0, length));
      call.unsent = call.unsent.subarray(length);
      call.window -= length;
      output.window -= length;
    }
  }
  function receiveData(call, payload) {
    call.unread.push(Buffer.from(payload));
    call.wanted -= payload.length;
    while (call.wanted <= 0) {
      const bytes = Buffer.concat(call.unread.splice(0)), end = PREFIX_BYTES + bytes.readUInt32BE(1);
      const isWhole = bytes.length >= end;
      if (isWhole) call.onReply(bytes.subarray(PREFIX_BYTES, end));
      call.unread.push(isWhole ? bytes.subarray(end) : bytes);
      call.wanted = (isWhole ? end + PREFIX_BYTES : end) - bytes.length;
    }
  }
  function receive(frame) {
    const { type, flags, stream, payload } = frame, call = calls.get(stream);
    if (type === h2.SETTINGS && !(flags & h2.ACK)) {
      greeting.resolve(firstWindow = initialWindowIn(frame));
      output.send(h2.SETTINGS, h2.ACK, 0);
    } else if (type === h2.WINDOW_UPDATE) {
      (stream === 0 ? output : call ?? {}).window += payload.readUInt32BE(0);
      calls.forEach(sendData);
    } else if (type === h2.HEADERS) {
      const fields = new Map(decode(Buffer.from(payload)));
      if (flags & h2.END_STREAM) call?.end(fields);
    } else if (type === h2.RST_STREAM) call?.end(new Map());
    else if (type === h2.DATA && call) receiveData(call, payload);
  }

  // The frame reader is the server's, and so expects a client's greeting.
  let greeted = false;
  const read = (buffer) => greeted ? socket.read(buffer) : (greeted = true, PREFACE.copy(buffer));
  (async () => {
    for await (const frames of h2.readFrames({ read })) frames.forEach(receive);
  })().catch(() => {}).then(() => {
    closed = true;
    greeting.resolve();
    calls.forEach(({ end }) => end(new Map()));
  });
  await greeting.promise;

  /** `code` is NaN if no status came. `onReply` is given each message, and a function that cancels the call. */
  async function call(codec, message, metadata = {}, onReply) {
    if (closed) throw new Error("The server has closed the connection.");
    const id = (nextId += 2) - 2, { promise, resolve } = Promise.withResolvers(), replies = [];
    const head = { ":method": "POST", ":scheme": "http", ":authority": "localhost", ":path": codec.path };
    const fields = Object.entries({ ...head, "content-type": "application/grpc", te: "trailers", ...metadata });
    compressor.write(fields.map(([name, value]) => ({ name, value, neverIndex: true })));
    const pieces = [];
    for (let piece; (piece = compressor.read());) pieces.push(piece);
    for (let block = Buffer.concat(pieces), type = h2.HEADERS; block.length > 0; type = h2.CONTINUATION) {
      const piece = block.subarray(0, h2.MAX_PAYLOAD_BYTES);
      output.send(type, (block = block.subarray(piece.length)).length > 0 ? 0 : h2.END_HEADERS, id, piece);
    }

    const end = (trailers) => calls.delete(id) && resolve(trailers);
    const cancel = () => (output.send(h2.RST_STREAM, 0, id, h2.words(h2.CANCEL)), end(new Map()));
    const request = codec.requestSerialize(message);
    calls.set(id, {
      id,
      end,
      window: firstWindow,
      unsent: Buffer.concat([Buffer.of(0), h2.words(request.length), request]),
      unread: [],
      wanted: PREFIX_BYTES,
      onReply(bytes) {
        replies.push(codec.responseDeserialize(bytes));
        onReply?.(replies.at(-1), cancel);
      },
    });
    sendData(calls.get(id));
    const trailers = await promise, text = trailers.get("grpc-message");
    return { code: Number(trailers.get("grpc-status")), text, trailers, replies, reply: replies.at(-1) };
  }
  return { call, [Symbol.dispose]: () => socket.close() };
}
