import type { Image, Raster } from "../model/image.ts";
import type { Matrix } from "../model/matrix.ts";
import { compressed, hasText, view } from "./bytes.ts";
import { MAX_PROFILE_BYTES } from "./limits.ts";

export type EncodedPixels = Omit<Raster, "kind" | "matrix" | "profile">;
export type DecodedPicture = Omit<Image, "id">;

/** What a file says about its pixels. */
export interface Declared {
  /** As in EXIF. */
  orientation?: number;
  /** Dots per inch, across and down. */
  resolution?: [number, number];
  profile?: Uint8Array;
  animated?: boolean;
}

export const SCREEN_DPI = 96;

const UPRIGHT: Matrix[] = [
  [1, 0, 0, 1, 0, 0],
  [-1, 0, 0, 1, 1, 0],
  [-1, 0, 0, -1, 1, 1],
  [1, 0, 0, -1, 0, 1],
  [0, -1, -1, 0, 1, 1],
  [0, -1, 1, 0, 0, 1],
  [0, 1, 1, 0, 0, 0],
  [0, 1, -1, 0, 1, 0],
];

const ANIMATION = {
  code: "animated_image",
  message: "Only the first frame of an animated image is shown. To show another, export that frame.",
};

export function bitmapPicture(pixels: EncodedPixels, declared: Declared = {}): DecodedPicture {
  const { orientation = 1, profile } = declared;
  const [across, down] = credibleResolution(declared.resolution);
  const size = [pixels.columns * 72 / across, pixels.rows * 72 / down];
  const [width, height] = orientation > 4 ? size.reverse() : size;
  const content: Raster = { kind: "raster", ...pixels, matrix: UPRIGHT[orientation - 1] };
  if (profile && suitsArchiving(profile, pixels.channels)) content.profile = compressed(profile);
  return { width, height, content, ...declared.animated && { warnings: [{ ...ANIMATION }] } };
}

/** Programs write 1 or 72 when they have nothing to say, so only a resolution above the screen's is believed. */
function credibleResolution([across, down]: [number, number] = [0, 0]): [number, number] {
  const low = Math.min(across, down), high = Math.max(across, down);
  return Math.round(high) > SCREEN_DPI && high <= 4800 && high <= low * 4 ? [across, down] : [SCREEN_DPI, SCREEN_DPI];
}

/** Whether an ICC profile is whole, describes these channels and is of a kind that PDF/A admits. */
function suitsArchiving(bytes: Uint8Array, channels: Raster["channels"]): boolean {
  const profile = view(bytes);
  return profile.length >= 132 && profile.length <= MAX_PROFILE_BYTES && profile.readUInt32BE(0) <= profile.length &&
    profile[8] >= 2 && profile[8] <= 4 && hasText(profile, 36, "acsp") &&
    ["mntr", "prtr", "scnr", "spac"].some((deviceClass) => hasText(profile, 12, deviceClass)) &&
    hasText(profile, 16, { 1: "GRAY", 3: "RGB ", 4: "CMYK" }[channels]);
}
