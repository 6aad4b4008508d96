import type { Buffer } from "node:buffer";
import { hasText } from "./bytes.ts";

const ORIENTATION_TAG = 0x0112, ENTRY_BYTES = 12;

/** The orientation, 1 to 8, in an EXIF block. Like a photo viewer, it ignores a block that makes no sense. */
export function exifOrientation(block: Buffer): number | undefined {
  const tiff = hasText(block, 0, "Exif\0\0") ? block.subarray(6) : block;
  if (tiff.length < 8) return undefined;
  const little = hasText(tiff, 0, "II");
  const read = (at: number, size: number): number => little ? tiff.readUIntLE(at, size) : tiff.readUIntBE(at, size);
  const directory = read(4, 4);
  if (directory + 2 > tiff.length) return undefined;
  const end = Math.min(tiff.length, directory + 2 + read(directory, 2) * ENTRY_BYTES);
  for (let at = directory + 2; at + ENTRY_BYTES <= end; at += ENTRY_BYTES) {
    if (read(at, 2) !== ORIENTATION_TAG) continue;
    const isLong = read(at + 2, 2) === 4;
    const orientation = read(at + 8, isLong ? 4 : 2);
    return orientation >= 1 && orientation <= 8 ? orientation : undefined;
  }
  return undefined;
}
