import { Buffer } from "node:buffer";
import { assertEquals } from "@std/assert";
import { needs, runOn } from "../support/readers.ts";
import { animatedWebp, gif, webp } from "./files.ts";
import { assertColor, assertRefused, BLUE, GREEN, RED, shown, warningCodes, WHITE, YELLOW } from "./support.ts";

const COLORS = [RED, GREEN, BLUE, YELLOW];
const ROWS = Array.from({ length: 11 }, (_, y) => [y % 4, y % 3, y >> 2]);

Deno.test("a GIF has the right pixels, interlaced or not, with its transparent colour and offset", async () => {
  for (const interlaced of [false, true]) {
    const { at, image } = await shown(gif(COLORS, [ROWS], { interlaced, transparent: 2, left: 1 }));
    ROWS.forEach((row, y) =>
      [2, ...row].forEach((index, x) => assertColor(at(x, y), index === 2 ? WHITE : COLORS[index]))
    );
    assertEquals(warningCodes(image), []);
  }
});

Deno.test(needs("mogrify", "a GIF that fills its code table matches ImageMagick's reading of it"), async () => {
  const magick = async (input, ...args) => (await runOn(input, "convert", ...args)).bytes;
  const file = await magick(Buffer.of(), "-seed", "1", "-size", "300x200", "plasma:", "gif:-");
  const expected = await magick(file, "{}", "-depth", "8", "rgba:-");
  assertEquals(Buffer.compare((await shown(file)).data, expected), 0);
});

Deno.test("a WebP, lossless or lossy, has the right pixels and transparency", async () => {
  for (const lossless of [1, 0]) {
    const { at } = await shown(await webp(32, 16, (x) => x < 16 ? [...RED, 255] : [...BLUE, 128], { lossless }));
    assertColor(at(4, 8), RED, 6);
    assertColor(at(28, 8), [127, 127, 255], 6);
  }
});

Deno.test("an animation shows its first frame, and says so", async () => {
  const still = await webp(4, 4, () => [...RED, 255], { lossless: 1 });
  for (const file of [gif(COLORS, [[[0]], [[1]]], { left: 2 }), animatedWebp(still, 4, 4, 2)]) {
    const { at, image } = await shown(file);
    assertEquals([at(1, 0), at(2, 0), warningCodes(image)], [WHITE, RED, ["animated_image"]]);
  }
});

Deno.test("a GIF or WebP that is cut short or enormous is refused", async () => {
  const files = [gif(COLORS, [ROWS]), await webp(32, 16, (x, y) => [x * 7, y * 9, x * y, 255], { lossless: 1 })];
  for (const file of files) await assertRefused(file.subarray(0, file.length * 0.6), "invalid_image", "truncated");
  files[0].fill(0x75, 6, 10);
  files[1].writeUInt32LE(0x0fffffff, 21);
  for (const file of files) await assertRefused(file, "limit_exceeded", "megapixels");
});

Deno.test("a file of another kind is named for what it is", async () => {
  const kinds = {
    "%PDF-1.7": "a PDF",
    "\0\0\0\x18ftypheic": "HEIC",
    "": "empty",
    "hello": "not an image",
    "<p>": "not SVG",
  };
  for (const [start, name] of Object.entries(kinds)) await assertRefused(Buffer.from(start), "unsupported_image", name);
});
