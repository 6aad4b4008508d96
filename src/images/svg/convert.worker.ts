import { Script } from "node:vm";
import { parentPort } from "node:worker_threads";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { silenceConsole } from "../../assets/console.ts";
import { readAsset } from "../../assets/read.ts";
import { UserError } from "../../model/errors.ts";
import { damaged } from "../limits.ts";
import type { Drawn, Job, Reply } from "./converter.ts";
import { MAX_RESVG_BYTES, timeLimitMs, tooComplex } from "./limits.ts";
import { paintScene } from "./paint.ts";
import { Scene } from "./scene.ts";
import { withMemoryLimit } from "./wasm-memory.ts";

silenceConsole();

const ready = initWasm(new WebAssembly.Module(withMemoryLimit(readAsset("resvg.wasm"), MAX_RESVG_BYTES)));

parentPort!.on("message", async (job: Job) => {
  await ready;
  parentPort!.postMessage(reply(job));
});

function reply(job: Job): Reply {
  const timeout = timeLimitMs(job.svg.length);
  try {
    // Only a script's time-out interrupts WebAssembly.
    return new Script("draw()").runInNewContext({ draw: () => draw(job) }, { timeout });
  } catch (error) {
    const { code, message } = explained(error as Error, timeout);
    return { code, message };
  }
}

function draw({ svg, fonts, defaultFamily, images }: Job): Drawn {
  const resvg = new Resvg(svg, { font: { fontBuffers: fonts, defaultFontFamily: defaultFamily } });
  const simplified = resvg.toString();
  resvg.free();
  const scene = new Scene(simplified, images);
  return { artwork: paintScene(scene), unsupported: [...scene.unsupported] };
}

function explained(error: Error, timeout: number): UserError {
  if (error instanceof UserError) return error;
  if (/timed out/.test(error.message)) return tooComplex(`takes over ${Math.round(timeout / 1000)} seconds to draw`);
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError || /limit|maximum/.test(error.message)) {
    return tooComplex("is too large or too intricate to draw");
  }
  return damaged("SVG", error.message.replace(/^SVG (data parsing failed cause |has )/, "").slice(0, 200));
}
