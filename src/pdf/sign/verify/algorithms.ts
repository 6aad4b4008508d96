import { constants, verify } from "node:crypto";
import { type AlgorithmIdentifier, type Certificate, RSASSAPSSParams } from "pkijs";
import { MIN_RSA_BITS, publicKeyOf } from "../certificates.ts";

/** Neither right nor wrong: it cannot be judged here. */
export class Unsupported extends Error {}

const NIST = "2.16.840.1.101.3.4", PKCS_1 = "1.2.840.113549.1.1", ECDSA = "1.2.840.10045.4";
const DIGESTS: Record<string, string> = {
  "1.2.840.113549.2.5": "md5",
  "1.3.14.3.2.26": "sha1",
  [`${NIST}.2.1`]: "sha256",
  [`${NIST}.2.2`]: "sha384",
  [`${NIST}.2.3`]: "sha512",
  [`${NIST}.2.4`]: "sha224",
  [`${NIST}.2.8`]: "sha3-256",
  [`${NIST}.2.9`]: "sha3-384",
  [`${NIST}.2.10`]: "sha3-512",
};
const RSA_PSS = `${PKCS_1}.10`, ED_25519 = "1.3.101.112";
/** Each scheme's kind of key, and its digest unless it leaves that to the signer. */
const SCHEMES: Record<string, [key: string, digest?: string]> = {
  [`${PKCS_1}.1`]: ["rsa"],
  [`${PKCS_1}.4`]: ["rsa", "md5"],
  [`${PKCS_1}.5`]: ["rsa", "sha1"],
  [RSA_PSS]: ["rsa"],
  [`${PKCS_1}.11`]: ["rsa", "sha256"],
  [`${PKCS_1}.12`]: ["rsa", "sha384"],
  [`${PKCS_1}.13`]: ["rsa", "sha512"],
  [`${PKCS_1}.14`]: ["rsa", "sha224"],
  "1.2.840.10045.2.1": ["ec"],
  [`${ECDSA}.1`]: ["ec", "sha1"],
  [`${ECDSA}.3.1`]: ["ec", "sha224"],
  [`${ECDSA}.3.2`]: ["ec", "sha256"],
  [`${ECDSA}.3.3`]: ["ec", "sha384"],
  [`${ECDSA}.3.4`]: ["ec", "sha512"],
  [ED_25519]: ["ed25519", "sha512"],
};

export interface Check {
  holds: boolean;
  /** What makes it possible to forge, if anything. */
  weakness?: string;
}

export function digestNameOf({ algorithmId }: AlgorithmIdentifier): string {
  if (DIGESTS[algorithmId]) return DIGESTS[algorithmId];
  throw new Unsupported(`It uses an unknown digest, ${algorithmId}.`);
}

export function weaknessOf(digest: string): string | undefined {
  return { md5: "MD5", sha1: "SHA-1" }[digest];
}

export function checkSignature(
  signer: Certificate,
  algorithm: AlgorithmIdentifier,
  data: Uint8Array,
  signature: Uint8Array,
  signerDigest = "sha256",
): Check {
  const { algorithmId, algorithmParams } = algorithm, [kind, stated] = SCHEMES[algorithmId] ?? [];
  const key = publicKeyOf(signer);
  if (!kind) throw new Unsupported(`It uses an unknown algorithm, ${algorithmId}.`);
  if (!key) throw new Unsupported("Its key is of a kind, or on a curve, that cannot be checked here.");
  const pss = algorithmId === RSA_PSS ? new RSASSAPSSParams({ schema: algorithmParams }) : undefined;
  const digest = pss ? digestNameOf(pss.hashAlgorithm) : stated ?? signerDigest;
  const { modulusLength = MIN_RSA_BITS, namedCurve = "" } = key.asymmetricKeyDetails ?? {};
  // The runtime rejects sound signatures whose digest is less than half as long as the curve's order.
  if (namedCurve.includes("521") && !/384|512/.test(digest)) {
    throw new Unsupported(`It pairs P-521 with ${digest}, which cannot be checked here.`);
  }
  const options = pss ? { key, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: pss.saltLength } : key;
  const weakness = weaknessOf(digest) ??
    (modulusLength < MIN_RSA_BITS ? `an RSA key of ${modulusLength} bits` : undefined);
  try {
    const fits = !!key.asymmetricKeyType?.startsWith(kind);
    return { holds: fits && verify(algorithmId === ED_25519 ? null : digest, data, options, signature), weakness };
  } catch {
    return { holds: false };
  }
}
