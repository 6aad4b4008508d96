import { type PDFContext, PDFString } from "pdf-lib";
import { deflatedStream, type Entries } from "../deflate.ts";

/** CIE XYZ of the white point, and of sRGB's red, green and blue adapted to it. */
const D50 = [0.9642, 1, 0.8249];
const PRIMARIES = [[0.43607, 0.22249, 0.01392], [0.38515, 0.71687, 0.09708], [0.14307, 0.06061, 0.7141]];
const NAME = "sRGB IEC61966-2.1";
const HEADER_SIZE = 128, TAG_ENTRY_SIZE = 12, ILLUMINANT_OFFSET = 68;

let profile: Uint8Array | undefined;

/** Declares the file's RGB and grey to be sRGB, which PDF/A also takes as the space in which transparency blends. */
export function outputIntent(context: PDFContext): Entries {
  return {
    Type: "OutputIntent",
    S: "GTS_PDFA1",
    OutputConditionIdentifier: PDFString.of(NAME),
    DestOutputProfile: context.register(deflatedStream(context, profile ??= srgbProfile(), { N: 3 })),
  };
}

/** An ICC 2.1 display profile, built from sRGB's definition so that no one's file has to be shipped. */
function srgbProfile(): Uint8Array {
  const levels = Array.from({ length: 256 }, (_, level) => Math.round(linearLight(level / 255) * 0xffff));
  const curve = [...typed("curv"), ...uint32(levels.length), ...levels.flatMap(uint16)];
  const [wtpt, rXYZ, gXYZ, bXYZ] = [D50, ...PRIMARIES].map((color) => [...typed("XYZ "), ...color.flatMap(fixed)]);
  const noTranslations = new Array(78).fill(0);
  const desc = [...typed("desc"), ...uint32(NAME.length + 1), ...ascii(NAME), 0, ...noTranslations];
  const cprt = [...typed("text"), ...ascii("No copyright"), 0];
  const tags = Object.entries({ desc, cprt, wtpt, rXYZ, gXYZ, bXYZ, rTRC: curve, gTRC: curve, bTRC: curve });

  const dataOffset = HEADER_SIZE + 4 + tags.length * TAG_ENTRY_SIZE;
  const directory = uint32(tags.length), data: number[] = [];
  for (const [signature, bytes] of tags) {
    directory.push(...ascii(signature), ...uint32(dataOffset + data.length), ...uint32(bytes.length));
    data.push(...bytes, ...new Array(-bytes.length & 3).fill(0));
  }
  const file = new Uint8Array(dataOffset + data.length);
  const version = [2, 0x10, 0, 0], date = [2026, 1, 1, 0, 0, 0].flatMap(uint16);
  file.set([...uint32(file.length), ...uint32(0), ...version, ...ascii("mntrRGB XYZ "), ...date, ...ascii("acsp")]);
  file.set(D50.flatMap(fixed), ILLUMINANT_OFFSET);
  file.set([...directory, ...data], HEADER_SIZE);
  return file;
}

function linearLight(level: number): number {
  return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
}

function typed(signature: string): number[] {
  return [...ascii(signature), ...uint32(0)];
}

function fixed(value: number): number[] {
  return uint32(Math.round(value * 0x10000));
}

function uint32(value: number): number[] {
  return [...uint16(value >>> 16), ...uint16(value & 0xffff)];
}

function uint16(value: number): number[] {
  return [value >> 8, value & 255];
}

function ascii(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
