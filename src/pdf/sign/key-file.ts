// WebCrypto lacks the ciphers that Windows and macOS export with, and Deno cannot decrypt a PEM key. Forge can do both.
import { Buffer } from "node:buffer";
import { createPrivateKey, type KeyObject } from "node:crypto";
// @ts-types="@types/node-forge"
import forge from "node-forge";

type Node = forge.asn1.Asn1;

export interface KeyFile {
  keys: KeyObject[];
  /** In DER. */
  certificates: Buffer[];
}

const UNKNOWN_FORMAT = "it is neither PKCS#12 nor PEM";
const SEQUENCE = 0x30;
const PBES2 = "1.2.840.113549.1.5.13";
const ENCRYPTED_DATA = "1.2.840.113549.1.7.6";
const KEY_BAG = "1.2.840.113549.1.12.10.1.1";
const SHROUDED_KEY_BAG = "1.2.840.113549.1.12.10.1.2";
const CERTIFICATE_BAG = "1.2.840.113549.1.12.10.1.3";

/** Forge's types leave out its password-based ciphers. */
const { pbe } = forge.pki as unknown as {
  pbe: { getCipher(oid: string, parameters: Node, password: string): forge.cipher.BlockCipher };
};

/** Reads PEM or PKCS#12. Throws an error whose message is the cause, and holds nothing of the key. */
export function readKeyFile(bytes: Uint8Array, password = ""): KeyFile {
  const data = Buffer.from(bytes).toString("latin1");
  if (data.includes("-----BEGIN ")) return readPem(new TextDecoder().decode(bytes), password);
  if (bytes[0] === SEQUENCE) return readPkcs12(data, password);
  throw new Error(UNKNOWN_FORMAT);
}

/** A certificate's issuer and serial number, in DER as it has them. */
export function issuerAndSerialOf(certificate: Uint8Array): [issuer: Buffer, serial: Buffer] {
  const fields = partsOf(partsOf(parse(Buffer.from(certificate).toString("latin1")))[0]);
  const [serial, , issuer] = fields.filter((field) => field.tagClass === forge.asn1.Class.UNIVERSAL);
  return [derOf(issuer), derOf(serial)];
}

function readPem(text: string, password: string): KeyFile {
  const file: KeyFile = { keys: [], certificates: [] };
  for (const { type, body, procType } of forge.pem.decode(text)) {
    if (procType) throw new Error("its key has OpenSSL's obsolete encryption, which `openssl pkcs8 -topk8` converts");
    if (type === "CERTIFICATE") file.certificates.push(Buffer.from(body, "latin1"));
    else if (type === "ENCRYPTED PRIVATE KEY") file.keys.push(decryptKey(parse(body), password));
    else if (type.endsWith("PRIVATE KEY")) file.keys.push(createPrivateKey(forge.pem.encode({ type, body })));
  }
  return file;
}

/** The file's own checksum goes unchecked: a key that matches its certificate is the better proof. */
function readPkcs12(data: string, password: string): KeyFile {
  const file: KeyFile = { keys: [], certificates: [] };
  const [, authenticatedSafe] = partsOf(parse(data));
  for (const section of partsOf(parse(octetsOf(contentOf(authenticatedSafe))))) {
    const content = contentOf(section);
    const [, algorithm, sealed] = typeOf(section) === ENCRYPTED_DATA ? partsOf(partsOf(content)[1]) : [];
    for (const bag of partsOf(algorithm ? decrypt(algorithm, sealed, password) : parse(octetsOf(content)))) {
      const value = contentOf(bag);
      if (typeOf(bag) === KEY_BAG) file.keys.push(keyFrom(value));
      else if (typeOf(bag) === SHROUDED_KEY_BAG) file.keys.push(decryptKey(value, password));
      else if (typeOf(bag) === CERTIFICATE_BAG) {
        file.certificates.push(Buffer.from(octetsOf(contentOf(value)), "latin1"));
      }
    }
  }
  return file;
}

function decryptKey(info: Node, password: string): KeyObject {
  const [algorithm, sealed] = partsOf(info);
  return keyFrom(decrypt(algorithm, sealed, password));
}

function keyFrom(info: Node): KeyObject {
  return createPrivateKey({ key: derOf(info), format: "der", type: "pkcs8" });
}

function decrypt(algorithm: Node, sealed: Node, password: string): Node {
  // The newer scheme derives its key from UTF-8, the older from UTF-16.
  const secret = typeOf(algorithm) === PBES2 ? forge.util.encodeUtf8(password) : password;
  const cipher = pbe.getCipher(typeOf(algorithm), partsOf(algorithm)[1], secret);
  cipher.update(forge.util.createBuffer(octetsOf(sealed)));
  try {
    if (cipher.finish()) return parse(cipher.output.getBytes());
  } catch {
    // A wrong password may leave valid padding around noise.
  }
  throw new Error(password ? "the password is wrong" : "it needs a password");
}

function parse(der: string): Node {
  const fromDer = forge.asn1.fromDer as unknown as (der: string, options: object) => Node;
  return fromDer(der, { decodeBitStrings: false });
}

function derOf(node: Node): Buffer {
  return Buffer.from(forge.asn1.toDer(node).getBytes(), "latin1");
}

function partsOf(node: Node): Node[] {
  if (!Array.isArray(node?.value)) throw new Error(UNKNOWN_FORMAT);
  return node.value;
}

/** An octet string, which may come in pieces. */
function octetsOf(node: Node): string {
  return typeof node.value === "string" ? node.value : node.value.map(octetsOf).join("");
}

/** Most of PKCS#12 is pairs of a type and a wrapped content. */
function typeOf(pair: Node): string {
  return forge.asn1.derToOid(forge.util.createBuffer(octetsOf(partsOf(pair)[0])));
}

function contentOf(pair: Node): Node {
  return partsOf(partsOf(pair)[1])[0];
}
