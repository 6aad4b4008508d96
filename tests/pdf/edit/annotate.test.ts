import { assert, assertEquals, assertRejects } from "@std/assert";
import { claimOf } from "../../../src/pdf/core/claims.ts";
import { parsePdf } from "../../../src/pdf/core/parse.ts";
import { CONTRACT, judged, signed } from "../sign/signed.ts";
import { renderPixels } from "../../support/readers.ts";
import { document, stream } from "./files.ts";
import { identity } from "../sign/keys.ts";
import { annotationsOf, edited, everythingIn, opened } from "./results.ts";

const content =
  "BT /F1 12 Tf 14 TL 60 250 Td (The tenant pays the rent on the) Tj (first day. Late rent bears interest.) ' ET";
const LEASE = document([{ content }, { content, entries: "/Rotate 90/CropBox[10 10 390 290]" }]);
const listed = async (bytes) => (await (await opened(bytes)).call("extract_text", { list: "annotations" })).annotations;
const BOX = { page_number: 1, x: 60, y: 100, width: 150, height: 40 };

Deno.test("a quotation is marked wherever it occurs, across lines and on a turned page", async () => {
  const annotations = [{ type: "highlight", query: "on the first day", text: "Zu früh?", author: "Zoë" }, {
    type: "strikeout",
    query: "Late",
    page_number: 2,
    color: "blue",
  }];
  const { bytes, counts } = await edited(LEASE, "annotate_pdf", { annotations });
  assertEquals(counts, [2, 1]);
  assertEquals((await listed(bytes)).map(({ type, marked_text }) => [type, marked_text]), [
    ["highlight", "on the first day"],
    ["highlight", "on the first day"],
    ["strikeout", "Late"],
  ]);
  const [[first]] = await annotationsOf(bytes);
  assertEquals([first.contentsObj.str, first.titleObj.str, first.quadPoints.length, first.hasAppearance], [
    "Zu früh?",
    "Zoë",
    16,
    true,
  ]);
  const [before, after] = [await renderPixels(LEASE), await renderPixels(bytes)];
  assertEquals([after.at(81, 58), after.at(150, 38)], [[255, 230, 61], [255, 255, 255]]);
  // The words still show through.
  assert(after.data.every((level, at) => level <= before.data[at]));
});

Deno.test("every kind shows within its box, and nowhere else", async () => {
  const blank = document([""]);
  for (const type of ["highlight", "underline", "strikeout", "note", "text", "box"]) {
    const { ink } = await renderPixels(
      (await edited(blank, "annotate_pdf", { annotations: [{ type, ...BOX, text: "Проверить 确认" }] })).bytes,
    );
    assert(ink(58, 98, 154, 44) > 100, type);
    assertEquals(ink(0, 0, 400, 300), ink(58, 98, 154, 44));
  }
});

Deno.test("a link leads to an address or a page, and to nothing that runs", async () => {
  const link = (text) =>
    edited(LEASE, "annotate_pdf", { annotations: [{ type: "link", query: "interest", page_number: 1, text }] });
  assertEquals(
    (await annotationsOf((await link("https://example.com/a(b)")).bytes))[0][0].url,
    "https://example.com/a(b)",
  );
  assertEquals((await annotationsOf((await link("2")).bytes))[0][0].target, 2);
  await assertRejects(() => link("javascript:alert(1)"), Error, "http, https or mailto");
});

Deno.test("a reply is listed under its comment, and is removed with it", async () => {
  const noted = await edited(LEASE, "annotate_pdf", {
    annotations: [{ type: "note", query: "tenant", text: "Private remark" }],
  });
  const { bytes } = await edited(noted.bytes, "annotate_pdf", {
    annotations: [{ type: "note", reply_to: "p1-a1", text: "Private answer" }],
    remove: ["p2-a1"],
  });
  assertEquals((await listed(bytes)).map(({ id, reply_to }) => [id, reply_to]), [["p1-a1", undefined], [
    "p1-a2",
    "p1-a1",
  ]]);
  assert(!everythingIn((await edited(bytes, "annotate_pdf", { remove: ["p1-a1"] })).bytes).includes("Private"));
});

Deno.test("what cannot be placed is refused with the cause", async () => {
  for (
    const [args, cause] of [
      [
        { annotations: [{ type: "highlight", query: "rent" }, { type: "box", query: "landlord" }] },
        "annotations[1] occurs nowhere",
      ],
      [{ annotations: [{ type: "box" }] }, "needs one place"],
      [{ annotations: [{ type: "box", ...BOX, y: 290 }] }, "within its page"],
      [{ annotations: [{ type: "text", ...BOX, text: "Long words. ".repeat(200) }] }, "does not fit"],
      [{ remove: ["p1-a1"] }, "no annotation"],
      [{}, "at least one"],
    ]
  ) await assertRejects(() => edited(LEASE, "annotate_pdf", args), Error, cause);
});

Deno.test("a signed file is annotated without breaking its signature", async () => {
  const original = await signed(CONTRACT, identity("Ann Lee", "ec"));
  const { bytes, codes } = await edited(original, "annotate_pdf", {
    annotations: [{ type: "highlight", query: "Schedule" }],
  });
  const [{ status, changes }] = (await judged(bytes)).signatures;
  assertEquals([codes, status, changes], [["annotated_after_signing"], "changed_since", [
    "Changed comments or links on page 2",
  ]]);
});

Deno.test("a signed file that is annotated loses its claims to conform, like any other", async () => {
  const objects = { xmp: stream('<rdf:Description pdfaid:part="1" pdfuaid:part="1"/>') };
  const original = await signed(document(["Lease"], { catalog: "/Metadata @xmp", objects }), identity("Ann Lee", "ec"));
  const { bytes, codes } = await edited(original, "annotate_pdf", {
    annotations: [{ type: "highlight", query: "Lease" }],
  });
  const [{ status, altered }] = (await judged(bytes)).signatures, context = parsePdf(bytes);
  assertEquals([status, altered, claimOf(context, "PDF/A"), claimOf(context, "PDF/UA")], [
    "changed_since",
    undefined,
    "",
    "",
  ]);
  assertEquals(codes, ["conformance_removed", "annotated_after_signing"]);
});
