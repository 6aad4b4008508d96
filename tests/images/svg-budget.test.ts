import { assertEquals, assertRejects } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { Task } from "../../src/workers/task.ts";
import { WorkerPool } from "../../src/workers/pool.ts";
import { dataUri, newDocument } from "../support/engine.ts";

/** Each SVG is really drawn, and the clock then says that it took so long. */
function drawingsTake(seconds) {
  const { run } = WorkerPool.prototype, now = performance.now.bind(performance);
  let drawn = 0;
  performance.now = () => now() + drawn * seconds * 1000;
  WorkerPool.prototype.run = function (...job) {
    return run.apply(this, job).finally(() => drawn++);
  };
  return {
    [Symbol.dispose]() {
      WorkerPool.prototype.run = run;
      delete performance.now;
    },
  };
}

let serial = 0;

function noise() {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><filter id="f">' +
    `<feTurbulence seed="${serial++}" baseFrequency=".1"/></filter><rect width="9" height="9" filter="url(#f)"/></svg>`;
  return `<img src="${dataUri(svg, "image/svg+xml")}">`;
}

Deno.test("the SVGs of one call share 30 seconds, past which it changes nothing, and the next call starts afresh", async () => {
  const document = await newDocument();
  const add = (count) =>
    new Task({ seconds: 600 }).run(() =>
      document.call("add_html", { html: Array.from({ length: count }, noise).join("") })
    );
  using _ = drawingsTake(16);
  await assertRejects(() => add(10), UserError, "The SVGs of this call take over 30 seconds");
  assertEquals(document.stored().entries, []);
  assertEquals((await add(2)).warnings, undefined);
});
