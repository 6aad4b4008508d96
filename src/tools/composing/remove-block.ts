import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { sessions } from "./add-block.ts";

export const removeBlock = defineTool({
  name: "remove_block",
  description: "Remove a block, or all the blocks of one call. What follows reflows.",
  tier: "core",
  risk: "caution",
  annotations: { destructiveHint: true, idempotentHint: true },
  parameters: { document_id: DOCUMENT_ID, block_id: { type: "string" } },
  required: ["document_id", "block_id"],
  async run({ document_id, block_id }, context) {
    const session = await (await sessions()).Session.open(document_id, context);
    await session.remove(block_id);
    return { kind: "data", data: { document_id, position: session.position } };
  },
});
