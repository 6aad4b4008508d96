import type { PDFContext, PDFDict } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import type { Warning } from "../../../model/warning.ts";
import { watched } from "../../../workers/watchdog.ts";
import { type CheckedPdf, checkPdf } from "../../core/check.ts";
import { loadPdf } from "../../core/load.ts";
import { withdrawClaims } from "../../core/claims.ts";
import { fieldsOf, leavesDrawingToViewer } from "../../core/fields.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { asDict, catalogOf, dictAt, entriesAt, infoOf, put, textAt, valueAt } from "../../core/objects.ts";
import { mendPageTree, pagesOf, type PdfPage, setPages } from "../../core/pages.ts";
import { type Encryption, ENCRYPTIONS, raiseVersion, saveEdited, savePdf, versionOf } from "../../core/save.ts";
import { type NameTree, readNameTree, writeNameTree } from "../../core/trees.ts";
import { listed, quoted } from "../../core/wording.ts";
import { DistinctNames } from "./distinct.ts";
import { importer } from "./import-objects.ts";
import { readLabels, writeLabels } from "./labels.ts";
import { FormMerger, mergedForm } from "./merge-forms.ts";
import { mergedLayers } from "./merge-layers.ts";
import { repairNavigation } from "./navigation.ts";
import { readOutline, writeOutline } from "../../core/outline.ts";
import { shareIdentical } from "./share-identical.ts";
import { mergeTags } from "./merge-tags.ts";
import { claimsOf, MERGEABLE, settleClaims } from "./merge-claims.ts";

export interface Merger {
  pdfs: InputPdf[];
  opened: boolean;
  /** The result is to have a password of its own, and none of its inputs' encryption. */
  newPassword?: boolean;
}

/** An input, once its objects are in the merged file. */
interface Part {
  catalog: PDFDict;
  pages: PdfPage[];
}

/** Settings of the whole file that are taken from the first input that has them. */
const ADOPTED = ["OutputIntents", "Extensions", "URI", "PageMode"];

const RESTRICTIONS_REPLACED: Warning = {
  code: "restrictions_removed",
  message: "The result has one input's permissions, which allow something that another input forbids. " +
    "Make sure that its owner allows that.",
};

/** Inputs that have not been `opened` are checked here, so that each is sent and parsed once. */
export async function mergePdfs(
  { pdfs: inputs, opened, newPassword }: Merger,
): Promise<EditedPdf & { checked: CheckedPdf[] }> {
  const destinations = new DistinctNames(), forms = new FormMerger();
  const parts: Part[] = [], warnings: Warning[] = [], checked: CheckedPdf[] = [];
  const encryptions: Encryption[] = [], claims: ReturnType<typeof claimsOf>[] = [];
  let merged: PDFContext | undefined;
  for (const [index, input] of inputs.entries()) {
    const about = (message: string): string => `Input ${index + 1}: ${message}`;
    try {
      if (!opened) checked.push(await checkPdf(input));
      const context = await loadPdf(input);
      const pages = pagesOf(context);
      if (ENCRYPTIONS.has(context) && !newPassword) encryptions.push(ENCRYPTIONS.get(context)!);
      const found = [...mendPageTree(context, pages), ...withdrawClaims(context, pages, MERGEABLE)];
      if (inputs.length > 1) found.push(...unpackPortfolio(context));
      claims.push(claimsOf(context));
      repairNavigation(context, pages, new Set(pages), destinations.forInput());
      found.push(...await settleAppearances(context, pages), ...forms.prepare(context, pages));
      if (merged) found.push(...mergeMetadata(merged, context));
      merged ??= context;
      parts.push(context === merged ? { catalog: catalogOf(context), pages } : importPart(merged, context, pages));
      warnings.push(...found.map((warning) => ({ ...warning, message: about(warning.message) })));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const locked = error.code === "password_required";
      throw new UserError(
        error.code,
        about(locked ? "It needs a password. Open it with open_pdf, and merge document_ids." : error.message),
      );
    }
  }
  combine(merged!, parts);
  warnings.push(
    ...mergeTags(merged!, parts.map(({ catalog }) => catalog), parts.flatMap(({ pages }) => pages)),
    ...settleClaims(merged!, claims),
  );
  shareIdentical(merged!);
  const encryption = strictest(encryptions, inputs.some(({ password }) => password));
  if (encryption?.forbidden && encryptions.some(({ forbidden }) => forbidden & ~encryption.forbidden)) {
    warnings.push(RESTRICTIONS_REPLACED);
  }
  return {
    ...encryption ? saveEdited(merged!, encryption) : { bytes: savePdf(merged!) },
    pageCount: parts.reduce((sum, part) => sum + part.pages.length, 0),
    warnings,
    checked,
  };
}

