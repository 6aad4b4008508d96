import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import jpeg from "jpeg-js";
import { reducedJpeg } from "../../src/pdf/edit/images/reduced-jpeg.ts";
import { needs, renderPixels, runOn } from "../support/readers.ts";
import { albumOf, differenceOf, photograph } from "./photographs.ts";
import { edited } from "./results.ts";

const PICTURE = photograph(603, 397), JPEG = jpeg.encode(PICTURE, 92).data;

Deno.test(needs("convert", "a JPEG shrinks to the same picture, however it is sampled or coded"), async () => {
  const kinds = [["-sampling-factor", "2x2"], ["-sampling-factor", "2x1"], ["-sampling-factor", "1x2"], [
    "-colorspace",
    "Gray",
  ], ["-interlace", "Plane"]];
  for (const options of kinds) {
    const { bytes: coded } = await runOn(JPEG, "convert", "{}", ...options, "jpg:-");
    assertEquals(!!reducedJpeg(coded, 0.5), options[0] !== "-interlace");
    const entries = () => ({ ColorSpace: options[1] === "Gray" ? "DeviceGray" : "DeviceRGB" });
    const original = await albumOf([{ ...PICTURE, coded, entries }]);
    for (const image_dpi of [50, 100]) {
      const { bytes, images_reduced } = await edited(original, "optimize_pdf", { image_dpi });
      const [after, before] = [await renderPixels(bytes, { scale: 0.5 }), await renderPixels(original, { scale: 0.5 })];
      assert(images_reduced === 1 && differenceOf(after, before) < 0.4, `${options}: ${differenceOf(after, before)}`);
    }
  }
});

Deno.test("a damaged JPEG is declined or decoded, and never throws", async () => {
  const small = jpeg.encode(photograph(40, 24), 80).data;
  assertEquals(reducedJpeg(small.subarray(0, small.length - 60), 0.5), undefined);
  const changes = fc.array(fc.tuple(fc.nat(small.length - 1), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(
    changes,
    (list) => void reducedJpeg(list.reduce((bytes, [at, value]) => bytes.with(at, value), new Uint8Array(small)), 0.5),
  );
  await fc.assert(property, { seed: 5, numRuns: 1500, unbiased: true });
});
