import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS } from "./add-block.ts";
import { oneOf } from "./arguments.ts";
import { DATA, givenMarkup } from "./markup.ts";
import { ENCODING, SOURCE } from "./reading.ts";

export const addHtml = defineTool({
  name: "add_html",
  description:
    "Add HTML and CSS, set as a browser prints it: flex, grid, floats, positioning, transforms, gradients, shadows, " +
    "inline SVG, @page, @font-face, fillable form controls. Links to Tailwind, Bootstrap and Google Fonts work offline. " +
    "A whole document gets a browser's defaults, a fragment ours. No script runs; src is a file path or data: URI, never a URL.",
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
