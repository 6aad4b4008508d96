// Alone in its file, so that no other test has loaded a font.
import { assertEquals } from "@std/assert";
import { setText } from "./support.ts";

Deno.test("European text loads its own font alone, and another script adds only the shaper and its font", async () => {
  const { readFileSync } = Deno;
  const loaded = [];
  Deno.readFileSync = (path) => {
    loaded.push(String(path).split("/").at(-1));
    return readFileSync(path);
  };
  try {
    await setText("“Café” — 5 € • Łódź, Київ, Ωμέγα…\n\tnext");
    assertEquals(loaded.splice(0), ["arimo.metrics", "arimo.ttf"]);
    await setText("น้ำดื่ม");
    assertEquals(loaded.filter((name) => !name.endsWith(".coverage")), ["noto-sans-thai.ttf.zst", "harfbuzz.wasm"]);
  } finally {
    Deno.readFileSync = readFileSync;
  }
});
