import { serveJobs } from "../../../workers/serve.ts";
import { checkpoint } from "../../../workers/task.ts";
import { shrunkJpeg } from "../images/raster.ts";
import type { Jobs } from "./shrink-jpegs.ts";

serveJobs(
  {
    shrink: ({ jpegs, coarseness }) => ({
      made: jpegs.map((jpeg) => {
        checkpoint();
        const bytes = shrunkJpeg(jpeg, coarseness);
        return bytes && new Uint8Array(bytes);
      }),
    }),
  } satisfies Jobs,
);
