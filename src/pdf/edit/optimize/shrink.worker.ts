import { serveJobs } from "../../../workers/serve.ts";
import { encodeJpeg, jpegSettings } from "../../core/codecs/jpeg-encoder.ts";
import { rasterOfJpeg } from "../images/raster.ts";
import type { Jobs } from "./shrink-jpegs.ts";

serveJobs(
  {
    shrink(job): ReturnType<Jobs["shrink"]> {
      const raster = rasterOfJpeg(job);
      return { jpeg: raster && new Uint8Array(encodeJpeg(raster, jpegSettings(job.coarseness))) };
    },
  } satisfies Jobs,
);
