import { UserError } from "../../model/errors.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { DERIVE_PARAMETERS } from "./derived.ts";
import { inputOf, runEdit } from "./run-edit.ts";

const MAX_VALUE_LENGTH = 100_000;

export const fillForm = defineTool({
  name: "fill_form",
  description: "Fill the form_fields that open_pdf lists, in any script, into a new document.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    fields: {
      type: "array",
      audit: "secret",
      items: {
        type: "object",
        properties: {
          name: { type: "string" },
          value: {
            type: "string",
            keepsEmpty: true,
            description: 'Text, an option, or "true"/"false" for a check box',
          },
          values: { type: "array", items: { type: "string" }, description: "For a multiple-choice list" },
        },
        required: ["name"],
      },
    },
    flatten: { type: "boolean", description: "Make the values fixed page content" },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run(args, context) {
    const fields = (args.fields ?? []).map(({ name, value, values }, index) => {
      if ((value === undefined) === (values === undefined)) {
        throw new UserError(
          "invalid_argument",
          `fields[${index}] needs either value or values. To clear a field, give "".`,
        );
      }
      if ((value?.length ?? 0) > MAX_VALUE_LENGTH) {
        throw new UserError(
          "limit_exceeded",
          `fields[${index}] has more than ${MAX_VALUE_LENGTH} characters. Shorten it.`,
        );
      }
      return { name, values: values ?? [value!] };
    });
    if (fields.length === 0 && !args.flatten) throw new UserError("invalid_argument", "Set fields, flatten or both.");
    const { id, pdf } = await inputOf(args.document_id, context);
    // Every fill measures all values anew.
    const input = { id, pdf: { ...pdf, warnings: pdf.warnings.filter(({ code }) => code !== "text_overflow") } };
    const derivation = { input, discardInput: args.discard_input, fields: { fields_filled: fields.length } };
    return runEdit("fill", { fields, flatten: args.flatten }, derivation, context);
  },
});
