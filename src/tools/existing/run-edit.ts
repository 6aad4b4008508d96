import type { InputPdf } from "../../pdf/core/file.ts";
import type { EDIT_JOBS } from "../../pdf/edit/jobs.ts";
import { pdfOf } from "../pdf-of.ts";
import type { ToolContext, ToolResult } from "../tool.ts";
import { addDerived, type Derivation, type InputDocument, isolation } from "./derived.ts";

type Edit = "select" | "fill" | "stamp" | "annotate" | "addFields" | "setMetadata" | "replace";
type JobInput<Job extends keyof typeof EDIT_JOBS> = Parameters<(typeof EDIT_JOBS)[Job]>[0];

export async function inputOf(id: string, context: ToolContext): Promise<InputDocument> {
  return { id, pdf: await pdfOf(await context.documents.get(id), context) };
}

/** The input, with its warnings following their pages to new numbers. Those of a page that has none are dropped. */
export function renumbered(input: InputDocument, newNumber: (pageNumber: number) => number | undefined): InputDocument {
  const warnings = input.pdf.warnings.flatMap((warning) => {
    if (!warning.page_number) return [warning];
    const page_number = newNumber(warning.page_number);
    return page_number ? [{ ...warning, page_number }] : [];
  });
  return { ...input, pdf: { ...input.pdf, warnings } };
}

/** Changes one document in the isolation worker, and stores the result as a new one. */
export async function runEdit<Job extends Edit>(
  job: Job,
  options: Omit<JobInput<Job>, keyof InputPdf>,
  { input, ...derivation }: { input: InputDocument } & Pick<Derivation, "discardInput" | "fields">,
  context: ToolContext,
): Promise<ToolResult> {
  const request = { ...options, bytes: input.pdf.bytes, password: input.pdf.password } as JobInput<Job>;
  const made = await (await isolation()).runIsolated<Edit>(job, request, context.signal);
  const fields = { ...derivation.fields, ..."counts" in made && { counts: made.counts } };
  return addDerived({ inputs: [input], made, ...derivation, fields }, context);
}
