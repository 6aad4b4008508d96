import { themeOf } from "../../model/design.ts";
import { DEFAULT_LINE_SPACING } from "../../model/theme.ts";
import { defineTool } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS, PLACE_PARAMETERS } from "./add-block.ts";
import { COLOR, colorArgument, FONT_SIZE, FONT_STYLE, LENGTH, styleArgument } from "./arguments.ts";

export const addText = defineTool({
  name: "add_text",
  description: "Add plain text in the current font. It wraps and breaks across pages, with no space around it; " +
    'text "" is a blank line. For headings and spaced paragraphs use add_markdown.',
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    text: { type: "string", keepsEmpty: true, audit: "content" },
    ...PLACE_PARAMETERS,
    width: { ...LENGTH, description: "0 or unset: to the right margin" },
    line_height: { ...LENGTH, description: "Points; at least 1.25 × the font size" },
    font_size: FONT_SIZE,
    style: FONT_STYLE,
    align: { type: "string", enum: ["left", "center", "right", "justify"] },
    color: COLOR,
  },
  required: ["document_id", "text"],
  run: (args, context) =>
    addBlocks(args, context, async (font, { design }) => {
      const { text, font_size, color } = args;
      const style = font_size === undefined && color === undefined && args.style === undefined ? font : {
        ...font,
        ...args.style !== undefined && styleArgument(args.style),
        size: font_size ?? font.size,
        color: color === undefined ? font.color : await colorArgument(color),
      };
      const lineSpacing = Math.max(
        DEFAULT_LINE_SPACING,
        args.line_height ? args.line_height / style.size : themeOf(design).lineSpacing,
      );
      return { kind: "text", text, style, align: args.align, lineSpacing };
    }),
});
