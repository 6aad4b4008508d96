// Checks CMS signatures (RFC 5652) and the time stamps (RFC 3161) that are made of them.
import { Buffer } from "node:buffer";
import { ObjectIdentifier, OctetString, Sequence } from "asn1js";
import {
  AlgorithmIdentifier,
  type Attribute,
  Certificate,
  ContentInfo,
  IssuerAndSerialNumber,
  SignedData,
  type SignerInfo,
  TSTInfo,
} from "pkijs";
import { digest } from "../../core/passwords.ts";
import { EXTENSION, extensionOf } from "../certificates.ts";
import { checkSignature, digestNameOf, Unsupported, weaknessOf } from "./algorithms.ts";

/** The signature does not hold. */
export class Broken extends Error {}

export interface Verified {
  signer: Certificate;
  /** All that came with the signature. */
  certificates: Certificate[];
  weakness?: string;
  timeStamp?: TimeStamp;
}

export interface TimeStamp extends Verified {
  time: Date;
}

const PKCS_9 = "1.2.840.113549.1.9";
const [CONTENT_TYPE, MESSAGE_DIGEST, TIME_STAMP_TOKEN] = [`${PKCS_9}.3`, `${PKCS_9}.4`, `${PKCS_9}.16.2.14`];
const [SIGNING_CERTIFICATE, SIGNING_CERTIFICATE_V2] = [`${PKCS_9}.16.2.12`, `${PKCS_9}.16.2.47`];
const TIME_STAMP_INFO = `${PKCS_9}.16.1.4`;
const MAX_CERTIFICATES = 50;
const INDEFINITE_LENGTH = 0x80;

/** A detached signature of the parts. `known` are more certificates among which its signer's may be. */
export function verifyDetached(encoded: Uint8Array, parts: Uint8Array[], known: Certificate[]): Verified {
  const data = signedDataOf(contentInfoOf(encoded));
  if (data.encapContentInfo.eContent) throw new Broken("It signs a text of its own, and not the file.");
  const verified = verifySigner(data, parts, known), [{ unsignedAttrs, signature }] = data.signerInfos;
  const token = valueOf(unsignedAttrs?.attributes, TIME_STAMP_TOKEN);
  if (!token) return verified;
  try {
    const timeStamp = verifyToken(new ContentInfo({ schema: token }), [signature.valueBlock.valueHexView], known);
    return { ...verified, timeStamp };
  } catch (error) {
    // The signature stands without a time stamp that cannot be judged.
    if (error instanceof Unsupported) return verified;
    throw new Broken("Its time stamp was altered, or belongs to another signature.");
  }
}

export function verifyTimeStamp(encoded: Uint8Array, parts: Uint8Array[], known: Certificate[]): TimeStamp {
  return verifyToken(contentInfoOf(encoded), parts, known);
}

function contentInfoOf(encoded: Uint8Array): ContentInfo {
  return ContentInfo.fromBER(encoded.slice(0, endOfValue(encoded, 0)));
}

/** Throws unless the lengths within a value add up. The parser is lenient where other validators are not. */
function endOfValue(bytes: Uint8Array, at: number): number {
  const isConstructed = bytes[at++] & 0x20, first = bytes[at++];
  if (first === INDEFINITE_LENGTH && isConstructed) {
    while (bytes[at] !== 0 || bytes[at + 1] !== 0) at = endOfValue(bytes, at);
    return at + 2;
  }
  let length = first < INDEFINITE_LENGTH ? first : 0;
  for (let digits = first - INDEFINITE_LENGTH; digits > 0; digits--) length = length * 256 + bytes[at++];
  const end = at + length;
  if (first === undefined || !(end <= bytes.length)) throw new RangeError("A value runs past the end");
  while (isConstructed && at < end) at = endOfValue(bytes, at);
  if (at > end) throw new RangeError("A value runs past its container");
  return end;
}

function verifyToken(token: ContentInfo, parts: Uint8Array[], known: Certificate[]): TimeStamp {
  const data = signedDataOf(token), { eContentType, eContent } = data.encapContentInfo;
  if (eContentType !== TIME_STAMP_INFO || !eContent) throw new Broken("It is no time stamp.");
  const content = new Uint8Array(eContent.getValue()), { messageImprint, genTime } = TSTInfo.fromBER(content);
  const algorithm = digestNameOf(messageImprint.hashAlgorithm);
  requireDigest(messageImprint.hashedMessage, algorithm, parts);
  const verified = verifySigner(data, [content], known);
  return { ...verified, weakness: weaknessOf(algorithm) ?? verified.weakness, time: genTime };
}

