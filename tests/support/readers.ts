// Readers that we did not write. pdf.js and PDFium come from npm, so they are always there.
import { join } from "@std/path";
import { readAsset } from "../../src/assets/read.ts";

/** Test options that skip, and say why, when an outside program is missing: `Deno.test(needs("qpdf", name), …)`. */
export function needs(programs, name = "") {
  const missing = [programs].flat().filter((program) => !isInstalled(program));
  const reason = missing.length > 0 ? ` (skipped: ${missing.join(", ")} not on PATH)` : "";
  return { name: name + reason, ignore: missing.length > 0 };
}

/** On Windows `convert` is a disk utility, and Git's copies of the others rewrite arguments or lack POSIX calls. */
const NOT_ON_WINDOWS = ["convert", "bash", "openssl", "perl"];

export function isInstalled(program) {
  const windows = Deno.build.os === "windows";
  if (windows && NOT_ON_WINDOWS.includes(program)) return false;
  return (Deno.env.get("PATH") ?? "").split(windows ? ";" : ":").some((folder) => {
    try {
      return Deno.statSync(join(folder, windows ? `${program}.exe` : program)).isFile;
    } catch {
      return false;
    }
  });
}

/** Runs an outside program on the bytes; `{}` among the arguments stands for their file. */
export async function runOn(bytes, program, ...args) {
  const file = await Deno.makeTempFile({ suffix: ".pdf" });
  try {
    await Deno.writeFile(file, bytes);
    const { code, stdout, stderr } = await new Deno.Command(program, {
      args: args.map((arg) => arg === "{}" ? file : arg),
    }).output();
    const decoder = new TextDecoder();
    return { code, bytes: stdout, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
  } finally {
    await Deno.remove(file);
  }
}

/** Hands pdf.js's document to `use`, and closes it afterwards. */
export async function withPdfjs(bytes, use, password) {
  const { getDocument } = await import("pdfjs-dist/legacy/build/pdf.mjs");
  const task = getDocument({ data: new Uint8Array(bytes), password, verbosity: 0 });
  try {
    return await use(await task.promise);
  } finally {
    await task.destroy();
  }
}

/** By pdf.js: each page's `width`, `height`, `text`, and `items` with `text`, `x`, baseline `y` from the top, `width`, `size`. */
export function readPages(bytes, password) {
  return withPdfjs(bytes, async (pdf) => {
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const viewport = page.getViewport({ scale: 1 });
      const { items } = await page.getTextContent({ disableNormalization: true });
      pages.push({
        width: viewport.width,
        height: viewport.height,
        text: items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join(""),
        items: items.filter((item) => item.str.trim() !== "").map(({ str, transform, width, height }) => {
          const [x, y] = viewport.convertToViewportPoint(transform[4], transform[5]);
          return { text: str, x, y, width, size: height };
        }),
      });
    }
    return pages;
  }, password);
}

let pdfiumLoading;

async function withPdfium(bytes, password, use) {
  const pdfium = await (pdfiumLoading ??= import("@embedpdf/pdfium").then(async ({ init }) => {
    const module = await init({
      wasmBinary: readAsset("pdfium.wasm.zst"),
    });
    module.PDFiumExt_Init();
    return module;
  }));
  const { malloc, free } = pdfium.pdfium.wasmExports;
  const pointer = malloc(bytes.length);
  pdfium.pdfium.HEAPU8.set(bytes, pointer);
  const document = pdfium.FPDF_LoadMemDocument(pointer, bytes.length, password ?? "");
  try {
    if (!document) throw new Error(`PDFium cannot open the file: error ${pdfium.FPDF_GetLastError()}`);
    return use(pdfium, document);
  } finally {
    if (document) pdfium.FPDF_CloseDocument(document);
    free(pointer);
  }
}

/** By PDFium: each page's text. */
export function pdfiumText(bytes, password) {
  return withPdfium(
    bytes,
    password,
    (pdfium, document) =>
      Array.from({ length: pdfium.FPDF_GetPageCount(document) }, (_, index) => {
        const page = pdfium.FPDF_LoadPage(document, index);
        const textPage = pdfium.FPDFText_LoadPage(page);
        const units = Array.from(
          { length: pdfium.FPDFText_CountChars(textPage) },
          (_, at) => String.fromCodePoint(pdfium.FPDFText_GetUnicode(textPage, at)),
        );
        pdfium.FPDFText_ClosePage(textPage);
        pdfium.FPDF_ClosePage(page);
        return units.join("").replaceAll("\r\n", "\n");
      }),
  );
}

/**
 * By PDFium: one page on white, annotations and form fields included, as RGBA `data`.
 * `at(x, y)` gives [r, g, b] and `ink(x, y, width, height)` counts pixels that are not near white; both take points.
 */
export function renderPixels(bytes, { page: index = 0, scale = 2, password } = {}) {
  const ANNOTATIONS_IN_RGBA = 0x11;
  return withPdfium(bytes, password, (pdfium, document) => {
    const page = pdfium.FPDF_LoadPage(document, index);
    const width = Math.round(pdfium.FPDF_GetPageWidthF(page) * scale);
    const height = Math.round(pdfium.FPDF_GetPageHeightF(page) * scale);
    const bitmap = pdfium.FPDFBitmap_Create(width, height, 1);
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
    pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, ANNOTATIONS_IN_RGBA);
    const formInfo = pdfium.PDFiumExt_OpenFormFillInfo();
    const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, formInfo);
    pdfium.FORM_OnAfterLoadPage(page, form);
    pdfium.FPDF_FFLDraw(form, bitmap, page, 0, 0, width, height, 0, ANNOTATIONS_IN_RGBA);
    pdfium.FORM_OnBeforeClosePage(page, form);
    pdfium.PDFiumExt_ExitFormFillEnvironment(form);
    pdfium.PDFiumExt_CloseFormFillInfo(formInfo);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    const data = pdfium.pdfium.HEAPU8.slice(start, start + width * height * 4);
    pdfium.FPDFBitmap_Destroy(bitmap);
    pdfium.FPDF_ClosePage(page);

    const pixel = (column, row) => [...data.subarray((row * width + column) * 4, (row * width + column) * 4 + 3)];
    const ink = (x, y, boxWidth, boxHeight) => {
      let count = 0;
      for (let row = Math.max(0, Math.floor(y * scale)); row < Math.min(height, (y + boxHeight) * scale); row++) {
        for (
          let column = Math.max(0, Math.floor(x * scale));
          column < Math.min(width, (x + boxWidth) * scale);
          column++
        ) {
          const at = (row * width + column) * 4;
          if (Math.min(data[at], data[at + 1], data[at + 2]) < 200) count++;
        }
      }
      return count;
    };
    return { width, height, data, ink, at: (x, y) => pixel(Math.floor(x * scale), Math.floor(y * scale)) };
  });
}
