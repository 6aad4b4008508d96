import { UserError } from "../../model/errors.ts";
import { defineTool, type ToolContext } from "../tool.ts";
import { addDerived, DERIVE_PARAMETERS, inheritedPassword, type Input, isolation, openSource } from "./derived.ts";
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
    const inputs: Input[] = [];
    let size = 0, pagesBefore = 0;
    for (const name of names) {
      const input = await (sources.length > 0 ? sourceInput(name, inputs.length + 1, context) : inputOf(name, context));
      size += input.pdf.bytes.length;
      if (size > MAX_INPUT_MIB * 2 ** 20) {
        throw new UserError("limit_exceeded", `The inputs come to more than ${MAX_INPUT_MIB} MiB. Merge fewer.`);
      }
      inputs.push(renumbered(input, (pageNumber) => pagesBefore + pageNumber));
      pagesBefore += input.pdf.pageCount;
      context.progress(inputs.length, names.length + 1);
    }
    password ??= inheritedPassword(inputs);
    const pdfs = inputs.map(({ pdf }) => ({ bytes: pdf.bytes, password: pdf.password }));
    const made = await (await isolation()).runIsolated("merge", { pdfs }, context.signal);
    return addDerived({ inputs, made, password, discardInput: discard_input }, context);
  },
});

async function sourceInput(source: string, position: number, context: ToolContext): Promise<Input> {
  try {
    return { pdf: await openSource(source, undefined, context) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const cause = error.code === "password_required"
      ? "It needs a password. Open it with open_pdf, and merge document_ids."
      : error.message;
    throw new UserError(error.code, `Input ${position}: ${cause}`);
  }
}
