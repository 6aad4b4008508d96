import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { decodePDFRawStream, PDFArray, PDFDict, PDFDocument, PDFName, PDFRawStream } from "pdf-lib";
import { handleOf, opened } from "../../support/foreign.ts";
import { renderPixels, runOn } from "../../support/readers.ts";

export const region = (x, y, width, height, page_number = 1) => ({ page_number, x, y, width, height });

export async function redacted(bytes, args) {
  const document = handleOf(await (await opened(bytes)).call("redact_pdf", args));
  return { ...document, bytes: await document.pdf() };
}

/** Every object in the file, reachable or not and of any revision, as pdf-lib's own scanner finds them. */
export async function objectsIn(bytes) {
  const { context } = await PDFDocument.load(bytes, { updateMetadata: false });
  return context.enumerateIndirectObjects().map(([, object]) => object);
}

export function dataOf(stream) {
  return Buffer.from(String(stream.dict).includes("DCTDecode") ? stream.contents : decodePDFRawStream(stream).decode());
}

/** All the text of all objects, with hexadecimal strings in streams spelled out, in lower case. */
export async function everythingIn(bytes) {
  const spell = (object) => {
    if (object instanceof PDFRawStream) {
      const data = dataOf(object).toString("latin1");
      return spell(object.dict) +
        data.replace(/<([\da-f]+)>/gi, (_, hex) => Buffer.from(hex, "hex").toString("latin1"));
    }
    if (object instanceof PDFDict) return object.entries().flat().map(spell).join(" ");
    return object instanceof PDFArray ? object.asArray().map(spell).join(" ") : object.decodeText?.() ?? String(object);
  };
  return (await objectsIn(bytes)).map(spell).join("\n").toLowerCase();
}

/** The page looks as it did, except inside the boxes, which are black. */
export async function assertOnlyBoxesChanged(before, after, boxes) {
  const [one, other] = [await renderPixels(before, { scale: 1 }), await renderPixels(after, { scale: 1 })];
  const isInside = (x, y, by) =>
    boxes.some((box) => x > box.x - by && x < box.x + box.width + by && y > box.y - by && y < box.y + box.height + by);
  const changed = [];
  for (let at = 0; at < one.data.length; at += 4) {
    const differs = [0, 1, 2].some((channel) => Math.abs(one.data[at + channel] - other.data[at + channel]) > 80);
    const [x, y] = [at / 4 % one.width, Math.floor(at / 4 / one.width)];
    if (differs && !isInside(x, y, 3)) changed.push([x, y]);
  }
  assertEquals(changed.slice(0, 5), []);
  assert(boxes.length > 0);
  for (const { x, y, width, height } of boxes) assertEquals(other.at(x + width / 2, y + height / 2), [0, 0, 0]);
}

/** What the installed Tesseract reads on the first page, as Poppler draws it. */
export async function seenByTesseract(bytes, dpi = 200) {
  const picture = await runOn(bytes, "pdftoppm", "-gray", "-r", String(dpi), "-singlefile", "{}");
  Deno.env.set("OMP_THREAD_LIMIT", "1");
  return (await runOn(picture.bytes, "tesseract", "{}", "-", "--psm", "11")).stdout;
}

/** The first page as someone would see it who deleted the black boxes and turned it upright. */
export async function withoutBoxes(bytes) {
  const pdf = await PDFDocument.load(bytes), { node } = pdf.getPage(0);
  const content = dataOf(node.Contents()).toString("latin1").replace(/\/Artifact BMC q 0 g[^Q]*Q EMC\n/g, "");
  node.set(PDFName.of("Contents"), pdf.context.register(pdf.context.stream(Buffer.from(content, "latin1"))));
  node.delete(PDFName.of("Rotate"));
  return pdf.save();
}
