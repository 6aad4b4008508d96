import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { addDerived, DERIVE_PARAMETERS, isolation } from "./derived.ts";
import { inputOf } from "./run-edit.ts";

/** Room for the encryption that a file which is only to be protected gets on output: a share, and so many bytes. */
const PROTECTION = { share: 0.02, bytes: 2000 };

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
  async run({ document_id, max_bytes, image_dpi: imageDpi, discard_input: discardInput }, context) {
    const input = await inputOf(document_id, context), { bytes, password, encrypted } = input.pdf;
    const maxBytes = max_bytes && password && !encrypted
      ? max_bytes * (1 - PROTECTION.share) - PROTECTION.bytes
      : max_bytes;
    const { reduction, ...result } = await (await isolation()).runIsolated("optimize", {
      bytes,
      password,
      maxBytes,
      imageDpi,
    }, { signal: context.signal, progress: context.progress });
    const made = result.bytes ? { ...result, bytes: result.bytes } : { ...input.pdf, warnings: result.warnings };
    const fields = { size_before: bytes.length, size_after: made.bytes.length, ...reduction };
    return addDerived({ inputs: [input], made, discardInput, fields }, context);
  },
});
