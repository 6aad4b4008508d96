import type { Band } from "../../model/document.ts";
import type { TextStyle } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";
import { type ArgumentsOf, defineTool, DOCUMENT_ID, type ToolContext } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import { sessions } from "./add-block.ts";
import { LENGTH, SIDE_ALIGN } from "./arguments.ts";
import { readImage, SOURCE } from "./reading.ts";

const TEXT_SIZE = 9;
const IMAGE_HEIGHT = 22;
const TEXT = { type: "string", audit: "content" } as const;
const BAND = {
  type: "object",
  properties: { left: TEXT, center: TEXT, right: TEXT, image: SOURCE, image_align: SIDE_ALIGN, image_height: LENGTH },
} as const;

export const setHeaderFooter = defineTool({
  name: "set_header_footer",
  description:
    "Set the header and footer of every page. Texts may hold {page}, {page:roman}, {pages}, {title}, {section} and {date}; " +
    "image is a file path or data: URI. One left unset stays as it is; {} removes it.",
  tier: "core",
  risk: "caution",
  annotations: { destructiveHint: false, idempotentHint: true },
  parameters: { document_id: DOCUMENT_ID, header: BAND, footer: BAND, skip_first_page: { type: "boolean" } },
  required: ["document_id"],
  async run({ document_id, header, footer, skip_first_page }, context) {
    const session = await (await sessions()).Session.open(document_id, context);
    const { font: { family, language }, bands: old, design } = session.document;
    const style = { family, language, size: TEXT_SIZE, color: PALETTE.muted };
    const bands = {
      header: header ? await bandOf(header, style, context) : old.header,
      footer: footer ? await bandOf(footer, style, context) : old.footer,
      skipFirstPage: skip_first_page ?? old.skipFirstPage,
      ...design && { given: { ...old.given, ...header && { header: true }, ...footer && { footer: true } } },
      date: today([header ?? old.header, footer ?? old.footer], language),
    };
    await session.change({ kind: "bands", bands });
    const { pageSize, margins } = session.document, warnings = session.layout.bands.warnings(pageSize, margins);
    return { kind: "data", data: { document_id, position: session.position, ...warningsField(warnings) } };
  },
});

async function bandOf(
  given: ArgumentsOf<typeof BAND.properties>,
  style: TextStyle,
  context: ToolContext,
): Promise<Band | undefined> {
  const { left, center, right, image } = given;
  if (!image) return left || center || right ? { left, center, right, style } : undefined;
  const picture = {
    image: await readImage(image, context),
    height: given.image_height || IMAGE_HEIGHT,
    align: given.image_align,
  };
  return { left, center, right, picture, style };
}

/** Only where it is printed, since the first use of a calendar is slow. */
function today(bands: (Pick<Band, "left" | "center" | "right"> | undefined)[], language = "en-GB"): string | undefined {
  if (!bands.some((band) => `${band?.left}${band?.center}${band?.right}`.includes("{date}"))) return undefined;
  try {
    return new Date().toLocaleDateString(language, { dateStyle: "long" });
  } catch {
    return new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  }
}
