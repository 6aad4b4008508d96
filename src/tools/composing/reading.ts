// The files that composing tools read.
import type { FileReader } from "../../boxes/stored-files.ts";
import type { Image } from "../../model/image.ts";
import { lazy, type ToolContext } from "../tool.ts";

export const SOURCE = { type: "string", audit: "source" } as const;
export const ENCODING = { type: "string", description: "Of a file that states none, such as windows-1252" } as const;

const images = lazy(() => import("../../images/load.ts"));
const decoding = lazy(() => import("../../markup/encoding.ts"));

export async function readImage(source: string, context: ToolContext, beside?: string): Promise<Image> {
  const { bytes } = await context.readSource(source, beside);
  return (await images()).loadImage(bytes);
}

export async function readText(
  source: string,
  context: ToolContext,
  encoding?: string,
): Promise<{ text: string; path?: string; mediaType?: string }> {
  const { bytes, path, mediaType, charset } = await context.readSource(source);
  return { text: (await decoding()).decodeFile(bytes, { encoding, charset }), path, mediaType };
}

/** `path` is the markup's own file, where the relative paths in it start. */
export function fileReader(context: ToolContext, path?: string): FileReader {
  return {
    read: (source, beside = path) => context.readSource(source, beside),
    image: (source, beside = path) => readImage(source, context, beside),
  };
}
