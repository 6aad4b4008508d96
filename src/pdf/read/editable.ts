import type { PDFContext } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { InputPdf } from "../edit/jobs.ts";
import { watched } from "../isolation/watchdog.ts";
import { parsePdf } from "./parse.ts";

/** A foreign file's objects, decrypted and repaired where that is needed. What follows the call is watched. */
export async function loadPdf(input: InputPdf): Promise<PDFContext> {
  await watched();
  const context = parsePdf(input.bytes) ?? parsePdf(await editableBytes(input));
  if (context) return context;
  throw new UserError("damaged_pdf", "The PDF is too damaged to be changed safely. Get an intact copy of the file.");
}

/** The file as PDFium rewrites it: unencrypted, with sound tables and stream lengths. */
async function editableBytes(input: InputPdf): Promise<Uint8Array> {
  const document = await (await import("./document.ts")).openDocument(input);
  try {
    return document.plainCopy();
  } finally {
    document.close();
  }
}
