import { Buffer } from "node:buffer";
import { X509Certificate } from "node:crypto";
import { assert, assertEquals, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import { append, dictAt, entriesAt, infoOf, put } from "../../../src/pdf/core/objects.ts";
import { AUTHORITY, identity, SIGNING } from "./keys.ts";
import { edited } from "../edit/results.ts";
import { text } from "../../support/foreign.ts";
import { needs } from "../../support/readers.ts";
import { CONTRACT, judged, revised, runPyhanko, signed, withFolder } from "./signed.ts";

const ANN = identity("Ann Lee", "ec"), BOB = identity("Bob Roy", "rsa");
const SIGNED = await signed(CONTRACT, ANN);
const first = async (...args) => (await judged(...args)).signatures[0];

/** Each with what it is to be called, and whether it alters the document. */
const REVISIONS = [
  [
    "Changed the content of page 1",
    true,
    ({ context, pages }) => put(pages[0], "Contents", context.register(context.stream(""))),
  ],
  ["Changed the content of page 2", true, ({ pages }) => put(pages[1], "CropBox", [0, 0, 10, 10])],
  ["Changed the content of page 1-2", true, ({ catalog }) => put(dictAt(catalog, "Pages"), "Rotate", 90)],
  [["Changed the content of page 1-2", "Changed how the form is drawn"], true, ({ catalog }) => {
    put(dictAt(dictAt(dictAt(dictAt(catalog, "Pages"), "Resources"), "Font"), "F1"), "BaseFont", "Symbol");
  }],
  ["Added, removed, replaced or reordered pages", true, ({ catalog }) => {
    put(dictAt(catalog, "Pages"), "Kids", entriesAt(dictAt(catalog, "Pages"), "Kids").reverse());
  }],
  ["Changed comments or links on page 2", false, ({ context, pages }) => {
    append(pages[1], "Annots", [
      context.register(context.obj({ Type: "Annot", Subtype: "Square", Rect: [0, 0, 99, 99] })),
    ]);
  }],
  ['Filled "name"', false, ({ fields }) => put(fields.name, "V", text("Eve"))],
  ['Altered the field "name"', true, ({ fields }) => put(fields.name, "Rect", [0, 0, 400, 300])],
  [
    'Altered the field "Signature1"',
    true,
    ({ fields }) => put(dictAt(fields.Signature1, "V"), "Reason", text("Forged")),
  ],
  [
    'Changed the file\'s "OpenAction" entry',
    true,
    ({ catalog }) => put(catalog, "OpenAction", { S: "Named", N: "LastPage" }),
  ],
  ["Changed the metadata", false, ({ context }) => put(infoOf(context), "Title", text("Gift"))],
];

Deno.test("a sound signature is valid, and names its signer as the certificate does", async () => {
  const { signatures: [{ signed_at: _, ...signature }], codes } = await judged(SIGNED);
  assertEquals([signature, codes], [{
    field: "Signature1",
    signer: "Ann Lee",
    issuer: "CN=Test Authority",
    status: "valid",
    trusted: true,
    covers_whole_file: true,
  }, []]);
});

Deno.test("one changed byte makes it invalid, with a warning", async () => {
  const bytes = Buffer.from(SIGNED);
  bytes.write("9", bytes.indexOf("Pay 100") + 4);
  const { signatures: [{ status, trusted }], codes } = await judged(bytes);
  assertEquals([status, trusted, codes], ["invalid", false, ["signature_broken"]]);
});

Deno.test("what later revisions did is named", async () => {
  for (const [description, altered, change] of REVISIONS) {
    const { signatures: [signature], codes } = await judged(revised(SIGNED, change));
    assertEquals([signature.status, signature.changes, !!signature.altered], [
      "changed_since",
      [description].flat(),
      altered,
    ]);
    assertEquals(codes, altered ? ["signature_broken"] : []);
  }
  const twice = await judged(await signed(SIGNED, BOB, "box"));
  assertEquals(twice.signatures.map(({ field, status, changes, altered }) => [field, status, changes, altered]), [
    ["box", "valid", undefined, undefined],
    ["Signature1", "changed_since", ['Signed "box"'], undefined],
  ]);
});

Deno.test("filling a field that the signature locks alters the document", async () => {
  const bytes = revised(await signed(CONTRACT, ANN, "box"), ({ fields }) => put(fields.name, "V", text("Eve")));
  assertEquals((await first(bytes)).altered, true);
});

Deno.test("trust needs a sound chain to a certificate in the folder, however that was saved", async () => {
  const der = new X509Certificate(AUTHORITY).raw, stranger = identity("Test Authority", "rsa");
  for (
    const files of [{ "root.cer": der, "notes.txt": "x" }, { "all.crt": `\ufeff${BOB.certificate}${AUTHORITY}` }, {
      own: ANN.certificate,
    }]
  ) {
    assertEquals((await first(SIGNED, files)).trusted, true);
  }
  for (const files of [{}, { "namesake.pem": stranger.certificate }]) {
    const { status, trusted, problem } = await first(SIGNED, files);
    assertEquals([status, trusted], ["valid", false]);
    assertMatch(problem, /trust_dir/);
  }
  const authority = { name: "basicConstraints", cA: true };
  for (
    const [options, problem] of [
      [{ extensions: [authority] }, undefined],
      [{ extensions: [SIGNING] }, "The certificate of Branch may not issue others."],
      [{ extensions: [authority, SIGNING] }, "The certificate of Branch may not issue others."],
      [
        { extensions: [authority], days: -1 },
        `The certificate of Branch was not valid on ${new Date().toISOString().slice(0, 10)}.`,
      ],
    ]
  ) {
    const branch = identity("Branch", "rsa", options),
      clerk = identity("Clerk", "ec", { issuer: ["Branch", branch.key] });
    const verdict = await first(await signed(CONTRACT, { pem: clerk.pem + branch.certificate }));
    assertEquals([verdict.trusted, verdict.problem], [!problem, problem]);
  }
});

Deno.test("a damaged signature is never a crash", async () => {
  const start = Buffer.from(SIGNED).lastIndexOf("/Contents <") + 11,
    length = Buffer.from(SIGNED).indexOf("0".repeat(40), start) - start;
  const statuses = new Set();
  for (
    const [place, digit] of await fc.sample(fc.tuple(fc.noBias(fc.nat(length)), fc.nat(15)), { seed: 4, numRuns: 150 })
  ) {
    const bytes = Buffer.from(SIGNED);
    bytes.write(digit.toString(16), start + place);
    statuses.add((await first(bytes)).status);
  }
  assert(statuses.has("invalid") && !statuses.has("changed_since"));
});

Deno.test(needs("pyhanko", "pyHanko's signatures, time stamps and certifications are understood"), async () => {
  const stamping = [SIGNING, { name: "extKeyUsage", timeStamping: true, critical: true }];
  const identities = {
    rsa: BOB,
    p384: identity("Curve", "ec", { namedCurve: "P-384" }),
    ed25519: identity("Edwards", "ed25519"),
    stamper: identity("Clock", "rsa", { extensions: stamping }),
  };
  const keys = Object.entries(identities).flatMap((
    [name, { key, certificate }],
  ) => [[`${name}.key`, key], [`${name}.crt`, certificate]]);
  const made = await withFolder(
    { "plain.pdf": CONTRACT, ...Object.fromEntries(keys) },
    (folder) => runPyhanko(folder, "sign"),
  );
  const file = (name) => Buffer.from(made[name], "base64");
  for (const name of ["rsa", "pss", "p384", "ed25519", "stamped", "certified"]) {
    const { status, trusted, problem } = await first(file(name));
    assertEquals([name, status, trusted, problem], [name, "valid", true, undefined]);
  }
  assertEquals((await first(file("sha1"))).status, "unsupported");
  const weak = await first(revised(file("sha1"), REVISIONS[0][2]));
  assertEquals([weak.status, weak.altered], ["unsupported", true]);
  const { by, trusted, time } = (await first(file("stamped"))).time_stamp;
  assertEquals([by, trusted], ["Clock", true]);
  const backdated = file("stamped"), stated = Buffer.from(time.replace(/\D/g, "").slice(0, 14)).toString("hex");
  backdated.write("31", backdated.toString("latin1").toLowerCase().indexOf(stated));
  assertMatch((await first(backdated)).problem, /time stamp was altered/);
  const archived = (await judged(file("archived"))).signatures;
  assertEquals(archived.map(({ status, trusted, altered }) => [status, trusted, altered]), [[
    "changed_since",
    true,
    undefined,
  ], ["valid", true, undefined]]);
  assertEquals(
    (await first(revised(file("certified"), ({ fields }) => put(fields.name, "V", text("Eve"))))).altered,
    true,
  );
});

Deno.test(needs("pyhanko", "on files altered at random, the verdict is pyHanko's"), async () => {
  const originals = [SIGNED, await signed(CONTRACT, BOB)];
  const alterations = [
    (bytes, share) => bytes.with(Math.floor(share * bytes.length), 0x31),
    (bytes, share) => bytes.with(Buffer.from(bytes).lastIndexOf("/Contents <") + 11 + Math.floor(share * 3600), 0x37),
    (bytes, share) => bytes.with(Buffer.from(bytes).lastIndexOf("/ByteRange") + 12 + Math.floor(share * 16), 0x32),
    (bytes, share) => bytes.subarray(0, bytes.length - 1 - Math.floor(share * 8)),
    (bytes, share) => Buffer.concat([bytes, Buffer.from(share < 0.5 ? "\n" : "% note\n")]),
    ...Array(4).fill((bytes, share) => revised(bytes, REVISIONS[Math.floor(share * REVISIONS.length)][2])),
    (bytes) => bytes,
  ];
  const step = fc.tuple(fc.nat(alterations.length - 1), fc.nat(999));
  const plans = await fc.sample(fc.noBias(fc.tuple(fc.nat(1), fc.array(step, { minLength: 1, maxLength: 2 }))), {
    seed: 13,
    numRuns: 200,
  });
  const files = Object.fromEntries(plans.map(([original, steps], number) => {
    // Revisions come first, since they need a sound file.
    const ordered = steps.toSorted(([a], [b]) => b - a);
    return [
      `${number}.pdf`,
      ordered.reduce((bytes, [kind, share]) => alterations[kind](bytes, share / 1000), originals[original]),
    ];
  }));
  const theirs = await withFolder({ ...files, "root.pem": AUTHORITY }, (folder) => runPyhanko(folder, "judge"));
  const seen = new Set();
  for (const [name, bytes] of Object.entries(files)) {
    const ours = await first(bytes).catch(() => undefined), { error, intact, whole, trusted, level } = theirs[name];
    const about = JSON.stringify([plans[parseInt(name)], ours, theirs[name]]);
    seen.add(ours?.status);
    if (error || !intact) assert(ours?.status !== "valid" && (error || ours?.status !== "changed_since"), about);
    // pyHanko never looks at an enclosed certificate that it does not need, however damaged.
    else if (whole) {
      assert((ours.status === "valid" && ours.trusted === trusted) || ours.problem === "It is damaged.", about);
    } else {
      assert(ours.status !== "valid", about);
      // It allows no comments at all.
      if (level === "OTHER" && ours.changes) {
        assert(ours.altered || /comments|Appended/.test(ours.changes.join()), about);
      }
    }
  }
  for (const status of ["valid", "changed_since", "invalid"]) assert(seen.has(status));
});

Deno.test("the warning of a broken signature stays for as long as the signature does", async () => {
  const bytes = Buffer.from(SIGNED);
  bytes.write("9", bytes.indexOf("Pay 100") + 4);
  const filled = await edited(bytes, "fill_form", { fields: [{ name: "name", value: "Eve" }] });
  assertEquals(filled.codes, ["signature_broken", "filled_after_signing"]);
  assertEquals((await edited(bytes, "set_metadata", { title: "Copy" })).codes, ["signature_removed"]);
});
