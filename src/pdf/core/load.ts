import type { PDFContext } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { InputPdf } from "./file.ts";
import { pagesOf, type PdfPage } from "./pages.ts";
import { watched } from "../../workers/watchdog.ts";
import { parsePdf } from "./parse.ts";
import { ENCRYPTIONS } from "./save.ts";

export interface Objects {
  context: PDFContext;
  pages: PdfPage[];
  /** Read as the file stands, with no need to repair it. */
  sound: boolean;
}

let kept: InputPdf & { objects?: Objects } | undefined;

/** A foreign file's objects, decrypted and repaired where that is needed. What follows the call is watched. */
export async function loadPdf(input: InputPdf): Promise<PDFContext> {
  const objects = isKept(input) ? kept!.objects : undefined;
  if (!objects) return (await load(input)).context;
  // The caller is about to change them.
  kept = undefined;
  await watched();
  return objects.context;
}

/** The same for reading only, so that they stay for the next call. Undefined if only PDFium can make sense of the file. */
export async function keptObjects(input: InputPdf): Promise<Objects | undefined> {
  await watched();
  if (isKept(input)) return kept!.objects;
  kept = undefined;
  let objects;
  try {
    const loaded = await load(input);
    objects = { ...loaded, pages: pagesOf(loaded.context) };
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== "damaged_pdf") throw error;
  }
  kept = { bytes: input.bytes, password: input.password, objects };
  return objects;
}

/** The kept objects, for a job that reads a file before it changes it. */
export async function editableObjects(input: InputPdf): Promise<Objects> {
  const objects = await keptObjects(input);
  if (objects) return objects;
  throw tooDamaged();
}

function tooDamaged(): UserError {
  return new UserError("damaged_pdf", "The PDF is too damaged to be changed safely. Get an intact copy of the file.");
}

function isKept({ bytes, password }: InputPdf): boolean {
  return kept?.bytes === bytes &&
    (kept.password === password || (!!kept.objects?.sound && !ENCRYPTIONS.get(kept.objects.context)?.password));
}

/** The objects of a file that needs no repair, decrypted, and with nothing else done to them. */
export async function parseSound({ bytes, password }: InputPdf): Promise<PDFContext | undefined> {
  await watched();
  let encrypted = false;
  const plain = parsePdf(bytes, () => void (encrypted = true));
  if (!encrypted) return plain;
  const { unlock } = await import("./encryption.ts");
  await watched();
  return parsePdf(bytes, (dictionary, id) => unlock(dictionary, id, password));
}

async function load(input: InputPdf): Promise<Omit<Objects, "pages">> {
  const sound = await parseSound(input);
  const context = sound ?? parsePdf(await editableBytes(input));
  if (context) return { context, sound: !!sound };
  throw tooDamaged();
}

/** The file as PDFium rewrites it: unencrypted, with sound tables and stream lengths. */
async function editableBytes(input: InputPdf): Promise<Uint8Array> {
  const document = await (await import("./pdfium-document.ts")).openDocument(input);
  try {
    return document.plainCopy();
  } finally {
    document.close();
  }
}
