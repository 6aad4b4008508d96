import { packed } from "../../executor/packed.ts";
import { HeapMeter } from "../../workers/heap-meter.ts";
import { serveJobs } from "../../workers/serve.ts";
import { watched } from "../../workers/watchdog.ts";
import { parseJson } from "../../executor/json.ts";
import type { ParserJobs } from "./parser.ts";

const jobs: ParserJobs = {
  parse: ({ json, what }) => packed(parseJson(json, what)),
  async parseMessage({ method, message }): Promise<unknown> {
    const { readJsonRequest } = await import("../grpc/requests.ts");
    await watched();
    const { name, body } = readJsonRequest(method, message);
    return { name, body: packed(body) };
  },
};

serveJobs({ ...jobs }, { Meter: HeapMeter });
