import { Buffer } from "node:buffer";
import { UserError } from "../../model/errors.ts";
import { type InputPdf, PERMISSIONS } from "./file.ts";
import { MAX_PAGES } from "./pages.ts";
import { checkpoint } from "../../workers/task.ts";
import { watched } from "../../workers/watchdog.ts";
import { allocate, free, heap, pdfium, withMemory } from "./pdfium.ts";
import { parseSound } from "./load.ts";
import { savePdf } from "./save.ts";

const ERROR_PASSWORD = 4;
const ERROR_SECURITY_HANDLER = 5;

/** A file as PDFium reads it. */
export class PdfiumDocument {
  readonly handle: number;
  readonly pageCount: number;
  /** The spelling that opened the file. Unset if it needs none. */
  readonly password?: string;
  readonly #data: number;
  #page = 0;
  #form?: { info: number; handle: number };

  constructor(readonly bytes: Uint8Array, password?: string, private readonly salvaged = false) {
    this.#data = allocate(bytes.length);
    heap().set(bytes, this.#data);
    this.handle = 0;
    for (const attempt of new Set(["", password ?? "", password?.normalize("NFKC") ?? ""])) {
      this.handle = pdfium.FPDF_LoadMemDocument(this.#data, bytes.length, attempt);
      this.password = attempt || undefined;
      if (this.handle || pdfium.FPDF_GetLastError() !== ERROR_PASSWORD) break;
    }
    const failure = this.handle ? 0 : pdfium.FPDF_GetLastError();
    this.pageCount = pdfium.FPDF_GetPageCount(this.handle);
    if (this.pageCount > 0 && this.pageCount <= MAX_PAGES) return;
    this.close();
    if (this.pageCount <= 0) throw loadError(failure, password);
    throw new UserError("limit_exceeded", `The PDF has more than ${MAX_PAGES} pages. Split it first.`);
  }

  get encrypted(): boolean {
    return pdfium.FPDF_GetSecurityHandlerRevision(this.handle) >= 0;
  }

  get restricted(): boolean {
    return this.encrypted && (pdfium.FPDF_GetDocUserPermissions(this.handle) & PERMISSIONS) !== PERMISSIONS;
  }

  get damaged(): boolean {
    return this.salvaged || !pdfium.FPDF_DocumentHasValidCrossReferenceTable(this.handle);
  }

  /** Calls `use` with the page's handle, or returns undefined if the page is too damaged to load. */
  withPage<T>(index: number, use: (page: number) => T): T | undefined {
    checkpoint();
    const page = pdfium.FPDF_LoadPage(this.handle, index);
    if (!page) return undefined;
    // PDFium frees a font with the last page that uses it. Closing each page late saves parsing it again for the next.
    this.#closePage();
    this.#page = page;
    return use(page);
  }

  /** The handle through which form fields are drawn. */
  get form(): number {
    if (!this.#form) {
      const info = pdfium.PDFiumExt_OpenFormFillInfo();
      this.#form = { info, handle: pdfium.PDFiumExt_InitFormFillEnvironment(this.handle, info) };
    }
    return this.#form.handle;
  }

  /** The file written anew, unencrypted and with a sound cross-reference table. */
  plainCopy(): Uint8Array {
    if (this.encrypted) pdfium.EPDF_RemoveEncryption(this.handle);
    const writer = pdfium.PDFiumExt_OpenFileWriter();
    try {
      if (!pdfium.PDFiumExt_SaveAsCopy(this.handle, writer)) throw loadError(0);
      const size = pdfium.PDFiumExt_GetFileWriterSize(writer);
      const copy = withMemory(size, (pointer) => {
        pdfium.PDFiumExt_GetFileWriterData(writer, pointer, size);
        return heap().slice(pointer, pointer + size);
      });
      // PDFium writes 2.0 as 1.0.
      const header = /%PDF-\d\.\d/.exec(Buffer.from(this.bytes.subarray(0, 1100)).toString("latin1"));
      if (header) copy.set(Buffer.from(header[0]));
      return copy;
    } finally {
      pdfium.PDFiumExt_CloseFileWriter(writer);
    }
  }

  #closePage(): void {
    if (this.#page) pdfium.FPDF_ClosePage(this.#page);
    this.#page = 0;
  }

  close(): void {
    this.#closePage();
    if (this.#form) {
      pdfium.PDFiumExt_ExitFormFillEnvironment(this.#form.handle);
      pdfium.PDFiumExt_CloseFormFillInfo(this.#form.info);
    }
    pdfium.FPDF_CloseDocument(this.handle);
    free(this.#data);
  }
}

function loadError(code: number, password?: string): UserError {
  if (code === ERROR_PASSWORD) {
    return password
      ? new UserError("wrong_password", "The password does not open this PDF. Ask its owner for the right one.")
      : new UserError("password_required", "The PDF is protected. Call open_pdf with its password.");
  }
  if (code === ERROR_SECURITY_HANDLER) {
    const message = "The PDF is locked by a certificate or a rights server, not by a password. Get an unlocked copy.";
    return new UserError("unsupported_pdf", message);
  }
  return new UserError("damaged_pdf", "The PDF is damaged or cut short, and has no readable page. Get an intact copy.");
}

/** Opens a file, piecing it together first if PDFium cannot. The caller closes it. */
export async function openDocument({ bytes, password }: InputPdf): Promise<PdfiumDocument> {
  await watched();
  try {
    return new PdfiumDocument(bytes, password);
  } catch (error) {
    if (error instanceof UserError && error.code === "wrong_password") {
      // PDFium spells some passwords otherwise than the standard does.
      const context = await parseSound({ bytes, password });
      if (context) return new PdfiumDocument(savePdf(context));
    }
    if (!(error instanceof UserError) || error.code !== "damaged_pdf") throw error;
    const salvaged = await (await import("./salvage.ts")).salvage(bytes);
    if (!salvaged) throw error;
    return new PdfiumDocument(salvaged, undefined, true);
  }
}

let kept: InputPdf & { document: PdfiumDocument } | undefined;

/** Like `openDocument`, but the document stays loaded for the next call, and must not be changed or closed. */
export async function keptDocument({ bytes, password }: InputPdf): Promise<PdfiumDocument> {
  await watched();
  if (kept?.bytes !== bytes || kept.password !== password) {
    kept?.document.close();
    kept = undefined;
    kept = { bytes, password, document: await openDocument({ bytes, password }) };
  }
  return kept.document;
}
