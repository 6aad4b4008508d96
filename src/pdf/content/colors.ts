import { PDFArray, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { numberAt } from "../core/objects.ts";
import type { Lexer } from "./lexer.ts";

/** How a colour's numbers are read. A tint stands for any space that needs a function or a table to be shown. */
export type ColorSpace = "gray" | "rgb" | "cmyk" | "tint" | "pattern";

/** What a fill or a stroke paints with. */
export interface PdfPaint {
  space: ColorSpace;
  /** 0xRRGGBB. For a tint or a pattern, only a stand-in. */
  color: number;
  pattern?: PDFObject;
}

export const BLACK: PdfPaint = { space: "gray", color: 0 };

const FAMILIES: Record<string, ColorSpace> = {
  "/DeviceGray": "gray",
  "/CalGray": "gray",
  "/DeviceRGB": "rgb",
  "/CalRGB": "rgb",
  "/DeviceCMYK": "cmyk",
  "/Pattern": "pattern",
};
const BY_COMPONENTS: Record<number, ColorSpace> = { 1: "gray", 3: "rgb", 4: "cmyk" };

export function colorSpaceOf(space: PDFObject | undefined): ColorSpace {
  const family = space instanceof PDFArray ? space.lookup(0) : space;
  const profile = space instanceof PDFArray && space.lookup(1);
  if (String(family) === "/ICCBased" && profile instanceof PDFRawStream) {
    return BY_COMPONENTS[numberAt(profile.dict, "N") ?? 0] ?? "tint";
  }
  return (family instanceof PDFName && FAMILIES[family.asString()]) || "tint";
}

export function isExact({ space }: PdfPaint): boolean {
  return space !== "tint" && space !== "pattern";
}

/** The colour that the operands of the current operation give. */
export function paintFrom(operands: Lexer, space: ColorSpace): PdfPaint {
  const last = operands.number(0);
  if (space === "rgb") return { space, color: packed(operands.number(2), operands.number(1), last) };
  if (space === "cmyk") {
    const light = (fromLast: number): number => (1 - operands.number(fromLast)) * (1 - last);
    return { space, color: packed(light(3), light(2), light(1)) };
  }
  const grey = space === "gray" ? last : space === "tint" ? 1 - last : 0;
  return { space, color: packed(grey, grey, grey) };
}

function packed(red: number, green: number, blue: number): number {
  return level(red) << 16 | level(green) << 8 | level(blue);
}

function level(share: number): number {
  return Math.round(Math.min(Math.max(share, 0), 1) * 255);
}
