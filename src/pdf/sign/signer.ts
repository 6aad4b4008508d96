import type { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject, X509Certificate } from "node:crypto";
import { UserError } from "../../model/errors.ts";
import { readKeyFile } from "./key-file.ts";

export interface Signer {
  key: KeyObject;
  /** In DER: the signer's own first, then the rest of the file's. */
  certificates: Buffer[];
  commonName: string;
  subject: string;
  issuer: string;
  expires: Date;
}

const MIN_RSA_BITS = 2048;

/** Opens an identity's key file, and refuses one whose signatures no validator would accept. */
export function loadSigner(identity: { name: string; bytes: Uint8Array; password?: string }): Signer {
  try {
    return signerFrom(identity.bytes, identity.password);
  } catch (error) {
    const cause = (error as Error).message.replace(/\.$/, "");
    throw new UserError(
      "invalid_identity",
      `The key file of identity "${identity.name}" cannot be used: ${cause}. Ask the operator to correct signing_identities.`,
    );
  }
}

function signerFrom(bytes: Uint8Array, password: string | undefined): Signer {
  const { keys, certificates } = readKeyFile(bytes, password);
  if (keys.length !== 1) throw new Error(`it holds ${keys.length} private keys, and must hold one`);
  const [key] = keys;
  const { modulusLength = 0, namedCurve } = key.asymmetricKeyDetails ?? {};
  if (
    !(key.asymmetricKeyType === "rsa" && modulusLength >= MIN_RSA_BITS) && !/256[rv]1|p-?256/i.test(namedCurve ?? "")
  ) {
    throw new Error(`its key is neither P-256 nor RSA of at least ${MIN_RSA_BITS} bits`);
  }
  const encoded = (publicKey: KeyObject): Buffer => publicKey.export({ type: "spki", format: "der" });
  const expiry = (certificate: X509Certificate): number => Date.parse(certificate.validTo);
  // A renewed certificate may lie beside the old one.
  const [own] = certificates.map((der) => ({ der, certificate: new X509Certificate(der) }))
    .filter(({ certificate }) => encoded(certificate.publicKey).equals(encoded(createPublicKey(key))))
    .sort((a, b) => expiry(b.certificate) - expiry(a.certificate));
  if (!own) throw new Error("it holds no certificate for its key");
  const { subject, issuer, validFrom, validTo } = own.certificate;
  if (Date.now() > Date.parse(validTo)) throw new Error(`its certificate expired on ${validTo}`);
  if (Date.now() < Date.parse(validFrom)) throw new Error(`its certificate is not valid before ${validFrom}`);
  return {
    key,
    certificates: [own.der, ...certificates.filter((der) => der !== own.der)],
    commonName: /^CN=(.*)$/m.exec(subject)?.[1].replace(/\\(.)/g, "$1") ?? oneLine(subject),
    subject: oneLine(subject),
    issuer: oneLine(issuer),
    expires: new Date(validTo),
  };
}

function oneLine(name: string): string {
  return name.replaceAll("\n", ", ");
}
