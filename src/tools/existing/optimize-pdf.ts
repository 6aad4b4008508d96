import type { OpenedDocument } from "../../model/opened-document.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { addDerived, DERIVE_PARAMETERS, isolation } from "./derived.ts";
import { bytesForOutput } from "./protection.ts";
import { inputOf } from "./run-edit.ts";

export const optimizePdf = defineTool({
  name: "optimize_pdf",
  description: "Shrink a PDF into a new document: losslessly, or with the best images that fit max_bytes.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    max_bytes: { type: "integer", minimum: 1 },
    image_dpi: { type: "number", minimum: 10 },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run({ document_id, max_bytes: maxBytes, image_dpi: imageDpi, discard_input: discardInput }, context) {
    const input = await inputOf(document_id, context);
    const pdf = maxBytes ? await asForOutput(input.pdf, context.signal) : input.pdf, { bytes, password } = pdf;
    const { reduction, ...result } = await (await isolation()).runIsolated("optimize", {
      bytes,
      password,
      maxBytes,
      imageDpi,
    }, { signal: context.signal, progress: context.progress });
    const made = result.bytes ? { ...result, bytes: result.bytes } : { ...pdf, warnings: result.warnings };
    const fields = { size_before: bytes.length, size_after: made.bytes.length, ...reduction };
    return addDerived({ inputs: [{ ...input, pdf }], made, discardInput, fields }, context);
  },
});

/** A document may have a password that its bytes do not have yet, and encryption makes them longer. */
async function asForOutput(pdf: OpenedDocument, signal: AbortSignal): Promise<OpenedDocument> {
  if (!pdf.password || pdf.encrypted) return pdf;
  const { bytes, warnings } = await bytesForOutput(pdf, {}, signal);
  return { ...pdf, bytes, encrypted: true, warnings: [...pdf.warnings, ...warnings] };
}
