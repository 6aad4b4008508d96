import { Buffer } from "node:buffer";
import type { Artwork, Raster } from "../../model/image.ts";
import { type DecodedPicture, SCREEN_DPI } from "../bitmap.ts";
import { SIGNATURE } from "../png/chunks.ts";

/** An image inside an SVG. */
export interface Embedded {
  href: string;
  content: Raster | Artwork;
}

const WIDTH_AT = 16, HEIGHT_AT = 20, INDEX_AT = 24;

/** The start of a PNG, from which resvg takes the size, and then the image's index. */
export function placeholderFor({ width, height, content }: DecodedPicture, index: number): string {
  const scale = content.kind === "raster"
    ? Math.max(content.columns, content.rows) / Math.max(width, height)
    : SCREEN_DPI / 72;
  const bytes = Buffer.alloc(INDEX_AT + 4);
  bytes.write(`${SIGNATURE}\0\0\0\rIHDR`, "latin1");
  bytes.writeUInt32BE(Math.max(1, Math.round(width * scale)), WIDTH_AT);
  bytes.writeUInt32BE(Math.max(1, Math.round(height * scale)), HEIGHT_AT);
  bytes.writeUInt32BE(index, INDEX_AT);
  return `data:image/png;base64,${bytes.toString("base64")}`;
}

export function readPlaceholder(uri: string): { width: number; height: number; index: number } {
  const bytes = Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64");
  const [width, height, index] = [WIDTH_AT, HEIGHT_AT, INDEX_AT].map((at) => bytes.readUInt32BE(at));
  return { width, height, index };
}
