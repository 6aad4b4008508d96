import { Buffer } from "node:buffer";

const identities = new WeakMap<Uint8Array, object>();

function identityOf(bytes: Uint8Array): object {
  if (!identities.has(bytes)) identities.set(bytes, {});
  return identities.get(bytes)!;
}

/** Lets a worker that was sent `original` be known to have `copy` too, once the original is gone. */
export function noteCopy(original: Uint8Array, copy: Uint8Array): void {
  identities.set(copy, identityOf(original));
}

/** Recognises the file that a worker keeps, without keeping it alive in this thread as well. */
export class HeldFile {
  readonly length: number;
  readonly #identity: WeakRef<object>;
  readonly #bytes: WeakRef<Uint8Array>;

  constructor(bytes: Uint8Array) {
    this.length = bytes.length;
    this.#identity = new WeakRef(identityOf(bytes));
    this.#bytes = new WeakRef(bytes);
  }

  /** Nothing in this thread has the file any more, so no job can ask for it again. */
  get isGone(): boolean {
    return this.#identity.deref() === undefined;
  }

  is(bytes: unknown): boolean {
    if (!(bytes instanceof Uint8Array) || bytes.length !== this.length) return false;
    if (identityOf(bytes) === this.#identity.deref()) return true;
    const held = this.#bytes.deref();
    return held !== undefined && Buffer.compare(bytes, held) === 0;
  }
}
