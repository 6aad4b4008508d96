import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { readAsset } from "../../assets/read.ts";
import { UserError } from "../../model/errors.ts";
import { serveJobs } from "../../workers/serve.ts";
import { checkpoint } from "../../workers/task.ts";
import { initWithCheckpoints } from "../../workers/wasm.ts";
import { damaged } from "../limits.ts";
import type { DrawnSvg, SvgJob } from "./converter.ts";
import { MAX_RESVG_BYTES, tooComplex } from "./limits.ts";
import { paintScene } from "./paint.ts";
import { Scene } from "./scene.ts";
import { withMemoryLimit } from "./wasm-memory.ts";

const module = new WebAssembly.Module(withMemoryLimit(readAsset("resvg.wasm.zst"), MAX_RESVG_BYTES));
await initWithCheckpoints(() => initWasm(module));
serveJobs({ draw });

function draw({ svg, fonts, defaultFamily, images }: SvgJob): DrawnSvg {
  try {
    const resvg = new Resvg(svg, { font: { fontBuffers: fonts, defaultFontFamily: defaultFamily } });
    const simplified = resvg.toString();
    resvg.free();
    const scene = new Scene(simplified, images);
    return { artwork: paintScene(scene), unsupported: [...scene.unsupported] };
  } catch (error) {
    // A drawing that was stopped leaves resvg in no state to go on, and must not pass for a damaged one.
    checkpoint();
    throw explained(error as Error);
  }
}

function explained(error: Error): UserError {
  if (error instanceof UserError) return error;
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError || /limit|maximum/.test(error.message)) {
    return tooComplex("is too large or too intricate to draw");
  }
  return damaged("SVG", error.message.replace(/^SVG (data parsing failed cause |has )/, "").slice(0, 200));
}
