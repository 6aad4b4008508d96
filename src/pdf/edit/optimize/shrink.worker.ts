import { serveJobs } from "../../../workers/serve.ts";
import { checkpoint } from "../../../workers/task.ts";
import { shrunkJpeg } from "../images/raster.ts";
import type { Jobs } from "./shrink-jpegs.ts";

serveJobs(
  {
    shrink({ data, jpegs, coarseness }): ReturnType<Jobs["shrink"]> {
      let start = 0;
      const made = jpegs.map((jpeg) => {
        checkpoint();
        const bytes = shrunkJpeg({ ...jpeg, contents: data.subarray(start, start += jpeg.length) }, coarseness);
        return bytes && new Uint8Array(bytes);
      });
      return { made };
    },
  } satisfies Jobs,
);
