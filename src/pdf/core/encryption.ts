// Encrypts and decrypts a file's objects (ISO 32000-2, 7.6). PDFium can neither keep a file's encryption through an edit,
// nor make keys, since its WebAssembly build has no secure source of random numbers.
import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import {
  PDFArray,
  PDFBool,
  type PDFContext,
  PDFDict,
  PDFHexString,
  type PDFObject,
  PDFRawStream,
  type PDFRef,
  PDFStream,
  PDFString,
} from "pdf-lib";
import { bytesOf, byteString, dictAt, dictsAt, itemsAt, key, nameAt, numberAt, valueAt } from "./objects.ts";
import { PERMISSIONS } from "./file.ts";
import { AES_256_SINCE, digest, entriesFor, fileKeyFor, rc4 } from "./passwords.ts";
import type { Encryption } from "./save.ts";

const EVERYTHING_PERMITTED = -4;
const BLOCK = 16;
const METHODS = ["None", "V2", "AESV2", "AESV3"];

/** AES-256 with one password, which opens the file with every permission. */
export function encryptionWith(password: string, context: PDFContext): Encryption {
  const fileKey = randomBytes(32);
  const entries = Object.entries(entriesFor(password, fileKey, EVERYTHING_PERMITTED));
  const dictionary = context.obj({
    Filter: "Standard",
    V: 5,
    R: 6,
    Length: 256,
    P: EVERYTHING_PERMITTED,
    CF: { StdCF: { CFM: "AESV3", AuthEvent: "DocOpen", Length: 32 } },
    StmF: "StdCF",
    StrF: "StdCF",
    ...Object.fromEntries(entries.map(([name, bytes]) => [name, byteString(bytes)])),
  });
  return new StandardEncryption(dictionary, fileKey, password);
}

/** A file's own encryption, if it is a standard one that opens with this password or with none. */
export function unlock(dictionary: PDFDict, id: Buffer, password = ""): Encryption | undefined {
  const revision = numberAt(dictionary, "R") ?? 0, version = numberAt(dictionary, "V") ?? 0;
  const methods = ["StmF", "StrF"].map((name) => methodOf(dictionary, nameAt(dictionary, name)));
  if (nameAt(dictionary, "Filter") !== "Standard" || revision > 6 || !methods.every((m) => METHODS.includes(m))) {
    return undefined;
  }
  const stated = numberAt(dictionary, "Length") ?? 40;
  const length = version >= 4 ? 16 : version < 2 ? 5 : stated < 40 ? stated : stated / 8;
  for (const attempt of new Set(["", password])) {
    const fileKey = fileKeyFor(attempt, dictionary, id, length);
    // From revision 5 on, the key does not depend on the identifier.
    if (fileKey) return new StandardEncryption(dictionary, fileKey, attempt, revision < AES_256_SINCE ? id : undefined);
  }
  return undefined;
}

function methodOf(dictionary: PDFDict, filter = "Identity"): string {
  if ((numberAt(dictionary, "V") ?? 0) < 4) return "V2";
  return filter === "Identity" ? "None" : nameAt(dictAt(dictAt(dictionary, "CF"), filter), "CFM") ?? "None";
}

class StandardEncryption implements Encryption {
  readonly password?: string;
  readonly forbidden: number;

  constructor(readonly dictionary: PDFDict, private readonly fileKey: Buffer, password: string, readonly id?: Buffer) {
    this.password = password || undefined;
    this.forbidden = ~(numberAt(dictionary, "P") ?? 0) & PERMISSIONS;
  }

  seal(object: PDFObject, ref: PDFRef): PDFObject {
    return this.#convert(object, ref, (aesKey, bytes) => {
      const vector = randomBytes(BLOCK), cipher = createCipheriv(`aes-${aesKey.length * 8}-cbc`, aesKey, vector);
      return Buffer.concat([vector, cipher.update(bytes), cipher.final()]);
    });
  }

  unseal(object: PDFObject, ref: PDFRef): PDFObject {
    return this.#convert(object, ref, (aesKey, bytes) => {
      if (bytes.length < 2 * BLOCK) return new Uint8Array();
      const cipher = createDecipheriv(`aes-${aesKey.length * 8}-cbc`, aesKey, bytes.subarray(0, BLOCK));
      const blocks = bytes.subarray(BLOCK, bytes.length - bytes.length % BLOCK);
      // Viewers accept faulty padding.
      const plain = Buffer.concat([cipher.setAutoPadding(false).update(blocks), cipher.final()]),
        padding = plain.at(-1)!;
      return padding <= BLOCK ? plain.subarray(0, plain.length - padding) : plain;
    });
  }

  #convert(root: PDFObject, ref: PDFRef, aes: (aesKey: Buffer, bytes: Uint8Array) => Uint8Array): PDFObject {
    const crypt = (bytes: Uint8Array, filter: string | undefined): Uint8Array => {
      const method = methodOf(this.dictionary, filter);
      if (method === "None") return bytes;
      if (method === "AESV3") return aes(this.fileKey, bytes);
      const { objectNumber: number, generationNumber: generation } = ref;
      const suffix = Buffer.of(number, number >> 8, number >> 16, generation, generation >> 8);
      const objectKey = digest("md5", this.fileKey, suffix, Buffer.from(method === "V2" ? "" : "sAlT"))
        .subarray(0, this.fileKey.length + 5);
      return method === "V2" ? rc4(objectKey, bytes) : aes(objectKey, bytes);
    };
    const convert = (object: PDFObject): PDFObject => {
      if (object instanceof PDFString || object instanceof PDFHexString) {
        return byteString(crypt(bytesOf(object)!, nameAt(this.dictionary, "StrF")));
      }
      if (object instanceof PDFArray) {
        const copy = object.clone();
        object.asArray().forEach((item, index) => copy.set(index, convert(item)));
        return copy;
      }
      if (object instanceof PDFStream) {
        return PDFRawStream.of(
          convert(object.dict) as PDFDict,
          crypt(object.getContents(), this.#filterOf(object.dict)),
        );
      }
      if (!(object instanceof PDFDict)) return object;
      const copy = object.clone();
      for (const [name, value] of object.entries()) {
        const isSignature = name === key("Contents") && object.has(key("ByteRange"));
        if (!isSignature) copy.set(name, convert(value));
      }
      return copy;
    };
    return convert(root);
  }

  #filterOf(stream: PDFDict): string | undefined {
    const { dictionary } = this, type = nameAt(stream, "Type");
    if ((itemsAt(stream, "Filter")[0] ?? valueAt(stream, "Filter")) === key("Crypt")) {
      return nameAt(dictAt(stream, "DecodeParms") ?? dictsAt(stream, "DecodeParms")[0], "Name");
    }
    if (type === "Metadata" && valueAt(dictionary, "EncryptMetadata") === PDFBool.False) return undefined;
    return (type === "EmbeddedFile" && nameAt(dictionary, "EFF")) || nameAt(dictionary, "StmF");
  }
}
