// Runs the editing tools, and reads what they make with other people's readers.
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { assertEquals } from "@std/assert";
import { callTool, dataUri, documentHandle } from "../../support/engine.ts";
import { isInstalled, runOn, withPdfjs } from "../../support/readers.ts";

export async function opened(bytes, password) {
  const result = await callTool("open_pdf", { source: dataUri(bytes), password });
  return { ...documentHandle(result.document_id), ...result };
}

/** A tool's result with its file, which qpdf has checked where it is installed, and its warnings' codes. */
export async function withFile(result, password = "") {
  const bytes = await documentHandle(result.document_id).pdf();
  if (isInstalled("qpdf")) {
    const { code, stdout, stderr } = await runOn(bytes, "qpdf", `--password=${password}`, "--check", "{}");
    assertEquals(code, 0, stdout + stderr);
  }
  return { ...result, bytes, codes: (result.warnings ?? []).map(({ code }) => code) };
}

export async function edited(bytes, tool, args) {
  return withFile(await (await opened(bytes)).call(tool, args));
}

export async function merged(...files) {
  return withFile(await callTool("merge_pdfs", { sources: files.map((bytes) => dataUri(bytes)) }));
}

/** Every byte of a file, followed by every stream that can be inflated. */
export function everythingIn(bytes) {
  const text = Buffer.from(bytes).toString("latin1");
  const streams = [...text.matchAll(/>>\s*stream\n([^]*?)\nendstream/g)].map(([, data]) => {
    try {
      return inflateSync(Buffer.from(data, "latin1")).toString("latin1");
    } catch {
      return "";
    }
  });
  return [text, ...streams].join("\n");
}

/** By pdf.js: each page's annotations, with `target`, the number of the page that a link leads to. */
export function annotationsOf(bytes) {
  return withPdfjs(bytes, async (pdf) => {
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const annotations = await (await pdf.getPage(number)).getAnnotations();
      for (const annotation of annotations) annotation.target = await targetOf(pdf, annotation.dest);
      pages.push(annotations);
    }
    return pages;
  });
}

async function targetOf(pdf, destination) {
  const explicit = typeof destination === "string" ? await pdf.getDestination(destination) : destination;
  return explicit ? await pdf.getPageIndex(explicit[0]) + 1 : undefined;
}

/** By pdf.js: `title>page` for each bookmark, followed by an array of its children if it has any. */
export function bookmarksOf(bytes) {
  return withPdfjs(bytes, async (pdf) => {
    const describe = async (items) => {
      const lines = [];
      for (const item of items) {
        lines.push(`${item.title}>${await targetOf(pdf, item.dest)}`);
        if (item.items.length > 0) lines.push(await describe(item.items));
      }
      return lines;
    };
    return describe(await pdf.getOutline() ?? []);
  });
}

/** By pdf.js: each field's value. */
export async function valuesOf(bytes) {
  const widgets = (await annotationsOf(bytes)).flat().filter(({ fieldName }) => fieldName);
  return Object.fromEntries(widgets.map(({ fieldName, fieldValue }) => [fieldName, fieldValue]));
}

/** Counts the differences, since a diff of two images exhausts the memory. */
export function assertSamePixels(actual, expected) {
  assertEquals(actual.data.length, expected.data.length);
  assertEquals(actual.data.reduce((count, byte, at) => count + (byte !== expected.data[at]), 0), 0);
}
