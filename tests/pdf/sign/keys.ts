// A certificate authority and its keys, made afresh for each run.
import { Buffer } from "node:buffer";
import { generateKeyPairSync, sign } from "node:crypto";
import forge from "node-forge";

const DAY = 86_400_000;
const KEY_OPTIONS = { rsa: { modulusLength: 2048 }, ec: { namedCurve: "P-256" } };
export const SIGNING = { name: "keyUsage", digitalSignature: true, nonRepudiation: true };
const authority = generateKeyPairSync("rsa", KEY_OPTIONS.rsa);
const nameOf = (text) => [{ name: "commonName", value: text, valueTagClass: forge.asn1.Type.UTF8 }];

/** `issuer` is a name and an RSA key. Validity runs `from` and to so many `days` from now. */
export function certify(
  name,
  publicKey,
  extensions,
  { days = 30, from = -9, issuer = ["Test Authority", authority.privateKey] } = {},
) {
  const certificate = forge.pki.createCertificate();
  certificate.serialNumber = "01" + crypto.randomUUID().slice(0, 8);
  certificate.validity = { notBefore: new Date(Date.now() + from * DAY), notAfter: new Date(Date.now() + days * DAY) };
  certificate.setSubject(nameOf(name));
  certificate.setIssuer(nameOf(issuer[0]));
  certificate.setExtensions(extensions);
  certificate.signatureOid = certificate.siginfo.algorithmOid = forge.pki.oids.sha256WithRSAEncryption;
  // Forge knows only RSA, so the real key takes the place of a stand-in.
  certificate.publicKey = forge.pki.publicKeyFromPem(authority.publicKey.export({ type: "spki", format: "pem" }));
  const body = certificate.tbsCertificate = forge.pki.getTBSCertificate(certificate);
  body.value[6] = forge.asn1.fromDer(publicKey.export({ type: "spki", format: "der" }).toString("latin1"));
  const signed = Buffer.from(forge.asn1.toDer(body).getBytes(), "latin1");
  certificate.signature = sign("sha256", signed, issuer[1]).toString("latin1");
  return forge.pki.certificateToPem(certificate);
}

export const AUTHORITY = certify("Test Authority", authority.publicKey, [
  { name: "basicConstraints", cA: true, critical: true },
  { name: "keyUsage", keyCertSign: true },
]);

/** `key`, `certificate`, and `pem`, which holds the authority's certificate and both of those. */
export function identity(name, type, { days, issuer, extensions = [SIGNING], ...options } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync(type, { ...KEY_OPTIONS[type], ...options });
  const certificate = certify(name, publicKey, extensions, { days, issuer });
  const key = privateKey.export({ type: "pkcs8", format: "pem" });
  return { key, certificate, publicKey, pem: AUTHORITY + key + certificate };
}

/** An RSA identity as PKCS#12, encrypted as Windows exports it. */
export function pkcs12Of({ key, certificate }, password) {
  const certificates = [certificate, AUTHORITY].map((pem) => forge.pki.certificateFromPem(pem));
  const file = forge.pkcs12.toPkcs12Asn1(forge.pki.privateKeyFromPem(key), certificates, password, {
    algorithm: "3des",
  });
  return Buffer.from(forge.asn1.toDer(file).getBytes(), "latin1");
}