function signedDataOf({ contentType, content }: ContentInfo): SignedData {
  const data = contentType === ContentInfo.SIGNED_DATA ? new SignedData({ schema: content }) : undefined;
  if (data?.signerInfos.length !== 1) throw new Broken("It does not hold exactly one signer's signature.");
  return data;
}

function verifySigner(data: SignedData, parts: Uint8Array[], known: Certificate[]): Verified {
  const [info] = data.signerInfos,
    algorithm = digestNameOf(info.digestAlgorithm),
    attributes = info.signedAttrs?.attributes;
  if (attributes) {
    requireDigest(valueOf(attributes, MESSAGE_DIGEST), algorithm, parts);
    const type = valueOf(attributes, CONTENT_TYPE);
    if (!(type instanceof ObjectIdentifier) || type.getValue() !== data.encapContentInfo.eContentType) {
      throw new Broken("It was made for another kind of content.");
    }
  }
  const certificates = (data.certificates ?? []).filter((each) => each instanceof Certificate).slice(
    0,
    MAX_CERTIFICATES,
  );
  const signer = [...certificates, ...known].find((certificate) => isNamedBy(info, certificate));
  if (!signer) throw new Unsupported("Its signer's certificate is neither in the file nor in trust_dir.");
  const signed = info.signedAttrs ? new Uint8Array(info.signedAttrs.encodedValue) : Buffer.concat(parts);
  const check = checkSignature(
    signer,
    info.signatureAlgorithm,
    signed,
    info.signature.valueBlock.valueHexView,
    algorithm,
  );
  if (!check.holds) throw new Broken("It was not made with its certificate's key, or was altered.");
  requireOwnCertificate(attributes, signer);
  return { signer, certificates, weakness: weaknessOf(algorithm) ?? check.weakness };
}

function requireDigest(stated: unknown, algorithm: string, parts: Uint8Array[]): void {
  if (stated instanceof OctetString && digest(algorithm, ...parts).equals(stated.valueBlock.valueHexView)) return;
  throw new Broken("What it covers was changed after signing.");
}

function isNamedBy({ sid }: SignerInfo, certificate: Certificate): boolean {
  if (sid instanceof IssuerAndSerialNumber) {
    return sid.serialNumber.isEqual(certificate.serialNumber) && sid.issuer.isEqual(certificate.issuer);
  }
  const own = extensionOf(certificate, EXTENSION.subjectKeyIdentifier);
  const named = sid.idBlock.isConstructed ? sid.valueBlock.value[0] : sid;
  return own instanceof OctetString && Buffer.compare(own.valueBlock.valueHexView, named.valueBlock.valueHexView) === 0;
}

/** A signer may state its certificate's digest, so that no other for the same key can take its place (RFC 5035). */
function requireOwnCertificate(attributes: Attribute[] | undefined, signer: Certificate): void {
  for (const [type, usual] of [[SIGNING_CERTIFICATE, "sha1"], [SIGNING_CERTIFICATE_V2, "sha256"]]) {
    const stated = valueOf(attributes, type);
    if (!stated) continue;
    const [first, second] = partsOf(partsOf(partsOf(stated)[0])[0]);
    const named = first instanceof Sequence ? digestNameOf(new AlgorithmIdentifier({ schema: first })) : undefined;
    const hash = (named ? second : first) as OctetString;
    if (!digest(named ?? usual, new Uint8Array(signer.toSchema().toBER())).equals(hash.valueBlock.valueHexView)) {
      throw new Broken("Its certificate is not the one that the signer used.");
    }
  }
}

function partsOf(sequence: unknown): unknown[] {
  return (sequence as Sequence).valueBlock.value;
}

function valueOf(attributes: Attribute[] | undefined, type: string): unknown {
  const values = attributes?.filter((attribute) => attribute.type === type).flatMap(({ values }) => values) ?? [];
  if (values.length > 1 && type !== TIME_STAMP_TOKEN) throw new Broken("It states the same thing twice.");
  return values[0];
}
