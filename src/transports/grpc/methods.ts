import { isRecord } from "../../executor/arguments.ts";
import type { Rendered } from "../../executor/call.ts";
import { UserError } from "../../model/errors.ts";
import { checkValueCount, parseJson } from "../network/json.ts";
import { capabilitiesOf, succeeded, toolReply } from "../network/replies.ts";
import type { Admission, Job, NetworkService } from "../network/service.ts";

const CHUNK_BYTES = 256 * 2 ** 10;

interface GrpcCall extends Pick<Admission, "origin" | "hold"> {
  signal: AbortSignal;
  /** Sends a message ahead of the last one, in a method that streams. */
  send(message: object): Promise<void>;
}

export type Method = (request: never, call: GrpcCall) => Promise<object>;

interface RenderRequest {
  document_json: string;
  operations: { op: string; arguments_json: string }[];
}

interface JobRequest {
  job_id: string;
}

/** The methods that need a key, by their names in the `.proto`. Each returns its last message. */
export function keyedMethods(service: NetworkService): Record<string, Method> {
  const { executor, jobs } = service;
  return {
    async Render(request: RenderRequest, { origin, signal, hold }): Promise<object> {
      const outcome = await executor.render({ ...origin, request: renderRequest(request) }, { signal });
      return pdfMessage(succeeded(outcome), hold);
    },
    async RenderStream(request: RenderRequest, { origin, signal, send, hold }): Promise<object> {
      const progress = (done: number, total: number): unknown => send({ progress: done / total });
      const outcome = await executor.render({ ...origin, request: renderRequest(request) }, { signal, progress });
      const { bytes, pageCount, warnings } = succeeded(outcome);
      hold(bytes);
      for (let at = 0; at < bytes.length && !signal.aborted; at += CHUNK_BYTES) {
        await send({ chunk: bytes.subarray(at, at + CHUNK_BYTES) });
      }
      signal.throwIfAborted();
      return { summary: { file_size: bytes.length, page_count: pageCount, warnings } };
    },
    async ExecuteCapability(request: { name: string; arguments_json: string }, { origin, signal }): Promise<object> {
      const args = parseJson(request.arguments_json, "arguments_json");
      const outcome = await executor.execute({ ...origin, tool: request.name, args }, { signal });
      return { result_json: JSON.stringify(toolReply(outcome)), approval_required: outcome.kind === "needs-approval" };
    },
    GetCapabilities(): Promise<object> {
      const { version, tools } = capabilitiesOf(service);
      const described = tools.map((tool) => ({ ...tool, input_schema_json: JSON.stringify(tool.input_schema) }));
      return Promise.resolve({ version, tools: described });
    },
    SubmitJob(request: { render: RenderRequest | null; idempotency_key: string }, { origin }): Promise<object> {
      return jobs.submit(origin, request.render && renderRequest(request.render), request.idempotency_key).then(
        jobMessage,
      );
    },
    GetJobStatus: ({ job_id }: JobRequest, { origin }) => jobs.status(origin.caller, job_id).then(jobMessage),
    GetJobResult: ({ job_id }: JobRequest, { origin, hold }) =>
      jobs.result(origin.caller, job_id).then((pdf) => pdfMessage(pdf, hold)),
    CancelJob: ({ job_id }: JobRequest, { origin }) => jobs.cancel(origin.caller, job_id).then(jobMessage),
  };
}

function renderRequest({ document_json, operations }: RenderRequest): object {
  checkValueCount([document_json, ...operations.map((operation) => operation.arguments_json)]);
  return {
    ...parseObject(document_json, "document_json"),
    operations: operations.map(({ op, arguments_json }, index) => ({
      ...parseObject(arguments_json, `operations[${index}].arguments_json`),
      op,
    })),
  };
}

function parseObject(text: string, field: string): object {
  const value = parseJson(text, field);
  if (!isRecord(value)) throw new UserError("invalid_argument", `${field} must hold a JSON object.`);
  return value;
}

function pdfMessage({ bytes, pageCount, warnings }: Rendered, hold: Admission["hold"]): object {
  hold(bytes);
  return { pdf: bytes, page_count: pageCount, warnings };
}

function jobMessage(job: Job): object {
  return { ...job, status: `JOB_STATUS_${job.status.toUpperCase()}` };
}
