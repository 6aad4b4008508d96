import { serveJobs } from "../../../workers/serve.ts";
import { checkpoint, currentTask } from "../../../workers/task.ts";
import { watched } from "../../../workers/watchdog.ts";
import { shrunkJpeg } from "../images/raster.ts";
import type { Made, ShrinkJobs } from "./shrink-jpegs.ts";

serveJobs(
  {
    async shrink({ data, jpegs, takers, taker, coarseness, secondsEach }): Promise<Made> {
      const made: Made = new Map();
      for (const { index, start, length, ...jpeg } of jpegs.toReversed()) {
        if (Atomics.compareExchange(takers, index, 0, taker) !== 0) continue;
        checkpoint();
        currentTask()?.extend(secondsEach);
        await watched();
        const bytes = shrunkJpeg({ ...jpeg, contents: new Uint8Array(data, start, length) }, coarseness);
        made.set(index, bytes && new Uint8Array(bytes));
      }
      return made;
    },
  } satisfies ShrinkJobs,
);
