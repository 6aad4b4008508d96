import { assert, assertEquals, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { setImmediate as turn, setTimeout as sleep } from "node:timers/promises";
import { fetchHandler } from "../../../src/transports/http/fetch.ts";
import { Http1Connection } from "../../../src/transports/http/http1/connection.ts";
import { LIMITS } from "../../../src/transports/http/limits.ts";
import { listenForHttp } from "../../../src/transports/http/listener.ts";
import { Peer } from "../../../src/transports/http/peer.ts";
import { rawConnection, until } from "../../support/listen.ts";

const LAST = "GET /last HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n";
const post = (fields, body = "") => `POST /echo HTTP/1.1\r\nHost: a\r\n${fields}\r\n\r\n${body}`;
const statusesIn = (text) => [...text.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status));

const echo = fetchHandler(async (request, { stream }) => {
  const { pathname } = new URL(request.url);
  if (request.headers.has("authorization")) stream.peer.identify("key");
  if (pathname === "/large") return new Response(new Uint8Array(2 ** 25));
  let body = "";
  if (pathname === "/echo") { for (let piece; (piece = await stream.read());) body += piece; }
  return new Response(`<${pathname}:${body}>`);
});

/** Feeds a connection `text`, `step` bytes a read, and hangs up once it has gone quiet. Returns what it sent. */
async function converse(text, step = Infinity) {
  let unread = Buffer.from(text, "latin1"), sent = "";
  const socket = {
    async read(buffer) {
      await turn();
      for (let before = null; unread.length === 0 && before !== sent;) {
        before = sent;
        await turn().then(() => turn());
      }
      const count = unread.copy(buffer, 0, 0, Math.min(step, unread.length));
      unread = unread.subarray(count);
      return count || null;
    },
    write: (bytes) => Promise.resolve((sent += Buffer.from(bytes).toString("latin1"), bytes.length)),
    close() {},
  };
  await new Http1Connection(socket, new Peer(socket), echo).ended;
  return sent;
}

/** A listener under tighter limits. */
function listening(limits, handler = echo) {
  const usual = { ...LIMITS }, listener = listenForHttp({ hostname: "127.0.0.1", port: 0 }, undefined, handler);
  Object.assign(LIMITS, limits);
  return {
    connect: (text) => rawConnection(`127.0.0.1:${listener.address.port}`, text),
    [Symbol.asyncDispose]: () => listener.drain().then(() => Object.assign(LIMITS, usual)),
  };
}

Deno.test("requests follow each other, with bodies read or not, however they are cut", async () => {
  const text = post("Content-Length: 5", "hello") +
    post("Transfer-Encoding: Chunked", "2;note=1\r\nab\r\nA\r\n0123456789\r\n0\r\nSum: 1\r\n\r\n") +
    "POST http://b/unread HTTP/1.1\r\nHost: a\r\nContent-Length: 18\r\n\r\nGET / HTTP/1.0\r\n\r\n" +
    "HEAD /head HTTP/1.0\r\nConnection: keep-alive\r\n\r\n" + post("Expect: 100-continue\r\nContent-Length: 1", "x") +
    LAST;
  for (const step of [1, 7, Infinity]) {
    const sent = await converse(text, step);
    assertEquals(statusesIn(sent), [200, 200, 200, 200, 100, 200, 200]);
    assertEquals(sent.match(/<.*?>/g), [
      "</echo:hello>",
      "</echo:ab0123456789>",
      "</unread:>",
      "</echo:x>",
      "</last:>",
    ]);
  }
});

