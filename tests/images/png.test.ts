import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { loadImage } from "../../src/images/load.ts";
import { big32, exif, png, swappedProfile } from "./files.ts";
import { assertColor, assertRefused, BLUE, GREEN, RED, shown, WHITE } from "./support.ts";

const TYPES = [
  ["grey", 0, 1, [1, 2, 4, 8, 16]],
  ["RGB", 2, 3, [8, 16]],
  ["palette", 3, 1, [1, 2, 4, 8]],
  ["grey with alpha", 4, 2, [8, 16]],
  ["RGBA", 6, 4, [8, 16]],
];
const noise = (x, y, i) => Math.imul(x * 73 + y * 151 + i * 977 + 1, 2654435761) >>> 9;
const plain = (options) => png({ width: 24, height: 12, samples: (x) => x < 12 ? RED : BLUE, ...options });

for (const [name, type, channels, depths] of TYPES) {
  Deno.test(`a ${name} PNG has the right pixels at every depth, interlaced or not, with transparency or not`, async () => {
    const cases = depths.flatMap((bits) => [0, 1, 2, 3].map((flags) => [bits, flags & 1, flags & 2 && type < 4]));
    for (const [bits, interlaced, keyed] of cases) {
      const most = 2 ** bits - 1;
      const samples = (x, y) => Array.from({ length: channels }, (_, i) => noise(x, y, i) & most);
      const entry = (index) => [0, 1, 2, 3].map((i) => noise(index, 0, i) & 255);
      const entries = Array.from({ length: type === 3 ? most + 1 : 0 }, (_, index) => entry(index));
      const chunks = type === 3 ? { PLTE: entries.flatMap((color) => color.slice(0, 3)) } : {};
      const key = samples(2, 2);
      if (keyed) chunks.tRNS = type === 3 ? entries.map((color) => color[3]) : key.flatMap((v) => big32(v).slice(2));
      const { at } = await shown(png({ width: 13, height: 11, type, bits, interlaced, chunks, samples }));
      for (let pixel = 0; pixel < 13 * 11; pixel++) {
        const x = pixel % 13, y = Math.floor(pixel / 13), stored = samples(x, y);
        const values = type === 3 ? entry(stored[0]) : stored.map((value) => value * 255 / most);
        let alpha = type >= 4 || (type === 3 && keyed) ? values.at(-1) / 255 : 1;
        if (keyed && type !== 3 && `${stored}` === `${key}`) alpha = 0;
        const expected = [0, 1, 2].map((i) => values[values.length < 3 ? 0 : i] * alpha + 255 * (1 - alpha));
        assertColor(at(x, y), expected, 3, `at ${x},${y}; ${bits} bits, interlaced ${interlaced}, keyed ${keyed}`);
      }
    }
  });
}

Deno.test("an interlaced PNG of one pixel, whose later passes are empty, is drawn", async () => {
  assertColor((await shown(plain({ width: 1, height: 1, interlaced: true }))).at(0, 0), RED);
});

Deno.test("a PNG's compressed data is embedded as it is, and opaque alpha is dropped", async () => {
  const data = deflateSync(Buffer.from([0, ...RED, ...GREEN]), { level: 0 });
  assert(Buffer.from((await shown(png({ width: 2, height: 1, data }))).pdf).includes(data));
  assertEquals((await loadImage(plain({ type: 6, samples: () => [...WHITE, 255] }))).content.alpha, undefined);
});

Deno.test("the natural size follows a declared resolution above the screen's, and is otherwise 96 dpi", async () => {
  for (const [perMetre, width] of [[11811, 5.76], [2835, 18], [39, 18], [4e9, 18]]) {
    const image = await loadImage(plain({ chunks: { pHYs: [...big32(perMetre), ...big32(perMetre), 1] } }));
    assertAlmostEquals(image.width, width);
  }
});

Deno.test("a PNG's orientation and colour profile are honoured, and a broken profile is ignored", async () => {
  assertColor((await shown(plain({ chunks: { eXIf: exif(6) } }))).at(6, 20), BLUE);
  const profiled = (profile) => shown(plain({ chunks: { iCCP: [65, 0, 0, ...deflateSync(profile)] } }));
  assertColor((await profiled(swappedProfile())).at(2, 2), GREEN, 12);
  assertColor((await profiled(swappedProfile().subarray(0, 200))).at(2, 2), RED);
});

Deno.test("a PNG that is cut short, corrupt, enormous or a zlib bomb is refused", async () => {
  const whole = plain(), corrupt = Buffer.from(whole);
  corrupt[whole.length - 20] ^= 1;
  await assertRefused(whole.subarray(0, whole.length * 0.6), "invalid_image", "truncated");
  await assertRefused(corrupt, "invalid_image", "corrupt");
  const zeros = (count) => deflateSync(Buffer.alloc(count));
  await assertRefused(png({ width: 30_000, height: 30_000, data: zeros(9) }), "limit_exceeded", "30000 × 30000");
  await assertRefused(png({ width: 2, height: 2, data: zeros(20e6) }), "invalid_image", "does not match");
  await assertRefused(png({ width: 200, height: 200, data: zeros(20) }), "invalid_image", "does not match");
});
