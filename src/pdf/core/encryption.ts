// The standard security handler, revision 6 (ISO 32000-2, 7.6.4). PDFium could do this, but its WebAssembly build has
// no secure source of random numbers for the keys.
import { Buffer } from "node:buffer";
import { createCipheriv, createHash, randomBytes } from "node:crypto";
import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  type PDFObject,
  PDFRawStream,
  PDFStream,
  PDFString,
} from "pdf-lib";
import { bytesOf, byteString } from "./objects.ts";
import type { Encryption } from "./save.ts";

const MAX_PASSWORD_BYTES = 127;
const EVERYTHING_PERMITTED = -4;
const NONE = Buffer.alloc(0);
const ZERO_VECTOR = Buffer.alloc(16);

/** AES-256 with one password, which opens the file with every permission. */
export function encryptionWith(password: string, context: PDFContext): Encryption {
  const secret = Buffer.from(password.normalize("NFKC")).subarray(0, MAX_PASSWORD_BYTES);
  const fileKey = randomBytes(32);
  const [U, UE] = passwordEntries(secret, fileKey, NONE);
  const [O, OE] = passwordEntries(secret, fileKey, U);
  const permissions = Buffer.concat([Buffer.alloc(8, 0xff), Buffer.from("Tadb"), randomBytes(4)]);
  permissions.writeInt32LE(EVERYTHING_PERMITTED);
  const Perms = encryptBlocks(fileKey, ZERO_VECTOR, permissions);
  const dictionary = context.obj({
    Filter: "Standard",
    V: 5,
    R: 6,
    Length: 256,
    P: EVERYTHING_PERMITTED,
    CF: { StdCF: { CFM: "AESV3", AuthEvent: "DocOpen", Length: 32 } },
    StmF: "StdCF",
    StrF: "StdCF",
    ...Object.fromEntries(Object.entries({ U, UE, O, OE, Perms }).map(([name, bytes]) => [name, byteString(bytes)])),
  });

  const encrypt = (bytes: Uint8Array): Uint8Array => {
    const vector = randomBytes(16);
    const cipher = createCipheriv("aes-256-cbc", fileKey, vector);
    return Buffer.concat([vector, cipher.update(bytes), cipher.final()]);
  };
  const seal = (object: PDFObject): PDFObject => {
    if (object instanceof PDFString || object instanceof PDFHexString) return byteString(encrypt(bytesOf(object)!));
    if (object instanceof PDFArray) return context.obj(object.asArray().map(seal));
    if (object instanceof PDFStream) {
      return PDFRawStream.of(seal(object.dict) as PDFDict, encrypt(object.getContents()));
    }
    if (!(object instanceof PDFDict)) return object;
    return PDFDict.fromMapWithContext(new Map(object.entries().map(([name, value]) => [name, seal(value)])), context);
  };
  return { dictionary, seal };
}

/** What lets a reader check the password, and the file's key wrapped with it. */
function passwordEntries(secret: Buffer, fileKey: Buffer, userEntry: Buffer): [Buffer, Buffer] {
  const [checkSalt, keySalt] = [randomBytes(8), randomBytes(8)];
  return [
    Buffer.concat([slowHash(secret, checkSalt, userEntry), checkSalt, keySalt]),
    encryptBlocks(slowHash(secret, keySalt, userEntry), ZERO_VECTOR, fileKey),
  ];
}

/** The standard's algorithm 2.B. */
function slowHash(secret: Buffer, salt: Buffer, userEntry: Buffer): Buffer {
  let key = createHash("sha256").update(Buffer.concat([secret, salt, userEntry])).digest();
  for (let round = 1;; round++) {
    const repeated = Buffer.concat(Array(64).fill(Buffer.concat([secret, key, userEntry])));
    const mixed = encryptBlocks(key.subarray(0, 16), key.subarray(16, 32), repeated);
    const choice = mixed.subarray(0, 16).reduce((sum, byte) => sum + byte, 0) % 3;
    key = createHash(["sha256", "sha384", "sha512"][choice]).update(mixed).digest();
    if (round >= 64 && mixed.at(-1)! <= round - 32) return key.subarray(0, 32);
  }
}

function encryptBlocks(key: Buffer, vector: Buffer, blocks: Buffer): Buffer {
  const cipher = createCipheriv(`aes-${key.length * 8}-cbc`, key, vector).setAutoPadding(false);
  return Buffer.concat([cipher.update(blocks), cipher.final()]);
}
