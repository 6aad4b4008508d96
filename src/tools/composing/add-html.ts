import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS } from "./add-block.ts";
import { oneOf } from "./arguments.ts";
import { DATA, givenMarkup } from "./markup.ts";
import { ENCODING, SOURCE } from "./reading.ts";

export const addHtml = defineTool({
  name: "add_html",
  description:
    "Add HTML with inline CSS or <style>, for designed pages such as invoices and letters: colour, background, font, " +
    "alignment, width, padding, margin, borders, flex rows, page breaks. img src is a file path or data: URI; URLs are never fetched.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    html: { type: "string", audit: "content" },
    source: { ...SOURCE, description: "Instead: a file path or data: URI" },
    data: DATA,
    encoding: ENCODING,
  },
  required: ["document_id"],
  run: (args, context) =>
    addBlocks(args, context, () => {
      oneOf(args, "html", "source");
      return givenMarkup("html", args.html, args, context);
    }),
});
