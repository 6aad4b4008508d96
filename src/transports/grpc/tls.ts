import type { Address, Certificate } from "../network/service.ts";

/**
 * Accepts TLS and hands each connection's plain bytes to `inner`, a loopback port of this process.
 * Deno 2.7's `node:http2` cannot serve TLS itself.
 */
export function terminateTls(address: Address, tls: Certificate, inner: Address): Deno.TlsListener {
  const listener = Deno.listenTls({ ...address, ...tls, alpnProtocols: ["h2"] });
  (async () => {
    while (true) {
      try {
        forward(await listener.accept(), inner);
      } catch (error) {
        if (error instanceof Deno.errors.BadResource || error instanceof Deno.errors.Interrupted) return;
        // Out of file descriptors, most likely. Connections that end will free some.
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    }
  })();
  return listener;
}

async function forward(outside: Deno.TlsConn, inner: Address): Promise<void> {
  try {
    using client = outside;
    await client.handshake();
    using server = await Deno.connect(inner);
    server.setNoDelay(true);
    await Promise.race([client.readable.pipeTo(server.writable), server.readable.pipeTo(client.writable)]);
  } catch {
    // A failed handshake or a reset concerns only this connection.
  }
}
