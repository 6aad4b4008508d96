import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS } from "./add-block.ts";
import { oneOf } from "./arguments.ts";
import { DATA, givenMarkup } from "./markup.ts";
import { ENCODING, SOURCE } from "./reading.ts";

export const addHtml = defineTool({
  name: "add_html",
  description:
    "Add HTML and CSS, set as Chromium prints it: flex, grid, floats, positioning, gradients, inline SVG, @page, " +
    "@font-face, fillable form controls, and Tailwind or Bootstrap from their CDN links. A doctype, html or body brings " +
    "a browser's defaults; a fragment keeps the document's look. Media queries see 741px (no md:). " +
    "No script runs and no URL is fetched: use file paths or data: URIs.",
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
