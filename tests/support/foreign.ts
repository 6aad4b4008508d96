// Small PDFs as other producers write them, and short ways to open them.
import { Buffer } from "node:buffer";
import { constants, deflateSync } from "node:zlib";
import { PDFDocument, PDFName, PDFString } from "pdf-lib";
import { callTool, dataUri, documentHandle } from "./engine.ts";

export const text = (value) => PDFString.of(value);

/** One line of Helvetica, which the file does not embed. `y` counts from the foot of the page. */
export const line = (words, x = 50, y = 700, size = 12) => `BT /F1 ${size} Tf ${x} ${y} Td (${words}) Tj ET\n`;

/**
 * A file with one 600 × 800 page for each content stream, all sharing one resource dictionary.
 * `extend` gets the `catalog`, the `pages`, `set(dict, entries)`, `add(literal)`, `stream(data, entries)`,
 * `form(content, entries)` and `resource(category, name, value)`.
 */
export async function foreignPdf(contents, extend, saveOptions = { useObjectStreams: false }) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const { context, catalog } = pdf;
  const add = (literal) => context.register(context.obj(literal));
  const stream = (data, entries) => context.register(context.stream(data, entries));
  const set = (dict, entries) => {
    for (const [name, value] of Object.entries(entries)) context.lookup(dict).set(PDFName.of(name), context.obj(value));
  };
  const F1 = add({ Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" });
  const Resources = add({ Font: { F1 }, XObject: {}, Pattern: {}, Properties: {} });
  const pages = [contents].flat().map((content) => {
    const { ref } = pdf.addPage([600, 800]);
    set(ref, { Resources, Contents: stream(content) });
    return ref;
  });
  const form = (content, entries) =>
    stream(content, { Subtype: "Form", BBox: [0, 0, 600, 800], Resources: { Font: { F1 } }, ...entries });
  const resource = (category, name, value) =>
    set(context.lookup(Resources).lookup(PDFName.of(category)), { [name]: value });
  await extend?.({ pdf, catalog, pages, set, add, stream, form, resource, F1 });
  return pdf.save({ updateFieldAppearances: false, ...saveOptions });
}

/** A page whose content unpacks to more than 3 GiB, from so many streams or from a form that it draws. */
export function bombPdf({ streams = 1, inForm = false } = {}) {
  // Blocks that end on a full flush can be repeated.
  const block = deflateSync(Buffer.alloc(2 ** 24, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const bomb = Buffer.concat([block, ...Array(200 / streams).fill(block.subarray(2))]);
  return foreignPdf("/Bomb Do", ({ pages, set, stream, form, resource }) => {
    const packed = { Filter: "FlateDecode" };
    if (inForm) resource("XObject", "Bomb", form(bomb, packed));
    else set(pages[0], { Contents: Array.from({ length: streams }, () => stream(bomb, packed)) });
  });
}

/** Appends a revision that replaces some objects, given by number. */
export function withRevision(bytes, objects) {
  const old = new TextDecoder("latin1").decode(bytes);
  let body = "\n", table = "xref\n";
  for (const [number, syntax] of Object.entries(objects)) {
    table += `${number} 1\n${String(bytes.length + body.length).padStart(10, "0")} 00000 n \n`;
    body += `${number} 0 obj\n${syntax}\nendobj\n`;
  }
  const [, trailer, previous] = /trailer\s*<<([^]*)>>\s*startxref\s*(\d+)/.exec(old);
  const end = `${table}trailer\n<<${trailer}/Prev ${previous}>>\nstartxref\n${bytes.length + body.length}\n%%EOF`;
  return new Uint8Array([...bytes, ...new TextEncoder().encode(body + end)]);
}

/** A handle on the document that a result names, with that result as `result`. */
export function handleOf(result) {
  const handle = documentHandle(result.document_id);
  const pageTexts = async () => (await handle.call("extract_text")).pages.map((page) => page.text);
  return { ...handle, result, pageTexts, codes: (result.warnings ?? []).map(({ code }) => code) };
}

export async function opened(bytes, password) {
  return handleOf(await callTool("open_pdf", { source: dataUri(await bytes), password }));
}

/** The error that the call must end with. */
export function failureOf(call) {
  return call.then(() => Promise.reject(new Error("Expected the call to fail")), (error) => error);
}
