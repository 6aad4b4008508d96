import { UserError } from "../../model/errors.ts";
import { defineTool } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import { addDerived, isolation } from "./derived.ts";
import { MAX_REPLY_BYTES, portionOf } from "./portions.ts";
import { inputOf } from "./run-edit.ts";

export const comparePdfs = defineTool({
  name: "compare_pdfs",
  description: "List the words and pictures that changed between two versions, and make a marked-up copy.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_ids: { type: "array", items: { type: "string" }, description: "The old, then the new" },
    offset: { type: "integer", minimum: 0 },
  },
  required: ["document_ids"],
  async run({ document_ids, offset = 0 }, context) {
    if (document_ids.length !== 2) {
      throw new UserError("invalid_argument", "document_ids takes two ids: the old version's, then the new one's.");
    }
    const inputs = [await inputOf(document_ids[0], context), await inputOf(document_ids[1], context)];
    const files = inputs.map(({ pdf: { bytes, password } }) => ({ bytes, password })),
      { runIsolated } = await isolation();
    const [old, current] = await Promise.all(files.map((file) => runIsolated("readVersion", file, context.signal)));
    const comparison = { ...files[1], old, current, marked: offset === 0 };
    const { changes, copy } = await runIsolated("compare", comparison, context.signal);
    const { items, next } = portionOf(changes, offset, MAX_REPLY_BYTES);
    const fields = { change_count: changes.length, changes: items, ...next && { next_offset: next } };
    if (!copy) return { kind: "data", data: fields };
    // The copy quotes the old version, so it is never less protected than that.
    const password = files[1].password ?? files[0].password;
    const result = await addDerived({ inputs: [inputs[1]], made: copy, password, fields }, context);
    const unread = Object.entries({ Old: old, New: current }).flatMap(([name, { warnings }]) =>
      warnings.map((warning) => ({ ...warning, message: `${name} version: ${warning.message}` }))
    );
    if (result.kind !== "data" || unread.length === 0) return result;
    const warnings = [result.data.warnings ?? [], warningsField(unread).warnings].flat();
    return { kind: "data", data: { ...result.data, warnings } };
  },
});
