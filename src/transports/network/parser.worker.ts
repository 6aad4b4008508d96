import { packed } from "../../executor/packed.ts";
import { HeapMeter } from "../../workers/heap-meter.ts";
import { serveJobs } from "../../workers/serve.ts";
import { parseJson } from "../../executor/json.ts";
import type { ParserJobs } from "./parser.ts";

serveJobs({ parse: ({ json, what }) => packed(parseJson(json, what)) } satisfies ParserJobs, { Meter: HeapMeter });
