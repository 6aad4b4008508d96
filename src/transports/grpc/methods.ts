import type { Rendered } from "../../executor/call.ts";
import { capabilitiesOf, succeeded, toolReply } from "../network/replies.ts";
import type { Admission, Job, NetworkService } from "../network/service.ts";
import type { JsonRequest } from "./requests.ts";

const CHUNK_BYTES = 256 * 2 ** 10;

export interface GrpcCall extends Pick<Admission, "origin" | "hold"> {
  signal: AbortSignal;
  /** Stands for its connection. */
  peer: object;
  /** Sends a message ahead of the last one, in a method that streams. */
  send(message: object): Promise<void>;
}

export type Method = (request: never, call: GrpcCall) => Promise<object>;

interface JobRequest {
  job_id: string;
}

/** The methods that need a key, by their names in the `.proto`. Each returns its last message. */
export function keyedMethods(service: NetworkService): Record<string, Method> {
  const { executor, jobs } = service;
  return {
    async Render({ body }: JsonRequest, { origin, signal, hold }): Promise<object> {
      return pdfMessage(succeeded(await executor.render({ ...origin, request: body }, { signal })), hold);
    },
    async RenderStream({ body }: JsonRequest, { origin, signal, send, hold }): Promise<object> {
      const progress = (done: number, total: number): unknown => send({ progress: done / total });
      const outcome = await executor.render({ ...origin, request: body }, { signal, progress });
      const { bytes, pageCount, warnings } = succeeded(outcome);
      hold(bytes);
      for (let at = 0; at < bytes.length && !signal.aborted; at += CHUNK_BYTES) {
        await send({ chunk: bytes.subarray(at, at + CHUNK_BYTES) });
      }
      signal.throwIfAborted();
      return { summary: { file_size: bytes.length, page_count: pageCount, warnings } };
    },
    async ExecuteCapability({ name, body }: JsonRequest, { origin, signal }): Promise<object> {
      const outcome = await executor.execute({ ...origin, tool: name, args: body }, { signal });
      return { result_json: JSON.stringify(toolReply(outcome)), approval_required: outcome.kind === "needs-approval" };
    },
    GetCapabilities(): Promise<object> {
      const { version, tools } = capabilitiesOf(service);
      const described = tools.map((tool) => ({ ...tool, input_schema_json: JSON.stringify(tool.input_schema) }));
      return Promise.resolve({ version, tools: described });
    },
    SubmitJob: ({ name, body }: JsonRequest, { origin }) => jobs.submit(origin, body, name).then(jobMessage),
    GetJobStatus: ({ job_id }: JobRequest, { origin }) => jobs.status(origin.caller, job_id).then(jobMessage),
    GetJobResult: ({ job_id }: JobRequest, { origin, hold }) =>
      jobs.result(origin.caller, job_id).then((pdf) => pdfMessage(pdf, hold)),
    CancelJob: ({ job_id }: JobRequest, { origin }) => jobs.cancel(origin.caller, job_id).then(jobMessage),
  };
}

function pdfMessage({ bytes, pageCount, warnings }: Rendered, hold: Admission["hold"]): object {
  hold(bytes);
  return { pdf: bytes, page_count: pageCount, warnings };
}

function jobMessage(job: Job): object {
  return { ...job, status: `JOB_STATUS_${job.status.toUpperCase()}` };
}
