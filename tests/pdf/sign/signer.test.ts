import { Buffer } from "node:buffer";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { UserError } from "../../../src/model/errors.ts";
import { loadSigner } from "../../../src/pdf/sign/signer.ts";
import { needs, runOn } from "../../support/readers.ts";
import { certify, identity, pkcs12Of, SIGNING } from "./keys.ts";

const RSA = identity("Rsa Signer", "rsa"), EC = identity("Zoë, Signer", "ec");
const load = (file, password) => loadSigner({ name: "office", bytes: Buffer.from(file), password });
const openssl = async (pem, ...args) => (await runOn(Buffer.from(pem), "openssl", ...args, "-in", "{}")).bytes;

Deno.test("a PEM file is read in any order, with Windows line ends, a BOM or notes between the blocks", () => {
  for (
    const text of [
      EC.pem,
      "\ufeff" + EC.pem.replace(/\r?\n/g, "\r\n"),
      `Bag Attributes\n${EC.certificate}note\n${EC.key}`,
    ]
  ) {
    assertEquals(load(text).commonName, "Zoë, Signer");
  }
});

Deno.test(needs("openssl", "key files are read as OpenSSL writes them, today and formerly"), async () => {
  const password = "pässwort";
  for (const { pem, key, certificate } of [RSA, EC]) {
    const expected = load(pem).subject;
    const exported = (...args) => openssl(pem, "pkcs12", "-export", "-passout", `pass:${password}`, ...args);
    const withCertificate = async (...args) => Buffer.concat([await openssl(key, ...args), Buffer.from(certificate)]);
    const files = [
      await exported(),
      await exported("-keypbe", "PBE-SHA1-3DES", "-certpbe", "PBE-SHA1-3DES"),
      await exported("-keypbe", "NONE", "-certpbe", "NONE"),
      await withCertificate("pkcs8", "-topk8", "-passout", `pass:${password}`),
      await withCertificate("pkey", "-traditional"),
    ];
    // RC2, which not every build of OpenSSL still has.
    const legacy = await exported("-legacy");
    for (const file of legacy.length > 0 ? [...files, legacy] : files) {
      assertEquals(load(file, password).subject, expected);
    }
    assertEquals(load(await openssl(pem, "pkcs12", "-export", "-passout", "pass:")).subject, expected);
  }
});

Deno.test("an unusable key file is an error that gives the cause", () => {
  for (
    const [file, password, cause] of [
      [pkcs12Of(RSA, "right"), "wrong", "the password is wrong"],
      [pkcs12Of(RSA, "right"), undefined, "it needs a password"],
      [RSA.certificate, undefined, "0 private keys"],
      [RSA.key + EC.certificate, undefined, "no certificate for its key"],
      [identity("Old", "ec", { days: -1 }).pem, undefined, "expired"],
      [identity("Weak", "rsa", { modulusLength: 1024 }).pem, undefined, "at least 2048 bits"],
      [identity("Mail", "ec", { extensions: [{ name: "keyUsage", keyAgreement: true }] }).pem, undefined, "key usage"],
      ["not a key", undefined, "neither PKCS#12 nor PEM"],
    ]
  ) assertThrows(() => load(file, password), UserError, cause);
});

Deno.test("a key file cut short anywhere is refused", () => {
  const file = pkcs12Of(RSA, "right");
  assert(load(file, "right").certificates.length === 2);
  for (let length = 0; length < file.length; length += 97) {
    assertThrows(() => load(file.subarray(0, length), "right"), UserError);
  }
});

Deno.test("of several certificates for the key, the one that is valid now signs", () => {
  const others = [{ from: 20, days: 400 }, { from: -400, days: -1 }].map((validity) =>
    certify("Not now", EC.publicKey, [SIGNING], validity)
  );
  const signer = load(others[0] + EC.pem + others[1]);
  assertEquals([signer.commonName, signer.certificates.length], ["Zoë, Signer", 2]);
});

Deno.test(needs("openssl", "the chain may hold keys on any curve"), async () => {
  for (const curve of ["secp384r1", "secp521r1", "brainpoolP256r1"]) {
    const key = ["-newkey", "ec", "-pkeyopt", `ec_paramgen_curve:${curve}`, "-nodes", "-keyout", "{}"];
    const { stdout } = await runOn(new Uint8Array(), "openssl", "req", "-x509", "-subj", "/CN=Root", ...key);
    assertEquals(load(stdout + EC.pem).certificates.length, 3);
  }
});

Deno.test("a key file is decrypted once, and again only for another password", () => {
  const office = { name: "office", bytes: pkcs12Of(RSA, "secret"), password: "secret" };
  assert(loadSigner(office).key === loadSigner(office).key);
  assertThrows(() => loadSigner({ ...office, password: "other" }), UserError, "password is wrong");
});
