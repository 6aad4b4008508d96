import type { InputPdf } from "../edit/jobs.ts";
import type { Redaction } from "../redact/redact.ts";
import type { ExtractRequest, SearchRequest } from "./extract.ts";
import type { RenderRequest } from "./render.ts";

/** What the isolation worker can do besides editing. Each job loads its code on first use. */
export const READ_JOBS = {
  inspect: async (input: InputPdf) => (await import("./inspect.ts")).inspectPdf(input),
  extract: async (input: InputPdf & ExtractRequest) => (await import("./extract.ts")).extractText(input),
  search: async (input: InputPdf & SearchRequest) => (await import("./extract.ts")).searchText(input),
  render: async (input: InputPdf & RenderRequest) => (await import("./render.ts")).renderPage(input),
  protect: async (input: InputPdf & { newPassword?: string }) => (await import("./protect.ts")).protectPdf(input),
  redact: async (input: InputPdf & Redaction) => (await import("../redact/redact.ts")).redactPdf(input),
};
