import { noteReleased } from "../../workers/garbage.ts";
import type { SharedBytes } from "../shared/backend.ts";
import { sharedBytes } from "../shared/encoding.ts";
import type { Owner } from "../store.ts";
import { RedisChunks } from "./chunks.ts";
import { keyOf, type RedisConnection } from "./connection.ts";
import { damaged, type Sealer } from "./seal.ts";

/** A document's large file, in sealed chunks in the document's own hash. */
export class RedisBlobs {
  readonly #chunks: RedisChunks;
  /** Engines that ask for a file at about the same time are given the same memory. */
  readonly #inUse = new Map<string, WeakRef<SharedBytes>>();
  readonly #forgetting = new FinalizationRegistry<string>((id) =>
    this.#inUse.get(id)?.deref() || this.#inUse.delete(id)
  );

  constructor(private readonly connection: RedisConnection, sealer: Sealer) {
    this.#chunks = new RedisChunks(connection, sealer);
  }

  async put(owner: Owner, id: string, blob: SharedBytes): Promise<void> {
    await this.#chunks.put(owner, keyOf(owner.id, "document", id), id, blob);
    this.#remember(id, blob);
  }

  async get(owner: Owner, id: string, length: number): Promise<SharedBytes> {
    const known = this.#inUse.get(id)?.deref();
    if (known) return known;
    const blob = sharedBytes(length);
    if (!await this.#chunks.readInto(owner, keyOf(owner.id, "document", id), id, blob)) throw damaged(id);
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
