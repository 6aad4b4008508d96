// The files that composing tools read.
import type { FileReader } from "../../boxes/stored-files.ts";
import type { Image } from "../../model/image.ts";
import { lazy, type ToolContext } from "../tool.ts";

export const SOURCE = { type: "string", audit: "source" } as const;

const images = lazy(() => import("../../images/load.ts"));
const decoding = lazy(() => import("../../markup/decode.ts"));

export async function readImage(source: string, context: ToolContext, beside?: string): Promise<Image> {
  const { bytes } = await context.readSource(source, beside);
  return (await images()).loadImage(bytes);
}

export async function readText(
  source: string,
  context: ToolContext,
): Promise<{ text: string; path?: string; mediaType?: string }> {
  const { bytes, path, mediaType } = await context.readSource(source);
  return { text: (await decoding()).decodeText(bytes), path, mediaType };
}

/** Markup that came in the call, or else in its `source`. */
export async function readMarkup(
  inline: string | undefined,
  source: string | undefined,
  context: ToolContext,
): Promise<{ text: string; path?: string }> {
  return inline === undefined ? await readText(source!, context) : { text: inline };
}

/** `path` is the markup's own file, where the relative paths in it start. */
export function fileReader(context: ToolContext, path?: string): FileReader {
  return {
    read: (source, beside = path) => context.readSource(source, beside),
    image: (source, beside = path) => readImage(source, context, beside),
  };
}
