import { assert, assertEquals, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { setImmediate as turn, setTimeout as sleep } from "node:timers/promises";
import { fetchHandler } from "../../src/transports/http/fetch.ts";
import { Http1Connection } from "../../src/transports/http/http1/connection.ts";
import { LIMITS } from "../../src/transports/http/limits.ts";
import { listenForHttp } from "../../src/transports/http/listener.ts";
import { Peer } from "../../src/transports/http/peer.ts";
import { rawConnection, until } from "../support/listen.ts";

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
function listening(limits) {
  const usual = { ...LIMITS }, listener = listenForHttp({ hostname: "127.0.0.1", port: 0 }, undefined, echo);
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
    [post("Transfer-Encoding: chunked\xa0"), 501],
    [post("Transfer-Encoding: chunked", "1\r\nab\r\n0\r\n\r\n"), 400],
    [post("Transfer-Encoding: chunked", "1;\nx\r\na\r\n0\r\n\r\n"), 400],
    [post("Transfer-Encoding: chunked", "1\r\na\r\n".repeat(20_000)), 400],
    [post(`Note: ${"a".repeat(40_000)}`), 431],
    ["GET / HTTP/1.1\r\n\r\n", 400],
  ];
  for (const [text, status] of faults) {
    assertEquals(statusesIn(await converse(text + LAST)), [status], text.slice(0, 90));
  }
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
