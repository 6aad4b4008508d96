import type { Buffer } from "node:buffer";
import { noteReleased } from "../../workers/garbage.ts";
import type { Owner } from "../store.ts";
import { orUnavailable, type RedisConnection } from "./connection.ts";
import type { Sealer } from "./seal.ts";

/** Part of the stored format. Every caller's commands share one connection, and wait behind a chunk at most. */
export const CHUNK_BYTES = 2 ** 20;
/** Sealing a chunk and sending it makes about this many. */
const COPIES = 4;
/** The chunks of an upload that never finishes. */
const ORPHAN_SECONDS = 60;

const PUT_CHUNK = `
  redis.call('HSET', KEYS[1], 'blob:' .. ARGV[1], ARGV[2], 'blob', ARGV[3])
  redis.call('EXPIRE', KEYS[1], ${ORPHAN_SECONDS})
`;

/** Large values, in sealed chunks in the hash at `key`. `name` is authenticated with them. */
export class RedisChunks {
  readonly #putChunk: ReturnType<RedisConnection["script"]>;

  constructor(private readonly connection: RedisConnection, private readonly sealer: Sealer) {
    this.#putChunk = connection.script("putChunk", PUT_CHUNK);
  }

  /** The hash soon expires, unless it is given another lifetime. */
  async put(owner: Owner, key: string, name: string, bytes: Uint8Array): Promise<void> {
    for (let index = 0; index * CHUNK_BYTES < bytes.length; index++) {
      const chunk = bytes.slice(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
      const sealed = await this.sealer.seal(owner.id, placeOf(name, index, bytes.length), chunk);
      await this.#putChunk([key], index, sealed, bytes.length);
      noteReleased(COPIES * CHUNK_BYTES);
    }
  }

  /** False if a chunk is missing. */
  async readInto(owner: Owner, key: string, name: string, bytes: Uint8Array): Promise<boolean> {
    for (let index = 0; index * CHUNK_BYTES < bytes.length; index++) {
      const sealed = await orUnavailable<Buffer | null>(this.connection.client.hgetBuffer(key, `blob:${index}`));
      if (!sealed) return false;
      bytes.set(await this.sealer.open(owner.id, placeOf(name, index, bytes.length), sealed), index * CHUNK_BYTES);
      noteReleased(COPIES * CHUNK_BYTES);
    }
    return true;
  }
}

/** Authenticated, so that chunks can be neither reordered nor dropped. */
function placeOf(name: string, index: number, length: number): string {
  return `${name} (chunk ${index} of ${length} bytes)`;
}
