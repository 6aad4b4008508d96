import { assertThrows } from "@std/assert";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { readAsset } from "../../src/assets/read.ts";
import { Task } from "../../src/workers/task.ts";
import { initWithCheckpoints } from "../../src/workers/wasm.ts";

const NOISE = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300"><filter id="f">' +
  '<feTurbulence baseFrequency=".1" numOctaves="20"/></filter><rect width="300" height="300" filter="url(#f)"/></svg>';

Deno.test("a cancellation ends a drawing in the middle of WebAssembly's own loops", async () => {
  await initWithCheckpoints(() => initWasm(new WebAssembly.Module(readAsset("resvg.wasm.zst"))));
  let checks = 0;
  await new Task({ seconds: 60, isCancelled: () => ++checks > 10 }).run(() => {
    assertThrows(() => new Resvg(NOISE).render(), DOMException);
  });
});
