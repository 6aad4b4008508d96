import type { MarkupContext } from "../../markup/context.ts";
import type { Image } from "../../model/image.ts";
import type { TextStyle } from "../../model/style.ts";
import { resolveFamily } from "../../text/families.ts";
import { lazy, type ToolContext } from "../tool.ts";

export const SOURCE = { type: "string", audit: "source" } as const;

const images = lazy(() => import("../../images/load.ts"));
const decoding = lazy(() => import("../../markup/decode.ts"));

export async function readImage(source: string, context: ToolContext, beside?: string): Promise<Image> {
  const { bytes } = await context.readSource(source, beside);
  return (await images()).loadImage(bytes);
}

/** `path` is the markup's own file, where its images' relative paths start. */
export function markupContext(font: TextStyle, context: ToolContext, path?: string): MarkupContext {
  return { font, resolveFamily, loadImage: (source) => readImage(source, context, path) };
}

/** Markup that came in the call, or else in its `source`. */
export async function readMarkup(
  inline: string | undefined,
  source: string | undefined,
  context: ToolContext,
): Promise<{ text: string; path?: string }> {
  if (inline !== undefined) return { text: inline };
  const { bytes, path } = await context.readSource(source!);
  return { text: (await decoding()).decodeText(bytes), path };
}
