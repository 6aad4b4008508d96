import { UserError } from "../../model/errors.ts";
import type { OpenedDocument } from "../../model/opened-document.ts";
import type { Warning } from "../../model/warning.ts";
import type { EditedPdf } from "../../pdf/core/file.ts";
import { lazy, type ToolContext, type ToolResult } from "../tool.ts";
import { warningsField } from "../warnings.ts";

export const isolation = lazy(() => import("../../pdf/isolation/run.ts"));

export const DERIVE_PARAMETERS = { discard_input: { type: "boolean" } } as const;

/** Warnings that concern only the edit that raised them. */
const PASSING = new Set(["filled_after_signing", "annotated_after_signing"]);

/** A document that a new one is made from. One that came straight from a source has no id. */
export interface InputDocument {
  id?: string;
  pdf: OpenedDocument;
}

export interface Derivation {
  inputs: InputDocument[];
  made: EditedPdf;
  discardInput?: boolean;
  /** Protects the new document in place of its inputs' password. */
  password?: string;
  /** More fields for the result. */
  fields?: Record<string, unknown>;
}

/** The password that protects whatever is made from these. Call it before the work, since it can refuse. */
export function inheritedPassword(inputs: InputDocument[]): string | undefined {
  const passwords = new Set(inputs.map(({ pdf }) => pdf.password).filter(Boolean));
  if (passwords.size <= 1) return [...passwords][0];
  throw new UserError(
    "password_required",
    "The documents have different passwords. Set password to a new one for the result.",
  );
}

/** Stores a document made from others, protected as they were, and builds the tool's result. */
export async function addDerived(derivation: Derivation, context: ToolContext): Promise<ToolResult> {
  const { inputs, made: { bytes, pageCount, encrypted, restricted }, made, fields } = derivation;
  const password = derivation.password ?? inheritedPassword(inputs);
  const isUnsigned = made.warnings.some(({ code }) => code === "signature_removed");
  const inherited = inputs.flatMap(({ pdf }) => pdf.warnings)
    .filter(({ code }) => !PASSING.has(code) && !(isUnsigned && code === "signature_broken"));
  const warnings = [
    ...inherited,
    ...(!restricted && inputs.some(({ pdf }) => pdf.restricted) ? [RESTRICTIONS_REMOVED] : []),
    ...made.warnings,
  ];
  context.signal.throwIfAborted();
  const id = await context.documents.add({
    kind: "opened",
    revision: 0,
    bytes,
    pageCount,
    password,
    encrypted,
    restricted,
    warnings,
  });
  if (derivation.discardInput) {
    for (const inputId of new Set(inputs.map((input) => input.id))) {
      if (inputId) await context.documents.remove(inputId);
    }
  }
  return { kind: "data", data: { document_id: id, page_count: pageCount, ...fields, ...warningsField(warnings) } };
}

export const RESTRICTIONS_REMOVED: Warning = {
  code: "restrictions_removed",
  message: "The original asks viewers to forbid printing, copying or changes, and this file does not. " +
    "Make sure that its owner allows the change.",
};

/** Readers look for the header this far into a file. */
const HEADER_WINDOW = 1024;

export async function readPdf(source: string, context: ToolContext): Promise<Uint8Array> {
  const { startIsolation } = await isolation();
  const [, { bytes }] = await Promise.all([startIsolation(), context.readSource(source)]);
  if (String.fromCharCode(...bytes.subarray(0, HEADER_WINDOW)).includes("%PDF-")) return bytes;
  const cause = bytes.length === 0 ? "is empty" : "does not start with %PDF-";
  throw new UserError(
    "not_a_pdf",
    `The source ${cause}. Give a PDF; for other files, use create_pdf and an add_* tool.`,
  );
}
