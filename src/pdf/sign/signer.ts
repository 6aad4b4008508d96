import type { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject } from "node:crypto";
import { Certificate } from "pkijs";
import { UserError } from "../../model/errors.ts";
import { allowsUsage, commonNameOf, isValidAt, MIN_RSA_BITS, nameOf, publicKeyOf, USAGE } from "./certificates.ts";
import { type KeyFile, readKeyFile } from "./key-file.ts";

export interface Signer {
  key: KeyObject;
  /** In DER: the signer's own first, then the rest of the file's. */
  certificates: Buffer[];
  commonName: string;
  subject: string;
  issuer: string;
  expires: Date;
}

/** Decrypting a key is slow on purpose, so each file is opened once. */
const opened = new WeakMap<Uint8Array, { password?: string; file: KeyFile }>();

/** Opens an identity's key file, and refuses one whose signatures no validator would accept. */
export function loadSigner(identity: { name: string; bytes: Uint8Array; password?: string }): Signer {
  try {
    const { bytes, password } = identity;
    if (!opened.has(bytes) || opened.get(bytes)!.password !== password) {
      opened.set(bytes, { password, file: readKeyFile(bytes, password) });
    }
    return signerFrom(opened.get(bytes)!.file);
  } catch (error) {
    const cause = (error as Error).message.replace(/\.$/, "");
    throw new UserError(
      "invalid_identity",
      `The key file of identity "${identity.name}" cannot be used: ${cause}. Ask the operator to correct signing_identities.`,
    );
  }
}

function signerFrom({ keys, certificates }: KeyFile): Signer {
  if (keys.length !== 1) throw new Error(`it holds ${keys.length} private keys, and must hold one`);
  const [key] = keys;
  const { modulusLength = 0, namedCurve } = key.asymmetricKeyDetails ?? {};
  if (
    !(key.asymmetricKeyType === "rsa" && modulusLength >= MIN_RSA_BITS) && !/256[rv]1|p-?256/i.test(namedCurve ?? "")
  ) {
    throw new Error(`its key is neither P-256 nor RSA of at least ${MIN_RSA_BITS} bits`);
  }
  const encoded = (publicKey?: KeyObject): Buffer | undefined => publicKey?.export({ type: "spki", format: "der" });
  const wanted = encoded(createPublicKey(key))!;
  // An expired certificate, or next year's, may lie beside today's.
  const matching = certificates.map((der) => ({ der, certificate: Certificate.fromBER(new Uint8Array(der)) }))
    .filter(({ certificate }) => encoded(publicKeyOf(certificate))?.equals(wanted))
    .sort((a, b) => Number(b.certificate.notAfter.value) - Number(a.certificate.notAfter.value));
  if (matching.length === 0) throw new Error("it holds no certificate for its key");
  const own = matching.find(({ certificate }) => !faultOf(certificate));
  if (!own) throw new Error(faultOf(matching[0].certificate));
  return {
    key,
    certificates: [own.der, ...certificates.filter((der) => !matching.some((each) => each.der === der))],
    commonName: commonNameOf(own.certificate),
    subject: nameOf(own.certificate.subject),
    issuer: nameOf(own.certificate.issuer),
    expires: own.certificate.notAfter.value,
  };
}

function faultOf(certificate: Certificate): string | undefined {
  const now = new Date(), [from, to] = [certificate.notBefore, certificate.notAfter].map(({ value }) => value);
  if (now > to) return `its certificate expired on ${to.toUTCString()}`;
  if (!isValidAt(certificate, now)) return `its certificate is not valid before ${from.toUTCString()}`;
  if (allowsUsage(certificate, USAGE.signing)) return undefined;
  return "its certificate's key usage allows neither digitalSignature nor nonRepudiation";
}
