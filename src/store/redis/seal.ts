import { UserError } from "../../model/errors.ts";

/** Raise it with any change that an earlier release could misread, and keep reading the earlier ones. */
export const FORMAT_VERSION = 2;

const NONCE_BYTES = 12;
const HEADER_BYTES = 1 + NONCE_BYTES;
const encoder = new TextEncoder();

type Bytes = Uint8Array<ArrayBuffer>;

/** Encrypts all content on its way to the store: a version byte, a nonce, then AES-256-GCM. */
export class Sealer {
  readonly #keys = new Map<string, Promise<CryptoKey>>();

  /** `secretsOf` gives what every replica knows about an owner and the store does not. The first seals; any opens. */
  constructor(private readonly secretsOf: (owner: string) => string[]) {}

  /** `place` is authenticated, so that a value cannot be moved to another document or job. */
  async seal(owner: string, place: string, bytes: Uint8Array): Promise<Uint8Array> {
    const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const key = await this.#key(this.secretsOf(owner)[0]);
    const cipher = await crypto.subtle.encrypt(algorithm(iv, place), key, bytes as Bytes);
    const sealed = new Uint8Array(HEADER_BYTES + cipher.byteLength);
    sealed.set([FORMAT_VERSION, ...iv]);
    sealed.set(new Uint8Array(cipher), HEADER_BYTES);
    return sealed;
  }

  async open(owner: string, place: string, sealed: Uint8Array): Promise<Uint8Array> {
    if (sealed[0] > FORMAT_VERSION) throw otherFormat(String(sealed[0]));
    const iv = sealed.subarray(1, HEADER_BYTES) as Bytes, cipher = sealed.subarray(HEADER_BYTES) as Bytes;
    for (const secret of this.secretsOf(owner)) {
      const plain = await crypto.subtle.decrypt(algorithm(iv, place), await this.#key(secret), cipher).catch(() => {});
      if (plain) return new Uint8Array(plain);
    }
    throw damaged(place);
  }

  #key(secret: string): Promise<CryptoKey> {
    if (!this.#keys.has(secret)) this.#keys.set(secret, deriveKey(secret));
    return this.#keys.get(secret)!;
  }
}

export function damaged(place: string): UserError {
  return new UserError(
    "store_damaged",
    `${place} was altered in the store, or saved under another key. Make it again.`,
  );
}

export function otherFormat(version: string): UserError {
  return new UserError(
    "store_unavailable",
    `The shared store holds format ${version}, and this release reads format ${FORMAT_VERSION}. Upgrade this server.`,
  );
}

function algorithm(iv: Bytes, place: string): AesGcmParams {
  return { name: "AES-GCM", iv, additionalData: encoder.encode(place) };
}

async function deriveKey(secret: string): Promise<CryptoKey> {
  const material = await crypto.subtle.importKey("raw", encoder.encode(secret), "HKDF", false, ["deriveKey"]);
  const hkdf = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: encoder.encode("nextpdf-mcp store") };
  return crypto.subtle.deriveKey(hkdf, material, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
}
