import { UserError } from "../model/errors.ts";
import type { Warning } from "../model/warning.ts";
import { bytesForOutput } from "./existing/protection.ts";
import { pdfOf } from "./pdf-of.ts";
import { type ArgumentsOf, defineTool, type ToolContext } from "./tool.ts";
import { groupWarnings, warningsField } from "./warnings.ts";

const PARAMETERS = {
  document_id: { type: "string", description: "The document_id returned by create_pdf" },
  file_path: {
    type: "string",
    description: "File path to save the PDF, inside the server's output folder (a bare name lands there); " +
      "a human must approve. If omitted, returns base64-encoded PDF data.",
    outputPath: true,
  },
  destroy: {
    type: "boolean",
    description: "Whether to remove the document from the store after output",
    default: true,
  },
  password: { type: "string", description: "Encrypts with AES-256", audit: "secret" },
  remove_password: { type: "boolean", description: "Output a protected document unprotected" },
} as const;

type Arguments = ArgumentsOf<typeof PARAMETERS, "document_id">;

export const outputPdf = defineTool({
  name: "output_pdf",
  description: "Finalize the PDF and output to file or return as base64",
  tier: "core",
  risk: "review",
  annotations: { destructiveHint: false, openWorldHint: true },
  parameters: PARAMETERS,
  required: ["document_id"],
  acceptsRetired: true,

  async describe(args, context) {
    const { pageCount, warnings, wasProtected } = await finish(args, context);
    const protection = args.password ? "a new password" : args.remove_password ? "REMOVED" : "its password is kept";
    return [
      `Pages: ${pageCount}`,
      ...args.password || wasProtected ? [`Protection: ${protection}`] : [],
      ...groupWarnings(warnings).map(({ code, message }) => `Warning (${code}): ${message}`),
    ];
  },

  async run(args, context) {
    const { document_id, destroy } = args, { outputs, documents, maxInlineBytes } = context;
    const { bytes, pageCount, warnings } = await finish(args, context);
    context.signal.throwIfAborted();
    if (outputs) await outputs.writeAll([bytes]);
    else if (bytes.length > maxInlineBytes) {
      throw new UserError(
        "output_too_large",
        `The PDF is ${bytes.length} bytes, and at most ${maxInlineBytes} are returned as base64. ` +
          "The document is kept: call output_pdf again with file_path.",
      );
    }
    // A host may drop a large reply, so what was only sent can be asked for again.
    if (destroy) await (outputs ? documents.remove(document_id) : documents.retire(document_id));
    const delivery = outputs ? { file_path: outputs.paths[0] } : { base64: bytes.toBase64() };
    const facts = { file_size: bytes.length, page_count: pageCount, destroyed: destroy };
    return { kind: "data", data: { document_id, ...delivery, ...facts, ...warningsField(warnings) } };
  },
});

async function finish(
  args: Arguments,
  context: ToolContext,
): Promise<{ bytes: Uint8Array; pageCount: number; warnings: Warning[]; wasProtected: boolean }> {
  const pdf = await pdfOf(await context.documents.get(args.document_id, { orRetired: true }), context);
  const { bytes, warnings } = await bytesForOutput(pdf, args, context.signal);
  return {
    bytes,
    pageCount: pdf.pageCount,
    warnings: [...pdf.warnings, ...warnings],
    wasProtected: pdf.password !== undefined,
  };
}
