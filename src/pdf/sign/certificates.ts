// X.509 certificates (RFC 5280). pkijs parses them; the runtime's own class throws on a curve that it does not know.
import { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject } from "node:crypto";
import { BitString } from "asn1js";
import { type Certificate, ExtKeyUsage, type RelativeDistinguishedNames } from "pkijs";

export const EXTENSION = {
  subjectKeyIdentifier: "2.5.29.14",
  keyUsage: "2.5.29.15",
  subjectAltName: "2.5.29.17",
  basicConstraints: "2.5.29.19",
  certificatePolicies: "2.5.29.32",
  extendedKeyUsage: "2.5.29.37",
};
/** Bits of the key usage's first byte. `signing` is digitalSignature or nonRepudiation. */
export const USAGE = { signing: 0xc0, certifying: 0x04 };

export const MIN_RSA_BITS = 2048;

const COMMON_NAME = "2.5.4.3";
const ATTRIBUTE_NAMES: Record<string, string> = {
  [COMMON_NAME]: "CN",
  "2.5.4.4": "SN",
  "2.5.4.5": "serialNumber",
  "2.5.4.6": "C",
  "2.5.4.7": "L",
  "2.5.4.8": "ST",
  "2.5.4.10": "O",
  "2.5.4.11": "OU",
  "2.5.4.42": "GN",
  "0.9.2342.19200300.100.1.25": "DC",
  "1.2.840.113549.1.9.1": "emailAddress",
};

export function extensionOf(certificate: Certificate, id: string): unknown {
  return certificate.extensions?.find(({ extnID }) => extnID === id)?.parsedValue;
}

/** A certificate that states no usage allows any. */
export function allowsUsage(certificate: Certificate, bits: number): boolean {
  const usage = extensionOf(certificate, EXTENSION.keyUsage);
  return usage === undefined || (usage instanceof BitString && (usage.valueBlock.valueHexView[0] & bits) !== 0);
}

export function purposesOf(certificate: Certificate): string[] | undefined {
  const usage = extensionOf(certificate, EXTENSION.extendedKeyUsage);
  return usage instanceof ExtKeyUsage ? usage.keyPurposes : undefined;
}

export function isValidAt({ notBefore, notAfter }: Certificate, time: Date): boolean {
  return notBefore.value <= time && time <= notAfter.value;
}

/** Undefined for a kind of key that the runtime lacks. */
export function publicKeyOf({ subjectPublicKeyInfo }: Certificate): KeyObject | undefined {
  try {
    return createPublicKey({ key: Buffer.from(subjectPublicKeyInfo.toSchema().toBER()), format: "der", type: "spki" });
  } catch {
    return undefined;
  }
}

/** On one line, and escaped so that no value can pass for another attribute. */
export function nameOf({ typesAndValues }: RelativeDistinguishedNames): string {
  return typesAndValues.map(({ type, value }) =>
    `${ATTRIBUTE_NAMES[type] ?? type}=${oneLine(value.valueBlock.value).replace(/[\\,]/g, "\\$&")}`
  ).join(", ");
}

export function commonNameOf({ subject }: Certificate): string {
  const name = subject.typesAndValues.find(({ type }) => type === COMMON_NAME);
  return name ? oneLine(name.value.valueBlock.value) : nameOf(subject);
}

function oneLine(text: unknown): string {
  return String(text).replace(/[\p{Cc}\u2028\u2029]/gu, " ");
}
