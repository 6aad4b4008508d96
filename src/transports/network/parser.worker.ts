import { packed } from "../../executor/packed.ts";
import { HeapMeter } from "../../workers/heap-meter.ts";
import { serveJobs } from "../../workers/serve.ts";
import { watched } from "../../workers/watchdog.ts";
import { parseJson } from "../../executor/json.ts";
import type { Parsed, ParserJobs } from "./parser.ts";

const jobs: ParserJobs = {
  parse({ json, what }): Parsed {
    const parts: Uint8Array[] = [];
    return [packed(parseJson(json, what), parts), ...parts];
  },
  async parseMessage({ method, message }): Promise<Parsed> {
    const { readJsonRequest } = await import("../grpc/requests.ts");
    await watched();
    const { name, body } = readJsonRequest(method, message), parts: Uint8Array[] = [];
    return [{ name, body: packed(body, parts) }, ...parts];
  },
};

serveJobs({ ...jobs }, { Meter: HeapMeter });
