import { existsSync } from "node:fs";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { basename, join } from "@std/path";
import { parse } from "csv-parse/sync";
import { csvOf } from "../../src/tools/existing/export-text.ts";
import { safeFileNames } from "../../src/tools/existing/file-names.ts";
import { document, stream } from "../pdf/edit/files.ts";
import { albumOf, differenceOf, photograph } from "../pdf/edit/photographs.ts";
import { newDocument } from "../support/engine.ts";
import { pdfiumText, renderPixels } from "../support/readers.ts";
import { startServer } from "../support/server.ts";

async function exportingServer() {
  const server = await startServer();
  const open = async (bytes, password) =>
    (await server.data("open_pdf", { source: (await bytes).toBase64(), password })).document_id;
  /** Each file's bytes, by its name. */
  const exported = async (document_id, content, more) => {
    const { paths } = await server.approved("export_files", { document_id, content, folder: "parts", ...more });
    return Object.fromEntries(paths.map((path) => [basename(path), Deno.readFileSync(path)]));
  };
  return Object.assign(server, { open, exported });
}

const textsOf = async (files, password) =>
  Object.fromEntries(
    await Promise.all(Object.entries(files).map(async ([name, bytes]) => [name, await pdfiumText(bytes, password)])),
  );

Deno.test("pages are written under one approval that lists every name and overwrite, or not at all", async () => {
  await using server = await exportingServer();
  const document_id = await server.open(document(["One", "Two", "Three"])),
    args = { document_id, content: "pages", folder: "parts" };
  assertEquals(await textsOf(await server.exported(document_id, "pages", { pages: "3,1" })), {
    "page-1.pdf": ["One"],
    "page-3.pdf": ["Three"],
  });
  const details = (await server.call("export_files", args)).content[1].text;
  assertEquals(
    [...details.matchAll(/^- (OVERWRITES )?.*(page-\d)/gm)].map(([, overwrites, name]) => [name, !!overwrites]),
    [["page-1", true], ["page-2", false], ["page-3", true]],
  );
  assert(!existsSync(join(server.out, "parts", "page-2.pdf")));
  Deno.mkdirSync(join(server.out, "blocked", "page-3.pdf"), { recursive: true });
  await server.error("export_files", { ...args, folder: "blocked" });
  assertEquals([...Deno.readDirSync(join(server.out, "blocked"))].length, 1);
  assertStringIncludes(await server.error("export_files", { ...args, folder: "../outside" }), "path");
  assertStringIncludes(await server.error("export_files", { ...args, content: "images" }), "nothing_to_export");
});

Deno.test("chapters follow the bookmarks, share a page that both are on, and keep the password", async () => {
  await using server = await exportingServer();
  const composed = await newDocument();
  for (
    const [at, markdown] of ["Cover", "# Terms/Conditions\n\nFirst", "Still terms.\n\n# Fees\n\nSecond", "# End"]
      .entries()
  ) {
    if (at > 0) await composed.call("add_page");
    await composed.call("add_markdown", { markdown });
  }
  const files = await server.exported(await server.open(composed.pdf({ password: "pw" }), "pw"), "chapters");
  const pages = Object.entries(await textsOf(files, "pw")).map((
    [name, texts],
  ) => [name, texts.map((text) => text.slice(0, 3))]);
  assertEquals(pages, [["00 Front matter.pdf", ["Cov"]], ["01 Terms Conditions.pdf", ["Ter", "Sti"]], ["02 Fees.pdf", [
    "Sti",
  ]], ["03 End.pdf", ["End"]]]);
  assert(await pdfiumText(files["03 End.pdf"]).then(() => false, () => true));
});

Deno.test("an attachment's name never leaves the folder", async () => {
  await using server = await exportingServer();
  const names = ["../../up.txt", "C:\\\\dir\\\\UP.txt", ".profile", ".."];
  const files = names.map((name, at) => `(${at}) <</F(${name})/EF<</F @f${at}>>>>`).join(" ");
  const objects = Object.fromEntries(names.map((_, at) => [`f${at}`, stream(`body ${at}`)]));
  const written = await server.exported(
    await server.open(document(["x"], { catalog: `/Names<</EmbeddedFiles<</Names[${files}]>>>>`, objects })),
    "attachments",
  );
  assertEquals(Object.entries(written).map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]), [
    ["up.txt", "body 0"],
    ["UP (2).txt", "body 1"],
    ["profile", "body 2"],
    ["file", "body 3"],
  ]);
  assertEquals(safeFileNames(["NUL.txt", "a\u202efdp.exe", "-rf", `${"é".repeat(300)}.pdf`]), [
    "_NUL.txt",
    "a fdp.exe",
    "rf",
    `${"é".repeat(50)}.pdf`,
  ]);
});

Deno.test("tables become CSV in which no cell is a formula, and text becomes Markdown", async () => {
  await using server = await exportingServer();
  const composed = await newDocument();
  await composed.call("add_markdown", {
    markdown: '# Costs\n\n| Item | Sum |\n|-|-|\n| =1+2 | -1,250.50 |\n| @cmd | -2+3 |\n| Café "Zoë" | a;=b |',
  });
  const document_id = await server.open(composed.pdf());
  assertEquals(parse((await server.exported(document_id, "tables"))["page-1-table-1.csv"], { bom: true }), [
    ["Item", "Sum"],
    ["'=1+2", "-1,250.50"],
    ["'@cmd", "'-2+3"],
    ['Café "Zoë"', "a;'=b"],
  ]);
  assertEquals(csvOf([["a", "b\n=1", "c; ＝2"]]), `\ufeffa,"b\n'=1","c; '＝2"\r\n`);
  assertStringIncludes(
    new TextDecoder().decode((await server.exported(document_id, "markdown"))["document.md"]),
    "# Costs\n\n| Item",
  );
});

Deno.test("images come out as the JPEG that went in, or as a PNG with its transparency", async () => {
  await using server = await exportingServer();
  const half = { Subtype: "Image", Width: 2, Height: 1, ColorSpace: "DeviceGray", BitsPerComponent: 8 };
  const album = await albumOf([photograph(96, 64), {
    ...photograph(96, 64),
    entries: ({ stream }) => ({ SMask: stream(Uint8Array.of(128, 128), half) }),
  }]);
  const files = await server.exported(await server.open(album), "images");
  assertEquals(Object.keys(files), ["page-1-image-1.jpg", "page-2-image-1.png"]);
  for (const [page, bytes] of Object.values(files).entries()) {
    const stamps = [{ source: bytes.toBase64(), x: 50, y: 308, size: 288 }];
    const blank = await albumOf([photograph(96, 64), photograph(96, 64)], {
      extend: ({ resource, form }) => resource("XObject", `P${page}`, form("")),
    });
    const { document_id } = await server.data("stamp_pdf", { document_id: await server.open(blank), stamps });
    assert(
      differenceOf(await renderPixels(await server.pdf(document_id), { page }), await renderPixels(album, { page })) <
        0.1,
    );
  }
});
