// The detached CMS signature (RFC 5652) that PAdES B-B asks for (ETSI EN 319 142-1).
import { Buffer } from "node:buffer";
import { createHash, sign } from "node:crypto";
import { issuerAndSerialOf } from "./key-file.ts";
import type { Signer } from "./signer.ts";

const INTEGER = 0x02, OCTETS = 0x04, NULL = 0x05, IDENTIFIER = 0x06, SEQUENCE = 0x30, SET = 0x31;
const TAGGED_0 = 0xa0, DIRECTORY_NAME = 0xa4;

const identifier = (hex: string): Buffer => der(IDENTIFIER, Buffer.from(hex, "hex"));
const DATA = identifier("2a864886f70d010701");
const SIGNED_DATA = identifier("2a864886f70d010702");
const CONTENT_TYPE = identifier("2a864886f70d010903");
const MESSAGE_DIGEST = identifier("2a864886f70d010904");
const SIGNING_CERTIFICATE_V2 = identifier("2a864886f70d010910022f");
const SHA_256 = der(SEQUENCE, identifier("608648016503040201"));
const RSA_WITH_SHA_256 = der(SEQUENCE, identifier("2a864886f70d01010b"), der(NULL));
const ECDSA_WITH_SHA_256 = der(SEQUENCE, identifier("2a8648ce3d040302"));
const VERSION_1 = der(INTEGER, Buffer.of(1));

function der(tag: number, ...parts: Uint8Array[]): Buffer {
  const content = Buffer.concat(parts);
  const digits: number[] = [];
  for (let rest = content.length; rest > 0; rest >>= 8) digits.unshift(rest & 0xff);
  const length = content.length < 0x80 ? [content.length] : [0x80 | digits.length, ...digits];
  return Buffer.concat([Buffer.of(tag, ...length), content]);
}

function sha256(...parts: Uint8Array[]): Buffer {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest();
}

/** More than the signature can need: it names the issuer twice, and even a 16,384-bit key's value has 2 KiB. */
export function roomFor({ certificates }: Signer): number {
  return certificates.reduce((sum, { length }) => sum + length, 2 * certificates[0].length + 2560);
}

/** Signs the parts as one message. The time is in the PDF, since PAdES forbids it here. */
export function cmsSignature({ key, certificates }: Signer, ...parts: Uint8Array[]): Buffer {
  const [issuer, serial] = issuerAndSerialOf(certificates[0]);
  const issuerSerial = der(SEQUENCE, der(SEQUENCE, der(DIRECTORY_NAME, issuer)), serial);
  const certificateId = der(SEQUENCE, der(OCTETS, sha256(certificates[0])), issuerSerial);
  const attributes = [
    [CONTENT_TYPE, DATA],
    [MESSAGE_DIGEST, der(OCTETS, sha256(...parts))],
    [SIGNING_CERTIFICATE_V2, der(SEQUENCE, der(SEQUENCE, certificateId))],
  ].map(([type, value]) => der(SEQUENCE, type, der(SET, value))).sort(Buffer.compare);
  const signerInfo = der(
    SEQUENCE,
    VERSION_1,
    der(SEQUENCE, issuer, serial),
    SHA_256,
    der(TAGGED_0, ...attributes),
    key.asymmetricKeyType === "rsa" ? RSA_WITH_SHA_256 : ECDSA_WITH_SHA_256,
    der(OCTETS, sign("sha256", der(SET, ...attributes), key)),
  );
  const chain = der(TAGGED_0, ...certificates.toSorted(Buffer.compare));
  const signedData = der(SEQUENCE, VERSION_1, der(SET, SHA_256), der(SEQUENCE, DATA), chain, der(SET, signerInfo));
  return der(SEQUENCE, SIGNED_DATA, der(TAGGED_0, signedData));
}
