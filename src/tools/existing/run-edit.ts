import type { EDIT_JOBS, InputPdf } from "../../pdf/edit/jobs.ts";
import { pdfOf } from "../pdf-of.ts";
import type { ToolContext, ToolResult } from "../tool.ts";
import { addDerived, type Input, isolation } from "./derived.ts";

type JobInput<Job extends keyof typeof EDIT_JOBS> = Parameters<(typeof EDIT_JOBS)[Job]>[0];

export async function inputOf(id: string, context: ToolContext): Promise<Input> {
  return { id, pdf: await pdfOf(await context.documents.get(id), context) };
}

/** Changes one document in the isolation worker, and stores the result as a new one. */
export async function runEdit<Job extends "select" | "fill" | "stamp">(
  job: Job,
  options: Omit<JobInput<Job>, keyof InputPdf>,
  args: { document_id: string; discard_input?: boolean },
  context: ToolContext,
  fields?: Record<string, unknown>,
): Promise<ToolResult> {
  const input = await inputOf(args.document_id, context);
  const request = { ...options, bytes: input.pdf.bytes, password: input.pdf.password } as JobInput<Job>;
  const made = await (await isolation()).runIsolated<"select" | "fill" | "stamp">(job, request, context.signal);
  return addDerived({ inputs: [input], made, discardInput: args.discard_input, fields }, context);
}
