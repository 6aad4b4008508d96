import { assert, assertEquals } from "@std/assert";
import { stableMarksOf } from "../../../src/pdf/redact/sight/level-sets.ts";

/** The pixels at or under a level that hang together with one of them, by their sides. */
function patchAt({ width, data }, start, level) {
  const patch = new Set([start]);
  for (const at of patch) {
    const beside = [at - width, at + width, at % width > 0 ? at - 1 : -1, (at + 1) % width > 0 ? at + 1 : -1];
    for (const next of beside) if (data[next] <= level) patch.add(next);
  }
  return [...patch];
}

Deno.test("each stable mark is a patch of its picture at some level between its ink and its ground", () => {
  let seed = 1, checked = 0;
  const random = (below) => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) % 65521 % below;
  for (let round = 0; round < 60; round++) {
    const width = 1 + random(24), height = 1 + random(24), tones = [0, 30, 60, 150, 255];
    const data = Uint8Array.from({ length: width * height }, () => tones[random(tones.length)]);
    for (const mark of stableMarksOf({ width, height, data })) {
      const isMark = (patch) => {
        const [xs, ys] = [patch.map((at) => at % width), patch.map((at) => Math.floor(at / width))];
        return patch.length === mark.area && Math.min(...xs) === mark.x && Math.min(...ys) === mark.y &&
          Math.max(...xs) === mark.x + mark.width - 1 && Math.max(...ys) === mark.y + mark.height - 1;
      };
      const tops = Array.from({ length: mark.width }, (_, x) => mark.y * width + mark.x + x);
      const levels = tones.filter((level) => level >= mark.ink && level < mark.ground);
      assert(levels.some((level) => tops.some((at) => isMark(patchAt({ width, data }, at, level)))));
      checked++;
    }
  }
  assert(checked > 50);
});

Deno.test("a dark and a pale ring are each found at their own levels", () => {
  const width = 30, data = new Uint8Array(width * 14).fill(250);
  for (const [left, tone] of [[2, 10], [16, 220]]) {
    for (let y = 2; y < 12; y++) data.fill(tone, y * width + left, y * width + left + 10);
    for (let y = 4; y < 10; y++) data.fill(250, y * width + left + 2, y * width + left + 8);
  }
  const marks = stableMarksOf({ width, height: 14, data }).sort((a, b) => a.x - b.x);
  assertEquals(marks.map(({ x, ink, ground, area, outline }) => [x, ink, ground, area, outline]), [
    [2, 10, 250, 64, 64],
    [16, 220, 250, 64, 64],
  ]);
});
