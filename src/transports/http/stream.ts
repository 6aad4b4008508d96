import type { Buffer } from "node:buffer";
import type { Peer } from "./peer.ts";

export type Socket = Pick<Deno.Conn, "read" | "write" | "close">;
export type Fields = Record<string, string>;

/** For a request's fields, in either version. */
export const MAX_FIELD_BYTES = 32 * 2 ** 10;
/** In place of the fields of a request that has more. */
export const OVERSIZED = ":oversized";

/** One request and its reply, in either version of HTTP. Reading and writing throw once the client has gone. */
export interface HttpStream {
  /** In lower case, with `:method`, `:path` and `:authority` as in HTTP/2. */
  readonly fields: ReadonlyMap<string, string>;
  /** Aborts when the client cancels, goes, or is too slow. */
  readonly signal: AbortSignal;
  readonly peer: Peer;
  /** What has arrived of the body since the last call; nothing at its end. */
  read(): Promise<Buffer | undefined>;
  /** With `:status`. */
  sendFields(fields: Fields): void;
  /** Call it again only when it has resolved. `bytes` are not copied whole, and must not change. */
  write(bytes: Uint8Array): Promise<void>;
  /** `fields` are trailers, or the reply's only fields. */
  end(fields?: Fields): void;
}

/** Never rejects. */
export type Handler = (stream: HttpStream) => Promise<void>;

export async function writeAll(socket: Pick<Socket, "write">, bytes: Uint8Array): Promise<void> {
  for (let written = 0; written < bytes.length;) written += await socket.write(bytes.subarray(written));
}
