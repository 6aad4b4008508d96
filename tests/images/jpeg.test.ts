import { Buffer } from "node:buffer";
import { assert, assertEquals } from "@std/assert";
import { loadImage } from "../../src/images/load.ts";
import { exif, jpeg, jpegSegment, swappedProfile, yCbCr } from "./files.ts";
import { assertColor, assertRefused, BLUE, GREEN, RED, shown, YELLOW } from "./support.ts";

const COLORS = { R: RED, G: GREEN, B: BLUE, Y: YELLOW };
const quarters = (options) =>
  jpeg(["RRGG", "BBYY"].map((row) => [...row].map((letter) => yCbCr(COLORS[letter]))), options);

function assertQuarters({ at, width, height }, letters) {
  [...letters].forEach((letter, i) =>
    assertColor(at(width * (i % 2 ? 0.75 : 0.25), height * (i < 2 ? 0.25 : 0.75)), COLORS[letter], 4, letters)
  );
}

Deno.test("a JPEG stands upright under each EXIF orientation", async () => {
  for (const [index, letters] of ["RGBY", "GRYB", "YBGR", "BYRG", "RBGY", "BRYG", "YGBR", "GYRB"].entries()) {
    const page = await shown(quarters({ segments: [jpegSegment(0xe1, "Exif\0\0", exif(index + 1, index % 2))] }));
    assertEquals([page.width, page.height], index < 4 ? [32, 16] : [16, 32]);
    assertQuarters(page, letters);
  }
});

Deno.test("a JPEG, baseline or progressive, is embedded byte for byte from a view into a larger buffer", async () => {
  for (const frame of [0xc0, 0xc2]) {
    const file = quarters({ frame }), larger = new Uint8Array(file.length + 100);
    larger.set(file, 37);
    const page = await shown(larger.subarray(37, 37 + file.length));
    assertQuarters(page, "RGBY");
    assert(Buffer.from(page.pdf).includes(file));
  }
});

Deno.test("a cyan CMYK JPEG is cyan with and without Adobe's marker", async () => {
  const adobe = jpegSegment(0xee, "Adobe", [0, 100, 0, 0, 0, 0, 0]);
  for (const file of [jpeg([[[255, 0, 0, 0]]]), jpeg([[[0, 255, 255, 255]]], { segments: [adobe] })]) {
    assertColor((await shown(file)).at(4, 4), [0, 174, 239], 8);
  }
});

Deno.test("a JPEG's resolution and its profile, in several parts, are honoured", async () => {
  const profile = swappedProfile();
  const part = (number, bytes) => jpegSegment(0xe2, "ICC_PROFILE\0", [number, 2], bytes);
  const segments = [part(2, profile.subarray(99)), part(1, profile.subarray(0, 99))];
  assertColor((await shown(quarters({ segments }))).at(4, 4), GREEN, 12);
  const jfif = jpegSegment(0xe0, "JFIF\0", [1, 1, 1, 0, 144, 0, 144, 0, 0]);
  assertEquals((await loadImage(quarters({ segments: [jfif] }))).width, 16);
});

Deno.test("camera metadata and whatever follows the picture stay out of the PDF", async () => {
  const file = quarters({ segments: [jpegSegment(0xe1, "Exif\0\0", exif(1), "PRIVATE")] });
  assert(!Buffer.from((await shown(Buffer.concat([file, Buffer.from("PRIVATE")]))).pdf).includes("PRIVATE"));
});

Deno.test("a JPEG that is cut anywhere, is enormous or is of a kind that readers cannot show is refused", async () => {
  const file = quarters();
  for (let end = 2; end < file.length; end++) await assertRefused(file.subarray(0, end), "invalid_image", "truncated");
  const claiming = (side) => {
    const changed = Buffer.from(file), at = file.indexOf(Buffer.of(0xff, 0xc0)) + 5;
    changed.writeUInt32BE(side * 0x10001, at);
    return changed;
  };
  await assertRefused(claiming(30_000), "limit_exceeded", "30000 × 30000");
  await assertRefused(claiming(9000), "invalid_image", "truncated");
  await assertRefused(quarters({ frame: 0xc9 }), "unsupported_image", "arithmetic");
});