Deno.test("a request that a proxy might frame differently is refused, and ends the connection", async () => {
  const faults = [
    [post("Content-Length: 3\r\nTransfer-Encoding: chunked", "0\r\n\r\n"), 400],
    [post("Content-Length: 0\r\nContent-Length: 0"), 400],
    [post("Content-Length: +0"), 400],
    [post("Content-Length : 0"), 400],
    [post("Note: a\r\n folded"), 400],
    [post("Note: a\nContent-Length: 0"), 400],
    [post("Host: b"), 400],
    [post("Transfer-Encoding: gzip, chunked"), 501],
    [post("Transfer-Encoding: chunked, gzip"), 400],
    [post("Transfer-Encoding: chunked\xa0"), 400],
    [post("Transfer-Encoding: chunked", "0\r\nGET / HTTP/1.0\r\n\r\n"), 400],
    [post("Transfer-Encoding: chunked", `1;${"x".repeat(1000)}\r\na\r\n`.repeat(500) + "0\r\n\r\n"), 400],
    [post("Transfer-Encoding: chunked", "1\r\nab\r\n0\r\n\r\n"), 400],
    [post("Transfer-Encoding: chunked", "1;\nx\r\na\r\n0\r\n\r\n"), 400],
    [post("Transfer-Encoding: chunked", "1\r\na\r\n".repeat(20_000)), 400],
    [post(`Note: ${"a".repeat(40_000)}`), 431],
    ["GET / HTTP/1.1\r\n\r\n", 400],
    ["GET http://a/ HTTP/1.1\r\n\r\n", 400],
    ["GET http://a@b/ HTTP/1.1\r\nHost: b\r\n\r\n", 400],
    ["GET / HTTP/1.1\r\nHost: a b\r\n\r\n", 400],
    ["GET / HTTP/1.1\nHost: a\n\n", 400],
  ];
  for (const [text, status] of faults) {
    assertEquals(statusesIn(await converse(text + LAST)), [status], text.slice(0, 90));
  }
});

Deno.test("HTTP/1.0 is sent no interim reply, and an absolute target needs no path", async () => {
  const old = "POST /echo HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\nx";
  assertEquals(statusesIn(await converse("GET http://a?b HTTP/1.1\r\nHost: a\r\n\r\n" + old)), [200, 200]);
});