/** A file has one encryption, and that must not open it more easily than an input's did. */
function strictest(encryptions: Encryption[], needsPassword: boolean): Encryption | undefined {
  const fit = encryptions.filter(({ password }) => password || !needsPassword);
  const forbidden = fit.reduce((bits, each) => bits | each.forbidden, 0);
  return fit.find((each) => each.forbidden === forbidden) ?? fit[0];
}

/** A form that has the viewer redraw its fields would impose that on every other form in the file. */
async function settleAppearances(context: PDFContext, pages: PdfPage[]): Promise<Warning[]> {
  if (!leavesDrawingToViewer(context)) return [];
  const { redrawFields } = await import("../forms/redraw.ts");
  await watched();
  return redrawFields(context, fieldsOf(context, pages), new Set());
}

/** A portfolio's pages are only its cover, and Acrobat shows its files in place of all pages. */
function unpackPortfolio(context: PDFContext): Warning[] {
  if (!valueAt(catalogOf(context), "Collection")) return [];
  put(catalogOf(context), "Collection", undefined);
  const message = "It is a portfolio, so only its cover became pages, and its files became attachments. " +
    "To merge those, write them out with export_files first.";
  return [{ code: "portfolio_not_merged", message }];
}

function importPart(merged: PDFContext, source: PDFContext, pages: PdfPage[]): Part {
  raiseVersion(merged, versionOf(source));
  const copy = importer(merged, source);
  const catalog = copy(catalogOf(source));
  return {
    catalog,
    pages: pages.map((page) => copy(page.ref)).map((ref) => ({ ref, dict: merged.lookup(ref) as PDFDict })),
  };
}

/** A file has one title and one author: the first input's. */
function mergeMetadata(merged: PDFContext, source: PDFContext): Warning[] {
  const lost = ["Title", "Author", "Subject", "Keywords"].flatMap((name) => {
    const text = textAt(infoOf(source), name);
    return text && text !== textAt(infoOf(merged), name) ? [`${name.toLowerCase()} ${quoted(text)}`] : [];
  });
  if (lost.length === 0) return [];
  const message = `The result has the first input's metadata, not this one's ${
    listed(lost)
  }. Put it first to keep these.`;
  return [{ code: "metadata_replaced", message }];
}

function combine(context: PDFContext, parts: Part[]): void {
  const catalog = catalogOf(context);
  const catalogs = parts.map((part) => part.catalog);
  setPages(context, parts.flatMap((part) => part.pages));
  writeLabels(context, parts.flatMap((part) => readLabels(part.catalog, part.pages.length)));
  writeOutline(context, catalogs.flatMap(readOutline));
  put(catalog, "AcroForm", mergedForm(catalogs));
  put(catalog, "OCProperties", mergedLayers(catalogs));
  put(catalog, "Names", mergedNameTrees(context, catalogs));
  for (const name of ["AF", "Threads"]) {
    const entries = catalogs.flatMap((each) => entriesAt(each, name));
    if (entries.length > 0) put(catalog, name, entries);
  }
  for (const name of ADOPTED) put(catalog, name, catalogs.map((each) => valueAt(each, name)).find(Boolean));
}

/** Destinations, attachments, scripts and the rest. */
function mergedNameTrees(context: PDFContext, catalogs: PDFDict[]): PDFDict | undefined {
  const all = catalogs.flatMap((catalog) => dictAt(catalog, "Names") ?? []);
  const merged = context.obj({});
  for (const kind of new Set(all.flatMap((names) => names.keys()))) {
    const distinct = new DistinctNames(), tree: NameTree = new Map();
    for (const names of all) {
      const own = readNameTree(asDict(names.lookup(kind)));
      const rename = distinct.forInput(own.keys());
      for (const [name, value] of own) tree.set(rename(name), value);
    }
    const written = writeNameTree(context, tree);
    if (written) merged.set(kind, written);
  }
  return merged.keys().length > 0 ? merged : undefined;
}
