import { createHash } from "node:crypto";
import { UserError } from "../model/errors.ts";
import type { Image } from "../model/image.ts";
import type { DecodedPicture } from "./bitmap.ts";
import { view } from "./bytes.ts";

/** Formats that people have and that we do not read, by how their files begin. */
const OTHER_FORMATS: [name: string, start: RegExp][] = [
  ["a PDF", /^%PDF-/],
  ["an AVIF", /^.{4}ftypavi/s],
  ["a HEIC", /^.{4}ftyp(hei|hev|mif|msf)/s],
  ["a TIFF", /^(II\*\0|MM\0\*)/],
  ["a BMP", /^BM/],
  ["an ICO", /^\0{2}.\0/s],
  ["a UTF-16 text", /^(\xff\xfe|\xfe\xff)/],
];

/** Checks a PNG, JPEG, GIF, WebP or SVG file, told apart by content, and prepares it for embedding. */
export async function loadImage(bytes: Uint8Array): Promise<Image> {
  const picture = await loadPicture(bytes);
  return { id: createHash("sha256").update(bytes).digest("base64url"), ...picture };
}

async function loadPicture(bytes: Uint8Array, insideSvg = false): Promise<DecodedPicture> {
  const file = view(bytes);
  const start = file.toString("latin1", 0, 1024);
  if (start.startsWith("\x89PNG")) return (await import("./png/read.ts")).readPng(file);
  if (start.startsWith("\xff\xd8")) return (await import("./jpeg.ts")).readJpeg(file);
  if (/^GIF8[79]a/.test(start)) return (await import("./gif.ts")).readGif(file);
  if (/^RIFF.{4}WEBP/s.test(start)) return (await import("./webp.ts")).readWebp(file);
  if (/^(\xef\xbb\xbf)?\s*</.test(start)) {
    const { readSvg } = await import("./svg/read.ts");
    return readSvg(file, insideSvg ? undefined : (embedded) => loadPicture(embedded, true));
  }
  const format = OTHER_FORMATS.find(([, pattern]) => pattern.test(start))?.[0];
  const found = format ? `${format} file` : file.length ? "not an image" : "empty";
  throw new UserError("unsupported_image", `The source is ${found}. Use PNG, JPEG, GIF, WebP or SVG in UTF-8.`);
}
