// A gRPC client that does nothing a library would, such as cancelling at a deadline or decoding a status.
import { Buffer } from "node:buffer";
import { fieldDecoder } from "../../src/transports/http/http2/fields.ts";
import * as h2 from "../../src/transports/http/http2/frames.ts";
import { writeAll } from "../../src/transports/http/stream.ts";
import hpack from "hpack.js";

/** Its calls share one connection. A message must fit the server's first window, 1 MiB. */
export async function bareGrpcClient(server) {
  const [hostname, port] = server.grpc.split(":"), socket = await Deno.connect({ hostname, port: Number(port) });
  const calls = new Map(), decode = fieldDecoder(), compressor = hpack.compressor.create({ table: { size: 4096 } });
  let written = Promise.resolve();
  const write = (...pieces) => written = written.then(() => writeAll(socket, Buffer.concat(pieces))).catch(() => {});
  /** `flagsOf(isFirst, isLast)` gives a frame's type and flags. */
  function writeFrames(id, bytes, flagsOf) {
    for (let at = 0; at < bytes.length; at += h2.MAX_PAYLOAD_BYTES) {
      const piece = bytes.subarray(at, at + h2.MAX_PAYLOAD_BYTES);
      write(h2.frameHead(...flagsOf(at === 0, at + piece.length === bytes.length), id, piece.length), piece);
    }
  }

  const preface = Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
  write(preface, h2.frameHead(h2.SETTINGS, 0, 0, 0));
  // The frame reader is the server's, and so expects a client's greeting.
  let greeted = false;
  const read = (buffer) => greeted ? socket.read(buffer) : (greeted = true, preface.copy(buffer));
  (async () => {
    for await (const frames of h2.readFrames({ read })) {
      for (const { type, flags, stream, payload } of frames) {
        const call = calls.get(stream), fields = type === h2.HEADERS && decode(Buffer.from(payload));
        if (type === h2.DATA) call.body.push(...payload);
        if (fields && flags & h2.END_STREAM) call.resolve(fields);
      }
    }
  })().catch(() => {}).then(() => calls.forEach(({ resolve }) => resolve(new Map())));

  async function call(codec, message, metadata = {}) {
    const id = 2 * calls.size + 1, state = { body: [], ...Promise.withResolvers() };
    calls.set(id, state);
    const fields = {
      ":method": "POST",
      ":authority": "localhost",
      ":path": codec.path,
      "content-type": "application/grpc",
    };
    compressor.write(
      Object.entries({ ...fields, ...metadata }).map(([name, value]) => ({ name, value, neverIndex: true })),
    );
    const block = [];
    for (let piece; (piece = compressor.read());) block.push(piece);
    writeFrames(
      id,
      Buffer.concat(block),
      (isFirst, isLast) => [isFirst ? h2.HEADERS : h2.CONTINUATION, isLast ? h2.END_HEADERS : 0],
    );
    const request = codec.requestSerialize(message);
    writeFrames(
      id,
      Buffer.concat([Buffer.of(0), h2.words(request.length), request]),
      (_, isLast) => [h2.DATA, isLast ? h2.END_STREAM : 0],
    );
    const status = await state.promise;
    const reply = state.body.length > 0 ? codec.responseDeserialize(Buffer.from(state.body.slice(5))) : undefined;
    return { code: Number(status.get("grpc-status")), text: status.get("grpc-message"), reply };
  }
  return { call, [Symbol.dispose]: () => socket.close() };
}
