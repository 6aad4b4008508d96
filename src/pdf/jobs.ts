import type { Comparison } from "./compare/compare.ts";
import type { InputPdf } from "./core/file.ts";
import type { ExtractRequest } from "./extract/extract.ts";
import type { PageToRecognize } from "./ocr/page.ts";
import type { Redaction } from "./redact/redact.ts";
import type { CloserLook } from "./redact/sight/closer-look.ts";
import type { RenderRequest } from "./render/render.ts";

/** What the isolation worker can do besides editing. Each job loads its code on first use. */
export const READ_JOBS = {
  inspect: async (input: InputPdf) => (await import("./inspect/inspect.ts")).inspectPdf(input),
  glimpse: async (input: InputPdf) => (await import("./inspect/glimpse.ts")).glimpsePdf(input),
  extract: async (input: InputPdf & ExtractRequest) => (await import("./extract/extract.ts")).extract(input),
  attachments: async (input: InputPdf) => (await import("./extract/attachments.ts")).listAttachments(input),
  readVersion: async (input: InputPdf) => (await import("./compare/version.ts")).readVersion(input),
  compare: async (input: InputPdf & Comparison) => (await import("./compare/compare.ts")).comparePdfs(input),
  render: async (input: InputPdf & RenderRequest) => (await import("./render/render.ts")).renderPage(input),
  recognize: async (input: InputPdf & PageToRecognize) => (await import("./ocr/page.ts")).recognizePage(input),
  protect: async (input: InputPdf & { newPassword?: string }) => (await import("./core/protect.ts")).protectPdf(input),
  lookCloser: async (input: InputPdf & CloserLook) => (await import("./redact/sight/closer-look.ts")).lookCloser(input),
  redact: async (input: InputPdf & Redaction) => (await import("./redact/redact.ts")).redactPdf(input),
};
