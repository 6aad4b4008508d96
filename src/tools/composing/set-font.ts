import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { sessions } from "./add-block.ts";
import { COLOR, colorArgument, FONT_SIZE, FONT_STYLE, knownFamily, styleArgument } from "./arguments.ts";

export const setFont = defineTool({
  name: "set_font",
  description: "Set the font for what is added next: text, and the base for tables, Markdown and HTML. " +
    "Starts as helvetica 11. Every script works in every family. Unset arguments stay as they are.",
  tier: "core",
  risk: "caution",
  annotations: { destructiveHint: false, idempotentHint: true },
  parameters: {
    document_id: DOCUMENT_ID,
    family: {
      type: "string",
      description: "helvetica, times, courier, inter, source serif, or another that diagnostic_doctor lists",
    },
    style: FONT_STYLE,
    size: FONT_SIZE,
    color: COLOR,
  },
  required: ["document_id"],
  async run({ document_id, family, style, size, color }, context) {
    const session = await (await sessions()).Session.open(document_id, context), old = session.document.font;
    const font = {
      ...old,
      ...style !== undefined && styleArgument(style),
      family: family === undefined ? old.family : await knownFamily(family),
      size: size ?? old.size,
      color: color === undefined ? old.color : await colorArgument(color),
    };
    await session.change({ kind: "font", font });
    const letters = (font.bold ? "B" : "") + (font.italic ? "I" : "") + (font.underline ? "U" : "");
    return { kind: "text", text: `Font set to ${font.family} ${letters} ${font.size}pt on document ${document_id}.` };
  },
});
