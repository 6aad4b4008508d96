// `Deno.serve` has no time-outs, sends no trailers, and in 2.9 does not notice that an HTTP/1.1 client has gone once
// its request exceeds some 500 bytes. When it does all three, this folder can go.
import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import type { Address, Certificate, Listener } from "../network/service.ts";
import { Http1Connection } from "./http1/connection.ts";
import { Http2Connection } from "./http2/connection.ts";
import { LIMITS } from "./limits.ts";
import { Peer } from "./peer.ts";
import type { Handler, Socket } from "./stream.ts";

const ENFORCE_MILLISECONDS = 250, GOODBYE_MILLISECONDS = 100;
const HTTP2_METHOD = "PRI ";
const FIRST_READ_BYTES = 4096;

/** Serves HTTP/1.1 and HTTP/2, in the clear or over TLS. */
export function listenForHttp(address: Address, tls: Certificate | undefined, handle: Handler): Listener {
  const alpnProtocols = ["h2", "http/1.1"];
  const listener = tls ? Deno.listenTls({ ...address, ...tls, alpnProtocols }) : Deno.listen(address);
  const endings = new Map<Peer, Promise<void>>();
  /** By key, the least recently used first. */
  const groups = new Map<string | undefined, Set<Peer>>();
  let draining = false;

  /** The newcomer stays unless all are busy, so that connections which do nothing cannot keep out one that would. */
  function regroup(peer: Peer, former?: string): void {
    groups.get(former)?.delete(peer);
    if (!endings.has(peer)) return;
    const group = groups.get(peer.key) ?? new Set();
    groups.set(peer.key, group.add(peer));
    if (group.size <= LIMITS.connections) return;
    const evicted = group.values().find(({ key, requests }) => !key || requests.size === 0) ?? peer;
    group.delete(evicted);
    evicted.close();
  }

  function admit(socket: Deno.Conn): void {
    const peer: Peer = new Peer(socket, (former) => regroup(peer, former));
    const ending = converse(socket, peer, handle).catch(() => {}).then(() => {
      peer.close();
      endings.delete(peer);
      groups.get(peer.key)?.delete(peer);
    });
    endings.set(peer, ending);
    regroup(peer);
    if ("setNoDelay" in socket) (socket as Deno.TcpConn).setNoDelay(true);
  }

  async function accept(): Promise<void> {
    while (!draining) {
      try {
        admit(await listener.accept());
      } catch {
        // Out of file descriptors, most likely. Connections that end will free some.
        if (!draining) await sleep(100);
      }
    }
  }

  const enforcing = setInterval(() => endings.forEach((_, peer) => peer.enforce(draining)), ENFORCE_MILLISECONDS);
  const accepted = accept();
  return {
    address: { ...address, port: listener.addr.port },
    async drain(): Promise<void> {
      draining = true;
      listener.close();
      await accepted;
      for (const peer of endings.keys()) peer.askToLeave();
      await Promise.all(endings.values());
      clearInterval(enforcing);
    },
  };
}

/** A connection's first bytes say which version it speaks. */
async function converse(socket: Socket, peer: Peer, handle: Handler): Promise<void> {
  const buffer = Buffer.alloc(FIRST_READ_BYTES);
  let filled = 0;
  while (filled < HTTP2_METHOD.length) {
    const count = await socket.read(buffer.subarray(filled));
    if (count === null) return;
    filled += count;
  }
  let unread = buffer.subarray(0, filled);
  const rewound: Socket = {
    read(target): Promise<number | null> {
      if (unread.length === 0) return socket.read(target);
      const count = unread.copy(target);
      unread = unread.subarray(count);
      return Promise.resolve(count);
    },
    write: (bytes) => socket.write(bytes),
    close: () => peer.close(),
  };
  const isHttp2 = buffer.toString("latin1", 0, HTTP2_METHOD.length) === HTTP2_METHOD;
  await new (isHttp2 ? Http2Connection : Http1Connection)(rewound, peer, handle).ended;
  // Closing with frames unread could destroy the GOAWAY that says why.
  if (isHttp2) await sleep(GOODBYE_MILLISECONDS);
}
