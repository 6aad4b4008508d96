import { setTimeout as sleep } from "node:timers/promises";
import type { Address, Certificate, Listener } from "../../network/service.ts";
import { Connection } from "./connection.ts";
import type { Stream } from "./stream.ts";

/** Serves HTTP/2 with prior knowledge, or over TLS. */
export function serveHttp2(address: Address, tls: Certificate | undefined, serve: (stream: Stream) => void): Listener {
  const listener = tls ? Deno.listenTls({ ...address, ...tls, alpnProtocols: ["h2"] }) : Deno.listen(address);
  const connections = new Set<Connection>();
  let accepting = true;

  async function accept(): Promise<void> {
    while (accepting) {
      try {
        const socket = await listener.accept();
        const connection = new Connection(socket, serve);
        connections.add(connection);
        connection.ended.then(() => connections.delete(connection));
        if ("setNoDelay" in socket) socket.setNoDelay(true);
      } catch {
        // Out of file descriptors, most likely. Connections that end will free some.
        if (accepting) await sleep(100);
      }
    }
  }

  const accepted = accept();
  return {
    address: { ...address, port: listener.addr.port },
    async drain(): Promise<void> {
      accepting = false;
      listener.close();
      await accepted;
      for (const connection of connections) connection.leave();
      await Promise.all([...connections].map((connection) => connection.ended));
    },
  };
}
