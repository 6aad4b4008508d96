// From a password to a file's key, by the standard security handler (ISO 32000-2, 7.6.4).
import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { PDFBool, type PDFDict, pdfDocEncodingDecode } from "pdf-lib";
import { bytesOf, numberAt, valueAt } from "./objects.ts";

export const AES_256_SINCE = 5;
const MAX_PASSWORD_BYTES = 127;
const NONE = Buffer.alloc(0);
const ZERO_VECTOR = Buffer.alloc(16);
const PADDING = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);
/** Tables B.1 and C.1.2 of RFC 3454. */
const MAPPED_TO_NOTHING = /[\u00ad\u1806\u200b-\u200c\u2060\ufeff]|\u200d|\u034f|[\u180b-\u180d]|[\ufe00-\ufe0f]/g;
const MAPPED_TO_SPACE = /[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g;

/** The file's key, if this is its user's or its owner's password. `keyLength` is in bytes. */
export function fileKeyFor(password: string, dictionary: PDFDict, id: Buffer, keyLength: number): Buffer | undefined {
  const revision = numberAt(dictionary, "R") ?? 0;
  for (const secret of spellingsOf(password, revision)) {
    const fileKey = revision >= AES_256_SINCE
      ? unwrappedKey(secret.subarray(0, MAX_PASSWORD_BYTES), dictionary, revision)
      : derivedKey(secret, dictionary, id, keyLength, revision);
    if (fileKey) return fileKey;
  }
  return undefined;
}

/** The entries of revision 6 with which one password opens a file, as its user and as its owner. */
export function entriesFor(password: string, fileKey: Buffer, permissions: number): Record<string, Buffer> {
  // A password of nothing but invisible characters must not become none at all.
  const secret = Buffer.from(saslPrep(password) || password).subarray(0, MAX_PASSWORD_BYTES);
  const wrap = (userEntry: Buffer): [Buffer, Buffer] => {
    const [checkSalt, keySalt] = [randomBytes(8), randomBytes(8)];
    return [
      Buffer.concat([slowHash(secret, checkSalt, userEntry), checkSalt, keySalt]),
      encryptBlocks(slowHash(secret, keySalt, userEntry), ZERO_VECTOR, fileKey),
    ];
  };
  const [U, UE] = wrap(NONE), [O, OE] = wrap(U);
  const block = Buffer.concat([Buffer.alloc(8, 0xff), Buffer.from("Tadb"), randomBytes(4)]);
  block.writeInt32LE(permissions);
  return { U, UE, O, OE, Perms: encryptBlocks(fileKey, ZERO_VECTOR, block) };
}

/** The mapping of RFC 4013, without its refusals. */
function saslPrep(password: string): string {
  return password.replace(MAPPED_TO_NOTHING, "").replace(MAPPED_TO_SPACE, " ").normalize("NFKC");
}

/** As the standard spells the password, and as the programs do that depart from it. */
function spellingsOf(password: string, revision: number): Buffer[] {
  const texts = [...new Set([saslPrep(password), password, password.normalize("NFKC")])];
  const inUtf8 = texts.map((text) => Buffer.from(text));
  if (revision >= AES_256_SINCE) return inUtf8;
  const charsets = [pdfDocEncodingDecode(EVERY_BYTE), new TextDecoder("windows-1252").decode(EVERY_BYTE)];
  const codes = texts.flatMap((text) => charsets.map((charset) => [...text].map((char) => charset.indexOf(char))));
  return [...codes.filter((bytes) => !bytes.includes(-1)).map((bytes) => Buffer.from(bytes)), ...inUtf8];
}

/** Algorithm 2.A. */
function unwrappedKey(secret: Buffer, dictionary: PDFDict, revision: number): Buffer | undefined {
  const [U, UE, O, OE] = ["U", "UE", "O", "OE"].map((name) => bytesOf(valueAt(dictionary, name)) ?? NONE);
  for (const [entry, wrapped, userEntry] of [[U, UE, NONE], [O, OE, U.subarray(0, 48)]]) {
    const hash = (salt: Buffer): Buffer =>
      revision === AES_256_SINCE ? digest("sha256", secret, salt, userEntry) : slowHash(secret, salt, userEntry);
    if (!hash(entry.subarray(32, 40)).equals(entry.subarray(0, 32))) continue;
    const cipher = createDecipheriv("aes-256-cbc", hash(entry.subarray(40, 48)), ZERO_VECTOR).setAutoPadding(false);
    return Buffer.concat([cipher.update(wrapped.subarray(0, 32)), cipher.final()]);
  }
  return undefined;
}

/** Algorithms 2, 6 and 7. */
function derivedKey(
  secret: Buffer,
  dictionary: PDFDict,
  id: Buffer,
  length: number,
  revision: number,
): Buffer | undefined {
  const [U, O] = ["U", "O"].map((name) => (bytesOf(valueAt(dictionary, name)) ?? NONE).subarray(0, 32));
  const stretched = (hash: Buffer, used: number): Buffer => {
    for (let round = revision > 2 ? 50 : 0; round > 0; round--) hash = digest("md5", hash.subarray(0, used));
    return hash.subarray(0, length);
  };
  // RC4 only adds a key stream, so the order of its rounds does not matter.
  const scrambled = (key: Buffer, data: Buffer): Buffer => {
    for (let round = 0; round < (revision > 2 ? 20 : 1); round++) data = rc4(key.map((byte) => byte ^ round), data);
    return data;
  };
  const permissions = Buffer.alloc(4);
  permissions.writeInt32LE((numberAt(dictionary, "P") ?? 0) | 0);
  const plainMetadata = revision >= 4 && valueAt(dictionary, "EncryptMetadata") === PDFBool.False;
  const padded = Buffer.concat([secret, PADDING]).subarray(0, 32);
  const ownerKeys = [16, length].map((used) => stretched(digest("md5", padded), used));
  return [padded, ...ownerKeys.map((key) => scrambled(key, O))]
    .map((user) =>
      stretched(digest("md5", user, O, permissions, id, Buffer.alloc(plainMetadata ? 4 : 0, 0xff)), length)
    )
    .find((key) => {
      const check = scrambled(key, revision > 2 ? digest("md5", PADDING, id) : PADDING);
      return check.subarray(0, 16).equals(U.subarray(0, 16));
    });
}

/** Algorithm 2.B. */
function slowHash(secret: Buffer, salt: Buffer, userEntry: Buffer): Buffer {
  let key = digest("sha256", secret, salt, userEntry);
  for (let round = 1;; round++) {
    const repeated = Buffer.concat(Array(64).fill(Buffer.concat([secret, key, userEntry])));
    const mixed = encryptBlocks(key.subarray(0, 16), key.subarray(16, 32), repeated);
    const choice = mixed.subarray(0, 16).reduce((sum, byte) => sum + byte, 0) % 3;
    key = digest(["sha256", "sha384", "sha512"][choice], mixed);
    if (round >= 64 && mixed.at(-1)! <= round - 32) return key.subarray(0, 32);
  }
}

function encryptBlocks(key: Buffer, vector: Buffer, blocks: Buffer): Buffer {
  const cipher = createCipheriv(`aes-${key.length * 8}-cbc`, key, vector).setAutoPadding(false);
  return Buffer.concat([cipher.update(blocks), cipher.final()]);
}

export function digest(algorithm: string, ...parts: Uint8Array[]): Buffer {
  const hash = createHash(algorithm);
  for (const part of parts) hash.update(part);
  return hash.digest();
}

/** The runtime has no RC4. */
export function rc4(key: Uint8Array, data: Uint8Array): Buffer {
  const state = EVERY_BYTE.slice(), result = Buffer.allocUnsafe(data.length);
  for (let i = 0, j = 0; i < 256; i++) {
    const held = state[i];
    j = j + held + key[i % key.length] & 0xff;
    state[i] = state[j], state[j] = held;
  }
  for (let at = 0, i = 0, j = 0; at < data.length; at++) {
    const held = state[i = i + 1 & 0xff];
    j = j + held & 0xff;
    state[i] = state[j], state[j] = held;
    result[at] = data[at] ^ state[state[i] + held & 0xff];
  }
  return result;
}
