import { orientationOf, oriented, paperSize } from "../../model/page.ts";
import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS } from "./add-block.ts";
import { ORIENTATION } from "./arguments.ts";

export const addPage = defineTool({
  name: "add_page",
  description:
    "Start a new page; an unset size or orientation is the document's. Content breaks across pages without it.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: { ...EDIT_PARAMETERS, page_size: { type: "string" }, orientation: ORIENTATION },
  required: ["document_id"],
  run: (args, context) =>
    addBlocks(args, context, (_font, { pageSize }) => {
      const paper = args.page_size === undefined ? pageSize : paperSize(args.page_size);
      const size = oriented(
        paper,
        args.orientation ?? (orientationOf(paper) === "landscape" ? "landscape" : orientationOf(pageSize)),
      );
      return { kind: "page", size };
    }),
});
