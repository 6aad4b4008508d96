import { Buffer } from "node:buffer";
import { assert } from "@std/assert";
import * as fc from "fast-check";
import { loadImage } from "../../src/images/load.ts";
import { UserError } from "../../src/model/errors.ts";
import { VECTORS } from "./drawings.ts";
import { animatedWebp, big32, exif, gif, jpeg, jpegSegment, png, svg, webp } from "./files.ts";

const still = await webp(6, 4, (x, y) => [x * 40, y * 60, 0, 200], { lossless: 1 });
const chunks = { PLTE: [1, 2, 3, 4, 5, 6], tRNS: [9], eXIf: exif(6), pHYs: [...big32(9000), ...big32(9000), 1] };
const segments = [jpegSegment(0xe0, "JFIF\0", [1, 1, 1, 0, 99, 0, 99, 0, 0]), jpegSegment(0xe1, "Exif\0\0", exif(3))];
const FILES = {
  PNG: [png({ width: 9, height: 9, type: 3, bits: 2, interlaced: true, chunks, samples: (x) => [x & 3] }), 1000],
  JPEG: [jpeg([[[9, 99, 199]]], { segments }), 1000],
  GIF: [gif([[0, 0, 0], [9, 9, 9], [1, 2, 3], [4, 5, 6]], [[[0, 1], [2, 3]]], { transparent: 1 }), 500],
  WebP: [animatedWebp(still, 6, 4, 2), 150],
  SVG: [svg(VECTORS["a gradient that fades"] + VECTORS["a clip of two shapes"]), 25],
};

for (const [format, [file, numRuns]] of Object.entries(FILES)) {
  const name = `a ${format} with changed bytes loads with a real size or gets a clear error`;
  Deno.test({ name, sanitizeOps: false, sanitizeResources: false }, async () => {
    const byte = format === "SVG" ? fc.constantFrom(...Buffer.from("09-.e ")) : fc.nat(255);
    const changes = fc.array(fc.tuple(fc.nat(file.length - 1), byte), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(changes, async (list) => {
      const changed = Buffer.from(file);
      for (const [at, value] of list) changed[at] = value;
      const outcome = await loadImage(changed).catch((error) => error);
      if (outcome instanceof Error && !(outcome instanceof UserError)) throw outcome;
      assert(outcome instanceof UserError || (outcome.width * outcome.height > 0 && isFinite(outcome.width)));
    });
    await fc.assert(property, { seed: 7, numRuns });
  });
}
