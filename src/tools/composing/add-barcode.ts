import { defineTool, lazy } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS, PLACE_PARAMETERS } from "./add-block.ts";
import { LENGTH, SIDE_ALIGN } from "./arguments.ts";

const encoder = lazy(() => import("../../graphics/barcode-encoder.ts"));

export const addBarcode = defineTool({
  name: "add_barcode",
  description: "Add a vector barcode. width (points) includes its white border.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    type: { type: "string", enum: ["qr", "code128", "ean13", "datamatrix"] },
    data: { type: "string", description: "Any text; ASCII for code128; 12 or 13 digits for ean13", audit: "content" },
    ...PLACE_PARAMETERS,
    width: LENGTH,
    align: SIDE_ALIGN,
    alt: { type: "string", description: "For screen readers; default: the data", audit: "content" },
  },
  required: ["document_id", "type", "data"],
  run: (args, context) =>
    addBlocks(args, context, async (font) => {
      const { type, data, width, align, alt } = args;
      const barcode = {
        type,
        ...(await encoder()).encodeBarcode(type, data),
        width: width || undefined,
        alt,
        style: font,
      };
      return { kind: "barcode", barcode, align };
    }),
});
