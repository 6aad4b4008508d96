import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import jpeg from "jpeg-js";
import { reducedJpeg } from "../../../src/pdf/edit/images/jpeg/reduced.ts";
import { averaged } from "../../../src/pdf/edit/images/raster.ts";
import { needs, renderPixels, runOn } from "../../support/readers.ts";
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
    assert(reducedJpeg(coded, 0.5));
    const entries = () => ({ ColorSpace: options[1] === "Gray" ? "DeviceGray" : "DeviceRGB" });
    const original = await albumOf([{ ...PICTURE, coded, entries }]);
    for (const image_dpi of [50, 100]) {
      const { bytes, images_reduced } = await edited(original, "optimize_pdf", { image_dpi });
      const [after, before] = [await renderPixels(bytes, { scale: 0.5 }), await renderPixels(original, { scale: 0.5 })];
      assert(images_reduced === 1 && differenceOf(after, before) < 0.4, `${options}: ${differenceOf(after, before)}`);
    }
  }
});

Deno.test(needs("convert", "a progressive JPEG gives the very samples of a baseline one, at every size"), async () => {
  for (
    const options of [["-sampling-factor", "2x2"], ["-sampling-factor", "2x1"], ["-sampling-factor", "1x1"], [
      "-colorspace",
      "Gray",
    ]]
  ) {
    const coded = async (interlace) =>
      (await runOn(JPEG, "convert", "{}", ...options, "-interlace", interlace, "jpg:-")).bytes;
    const [baseline, progressive] = [await coded("None"), await coded("Plane")];
    for (let size = 1; size <= 6; size++) {
      const others = reducedJpeg(baseline, size / 8);
      reducedJpeg(progressive, size / 8, 0).forEach(({ data, width, height, stride }, channel) => {
        const differs = data.some((level, at) =>
          at % stride < width && at < stride * Math.floor(height) && level !== others[channel].data[at]
        );
        assert(!differs, `${options} at ${size}/8`);
      });
    }
  }
});

Deno.test(needs("jpegtran", "restart markers change no sample"), async () => {
  for (const coding of [[], ["-progressive"]]) {
    const planesWith = async (...options) =>
      reducedJpeg((await runOn(JPEG, "jpegtran", ...coding, ...options, "{}")).bytes, 0.5, 0);
    const plain = await planesWith();
    for (const interval of ["1", "1B", "7B"]) {
      const planes = await planesWith("-restart", interval);
      assertEquals(planes.map((plane, channel) => differenceOf(plane, plain[channel])), [0, 0, 0]);
    }
  }
});

Deno.test("each size gives the mean brightness of the pixels that a sample covers", () => {
  const { data } = jpeg.decode(JPEG, { useTArray: true });
  for (let size = 1; size <= 6; size++) {
    const [plane] = reducedJpeg(JPEG, size / 8), width = 75 * size, height = 49 * size;
    const rgb =
      averaged({ data, width: 600, height: 392, stride: 4 * 603, step: 4, order: [0, 1, 2] }, { width, height }).data;
    let error = 0;
    for (let at = 0; at < width * height; at++) {
      const level = plane.data[Math.floor(at / width) * plane.stride + at % width];
      error += Math.abs(level - 0.299 * rgb[3 * at] - 0.587 * rgb[3 * at + 1] - 0.114 * rgb[3 * at + 2]);
    }
    assert(error / (width * height) < 1, `${size}/8: ${error / (width * height)}`);
  }
});

async function fuzz(small) {
  assertEquals(reducedJpeg(small.subarray(0, small.length - 60), 0.5), undefined);
  const changes = fc.array(fc.tuple(fc.nat(small.length - 1), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(
    changes,
    (list) =>
      void reducedJpeg(list.reduce((bytes, [at, value]) => bytes.with(at, value), new Uint8Array(small)), 0.5, 0),
  );
  await fc.assert(property, { seed: 5, numRuns: 1500, unbiased: true });
}

const SMALL = jpeg.encode(photograph(40, 24), 80).data;

Deno.test("a damaged JPEG is declined or decoded, and never throws", () => fuzz(SMALL));

Deno.test(needs("convert", "nor does a damaged progressive one"), async () => {
  await fuzz((await runOn(SMALL, "convert", "{}", "-interlace", "Plane", "jpg:-")).bytes);
});
