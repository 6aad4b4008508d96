import { UserError } from "../../model/errors.ts";
import type { InputPdf } from "../../pdf/core/file.ts";
import { defineTool, type ToolContext } from "../tool.ts";
import { addDerived, DERIVE_PARAMETERS, inheritedPassword, type InputDocument, isolation, readPdf } from "./derived.ts";
import { inputOf, renumbered } from "./run-edit.ts";

const MAX_INPUTS = 500;
const MAX_INPUT_MIB = 512;

export const mergePdfs = defineTool({
  name: "merge_pdfs",
  description: "Join PDFs in order into a new document, keeping forms, bookmarks, links and attachments. " +
    "Give document_ids or sources.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_ids: { type: "array", items: { type: "string" } },
    sources: { type: "array", items: { type: "string" }, description: "Paths or base64", audit: "source" },
    password: { type: "string", description: "Protects the result", audit: "secret" },
    ...DERIVE_PARAMETERS,
  },
  required: [],
  async run({ document_ids = [], sources = [], password, discard_input }, context) {
    if ((document_ids.length > 0) === (sources.length > 0)) {
      throw new UserError(
        "invalid_argument",
        "Give either document_ids or sources. To mix them, open_pdf the sources first.",
      );
    }
    const names = [...document_ids, ...sources];
    if (names.length > MAX_INPUTS) {
      throw new UserError("limit_exceeded", `More than ${MAX_INPUTS} inputs. Merge them in groups, then merge those.`);
    }
    const inputs: InputDocument[] = [], pdfs: InputPdf[] = [], opened = document_ids.length > 0;
    let size = 0, pagesBefore = 0;
    for (const name of names) {
      if (opened) {
        const input = await inputOf(name, context);
        inputs.push(renumbered(input, (pageNumber) => pagesBefore + pageNumber));
        pdfs.push({ bytes: input.pdf.bytes, password: input.pdf.password });
        pagesBefore += input.pdf.pageCount;
      } else pdfs.push({ bytes: await readInput(name, pdfs.length + 1, context) });
      size += pdfs.at(-1)!.bytes.length;
      if (size > MAX_INPUT_MIB * 2 ** 20) {
        throw new UserError("limit_exceeded", `The inputs come to more than ${MAX_INPUT_MIB} MiB. Merge fewer.`);
      }
      context.progress(pdfs.length, names.length + 1);
    }
    const merger = { pdfs, opened, newPassword: password !== undefined };
    password ??= inheritedPassword(inputs);
    const { checked, ...made } = await (await isolation()).runIsolated("merge", merger, context.signal);
    inputs.push(
      ...checked.map((pdf, at): InputDocument => ({ pdf: { kind: "opened", revision: 0, ...pdfs[at], ...pdf } })),
    );
    return addDerived({ inputs, made, password, discardInput: discard_input }, context);
  },
});

async function readInput(source: string, position: number, context: ToolContext): Promise<Uint8Array> {
  try {
    return await readPdf(source, context);
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.code, `Input ${position}: ${error.message}`) : error;
  }
}
