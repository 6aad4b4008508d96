import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS, PLACE_PARAMETERS } from "./add-block.ts";
import { LENGTH, SIDE_ALIGN } from "./arguments.ts";
import { readImage, SOURCE } from "./reading.ts";

export const addImage = defineTool({
  name: "add_image",
  description: "Add a PNG, JPEG, GIF, WebP or SVG. It keeps its shape, within width and height (points) and the page.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    source: { ...SOURCE, description: "A file path, data: URI or base64; never a URL" },
    ...PLACE_PARAMETERS,
    width: LENGTH,
    height: LENGTH,
    align: SIDE_ALIGN,
    alt: { type: "string", description: "What it shows, for screen readers", audit: "content" },
  },
  required: ["document_id", "source"],
  run: (args, context) =>
    addBlocks(args, context, async () => ({
      kind: "image",
      image: await readImage(args.source, context),
      width: args.width || undefined,
      height: args.height || undefined,
      align: args.align,
      alt: args.alt,
    })),
});