Deno.test("any bodies, framed either way and cut anywhere, come out as they went in", async () => {
  const inner = fc.constantFrom("\r\n", "\n", "0\r\n\r\n", "1", "a", "GET / HTTP/1.0\r\n\r\n");
  const chunks = fc.array(fc.string({ unit: inner, minLength: 1, maxLength: 5 }), { maxLength: 4 });
  const framed = ([pieces, extension]) =>
    extension === null ? post(`Content-Length: ${pieces.join("").length}`, pieces.join("")) : post(
      "Transfer-Encoding: chunked",
      [...pieces, ""].map((piece) => `${piece.length.toString(16)}${extension}\r\n${piece}\r\n`).join(""),
    );
  const requests = fc.array(fc.tuple(chunks, fc.constantFrom(null, "", ' ;a="1"')), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(requests, fc.integer({ min: 1, max: 200 }), async (requests, step) => {
      const sent = await converse(requests.map(framed).join("") + LAST, step);
      assertEquals(sent.match(/<.*?>/gs), [...requests.map(([pieces]) => `</echo:${pieces.join("")}>`), "</last:>"]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("a pipeline of requests leaves the thread to others between them", async () => {
  let [run, longestRun] = [0, 0];
  await using server = listening({}, (stream) => {
    longestRun = Math.max(longestRun, ++run);
    turn().then(() => run = 0);
    return Promise.resolve(stream.end({ ":status": "200" }));
  });
  const pipeline = "GET / HTTP/1.1\r\nHost: a\r\n\r\n".repeat(100) + LAST;
  assertEquals(statusesIn(await (await server.connect(pipeline)).rest()).length, 101);
  assert(longestRun <= 2, `${longestRun} in a row`);
});

Deno.test("one key's downloads take a turn of the thread each, however many they are", async () => {
  let [run, longestRun, written] = [0, 0, 0];
  const inPieces = async (stream) => {
    stream.peer.identify("key");
    stream.sendFields({ ":status": "200", "content-length": String(4 * 2 ** 16) });
    for (let piece = 0; piece < 4; piece++) await stream.write(new Uint8Array(2 ** 16));
  };
  await Promise.all(Array.from({ length: 20 }, () => {
    let [reads, writes] = [0, 0];
    const socket = {
      read: (buffer) => reads++ ? new Promise(() => {}) : Promise.resolve(buffer.write(LAST)),
      write(bytes) {
        if (writes++ > 0) longestRun = Math.max(longestRun, ++run);
        turn().then(() => run = 0);
        written++;
        return Promise.resolve(bytes.length);
      },
      close() {},
    };
    return new Http1Connection(socket, new Peer(socket), inPieces).ended;
  }));
  assertEquals(written, 80);
  assert(longestRun <= 2, `${longestRun} in a row`);
});

Deno.test("whatever bytes arrive, the connection ends, and all that it sends is HTTP", async () => {
  const pieces = ["GET", " /echo ", "HTTP/1.1", "\r\n", "\n", "Host: a\r\n", "Content-Length: 3\r\n", "0", "3", "abc"];
  const piece = fc.oneof(
    fc.constantFrom(
      ...pieces,
      post("Transfer-Encoding: chunked"),
      post("Content-Length: 4"),
      "POST /echo HTTP/1.0\r\n",
    ),
    fc.string({ unit: "binary-ascii", maxLength: 4 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 14 }), fc.constantFrom(3, Infinity), async (parts, step) => {
      assertMatch(await converse(parts.join(""), step), /^$|^HTTP\/1\.1 \d{3} /);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("silence, a half-sent head, a trickled body and a stalled download all end", async () => {
  await using server = listening({ headSeconds: 0.3, idleSeconds: 0.6, stallSeconds: 0.5 });
  const keyed = "HTTP/1.1\r\nHost: a\r\nAuthorization: a\r\n";
  const texts = [
    "",
    "GET / HT",
    `GET / ${keyed}\r\n`,
    `POST /echo ${keyed}Content-Length: 999\r\n\r\n`,
    `GET /large ${keyed}\r\n`,
  ];
  const connections = await Promise.all(texts.map(server.connect));
  for (let round = 0; round < 20; round++) await connections[3].send("x").catch(() => {}), await sleep(75);
  const replies = await Promise.all(connections.map(({ rest }) => rest()));
  assertEquals(replies.map(statusesIn), [[], [], [200], [], [200]]);
  assert(replies[4].length < 2 ** 25);
});

Deno.test("connections with no key crowd out only each other", async () => {
  await using server = listening({ connections: 3 });
  using keyed = await server.connect("GET / HTTP/1.1\r\nHost: a\r\nAuthorization: a\r\n\r\n");
  await sleep(200);
  const idle = [], ended = [];
  for (let index = 0; index < 6; index++) (idle[index] = await server.connect()).rest().then(() => ended.push(index));
  await until(() => ended.length === 3, 10);
  assertEquals(ended.sort(), [0, 1, 2]);
  await keyed.send(LAST);
  assertEquals(statusesIn(await keyed.rest()), [200, 200]);
  assertEquals(statusesIn(await (await server.connect(LAST)).rest()), [200]);
});

Deno.test("a body that nobody wants earns no time by arriving steadily", async () => {
  await using server = listening({ stallSeconds: 0.3 });
  using connection = await server.connect("POST /unread HTTP/1.1\r\nHost: a\r\nContent-Length: 9999999\r\n\r\n");
  let open = true;
  connection.rest().then(() => open = false);
  for (let round = 0; open && round < 60; round++) {
    await connection.send("x".repeat(999)).catch(() => {}), await sleep(50);
  }
  assert(!open);
});

Deno.test("a key's connections are capped even when each has a request open", async () => {
  await using server = listening({ connections: 2 });
  const stalled = "POST /unread HTTP/1.1\r\nHost: a\r\nAuthorization: a\r\nContent-Length: 1\r\n\r\n";
  const connections = [], ended = [];
  for (let index = 0; index < 4; index++) {
    (connections[index] = await server.connect(stalled)).rest().then(() => ended.push(index));
    await sleep(100);
  }
  await until(() => ended.length === 2, 5);
  assertEquals(ended, [2, 3]);
  for (const connection of connections.slice(0, 2)) await connection.send("x");
});
