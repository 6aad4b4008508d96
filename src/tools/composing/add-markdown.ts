import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS } from "./add-block.ts";
import { oneOf } from "./arguments.ts";
import { DATA, givenMarkup } from "./markup.ts";
import { ENCODING, SOURCE } from "./reading.ts";

export const addMarkdown = defineTool({
  name: "add_markdown",
  description: "Add Markdown, the quickest way to a well-set document: CommonMark with tables, task lists, alerts, " +
    "footnotes, images, $TeX$, coloured code, Mermaid and inline HTML. Headings become bookmarks; a line [TOC] becomes linked contents; " +
    '"Figure 1. …" is a caption. ' +
    "Each top-level element is a block (b3.1, b3.2…) that can be replaced alone.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    markdown: { type: "string", audit: "content" },
    source: { ...SOURCE, description: "Instead: a file path or data: URI" },
    data: DATA,
    encoding: ENCODING,
  },
  required: ["document_id"],
  run: (args, context) =>
    addBlocks(args, context, () => {
      oneOf(args, "markdown", "source");
      return givenMarkup("markdown", args.markdown, args, context);
    }),
});
