import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { BOX_PARAMETERS, boxArgument, requireCount } from "./arguments.ts";
import { DERIVE_PARAMETERS } from "./derived.ts";
import { inputOf, runEdit } from "./run-edit.ts";

const MAX_FIELDS = 2000;

export const addFormFields = defineTool({
  name: "add_form_fields",
  description: "Put fillable fields on pages, into a new document. Repeat a radio's name for each button.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    fields: {
      type: "array",
      items: {
        type: "object",
        properties: {
          name: { type: "string" },
          type: { type: "string", enum: ["text", "checkbox", "radio", "dropdown", "list", "signature"] },
          ...BOX_PARAMETERS,
          options: { type: "array", items: { type: "string" } },
          label: { type: "string" },
        },
        required: ["name"],
      },
    },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id", "fields"],
  async run(args, context) {
    requireCount(args.fields, "fields", MAX_FIELDS);
    const fields = args.fields.map((field, index) => {
      const { name, type = "text", options, label } = field;
      return {
        name,
        type,
        options,
        label,
        box: boxArgument(field, `fields[${index}]`),
        pageNumber: field.page_number!,
      };
    });
    const input = await inputOf(args.document_id, context);
    return runEdit("addFields", { fields }, { input, discardInput: args.discard_input }, context);
  },
});
