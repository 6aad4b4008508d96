import type { Buffer } from "node:buffer";
import { noteReleased } from "../../workers/garbage.ts";
import type { SharedBytes } from "../shared/backend.ts";
import { sharedBytes } from "../shared/encoding.ts";
import type { Owner } from "../store.ts";
import { type Connection, keyOf, orUnavailable } from "./connection.ts";
import { damaged, type Sealer } from "./seal.ts";

/** Part of the stored format. Every caller's commands share one connection, and wait behind a chunk at most. */
const CHUNK_BYTES = 2 ** 20;
/** Sealing a chunk and sending it makes about this many. */
const COPIES = 4;
/** The chunks of a document whose upload never finishes. */
const ORPHAN_SECONDS = 60;

const PUT_CHUNK = `
  redis.call('HSET', KEYS[1], 'blob:' .. ARGV[1], ARGV[2], 'blob', ARGV[3])
  redis.call('EXPIRE', KEYS[1], ${ORPHAN_SECONDS})
`;

/** A document's large file, in sealed chunks in the document's own hash. */
export class RedisBlobs {
  readonly #putChunk: ReturnType<Connection["script"]>;
  /** Engines that ask for a file at about the same time are given the same memory. */
  readonly #inUse = new Map<string, WeakRef<SharedBytes>>();
  readonly #forgetting = new FinalizationRegistry<string>((id) =>
    this.#inUse.get(id)?.deref() || this.#inUse.delete(id)
  );

  constructor(private readonly connection: Connection, private readonly sealer: Sealer) {
    this.#putChunk = connection.script("putChunk", PUT_CHUNK);
  }

  async put(owner: Owner, id: string, blob: SharedBytes): Promise<void> {
    for (let index = 0; index * CHUNK_BYTES < blob.length; index++) {
      const chunk = blob.slice(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
      const sealed = await this.sealer.seal(owner.id, placeOf(id, index, blob.length), chunk);
      await this.#putChunk([keyOf(owner.id, "document", id)], index, sealed, blob.length);
      noteReleased(COPIES * CHUNK_BYTES);
    }
    this.#remember(id, blob);
  }

  async get(owner: Owner, id: string, length: number): Promise<SharedBytes> {
    const known = this.#inUse.get(id)?.deref();
    if (known) return known;
    const blob = sharedBytes(length), key = keyOf(owner.id, "document", id);
    for (let index = 0; index * CHUNK_BYTES < length; index++) {
      const sealed = await orUnavailable<Buffer | null>(this.connection.client.hgetBuffer(key, `blob:${index}`));
      if (!sealed) throw damaged(id);
      blob.set(await this.sealer.open(owner.id, placeOf(id, index, length), sealed), index * CHUNK_BYTES);
      noteReleased(COPIES * CHUNK_BYTES);
    }
    return this.#remember(id, blob);
  }

  /** For a document that was not made after all. */
  async discard(owner: Owner, id: string): Promise<void> {
    await this.connection.client.del(keyOf(owner.id, "document", id)).catch(() => {});
  }

  #remember(id: string, blob: SharedBytes): SharedBytes {
    this.#inUse.set(id, new WeakRef(blob));
    this.#forgetting.register(blob, id);
    noteReleased(blob.length);
    return blob;
  }
}

/** Authenticated, so that chunks can be neither reordered nor dropped. */
function placeOf(id: string, index: number, length: number): string {
  return `${id} (chunk ${index} of ${length} bytes)`;
}
