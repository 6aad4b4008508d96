import { setImmediate as turn } from "node:timers/promises";
import { isRecord, MAX_VALUES } from "../../executor/arguments.ts";
import type { Rendered } from "../../executor/call.ts";
import { jsonOf } from "../../executor/packed.ts";
import { UserError } from "../../model/errors.ts";
import { countValues, parseJson, tooManyValues } from "../../executor/json.ts";
import { LARGE_JSON_BYTES, parseRequest } from "../network/parser.ts";
import { capabilitiesOf, succeeded, toolReply } from "../network/replies.ts";
import type { Admission, Job, NetworkService } from "../network/service.ts";

const CHUNK_BYTES = 256 * 2 ** 10;
/** What an operation costs to handle, besides its text. */
const OPERATION_BYTES = 64;
const encoder = new TextEncoder();

interface GrpcCall extends Pick<Admission, "origin" | "hold"> {
  signal: AbortSignal;
  /** Stands for its connection. */
  peer: object;
  /** Sends a message ahead of the last one, in a method that streams. */
  send(message: object): Promise<void>;
}

export type Method = (request: never, call: GrpcCall) => Promise<object>;

interface RenderRequest {
  document_json: string;
  operations: Operation[];
}

interface Operation {
  op: string;
  arguments_json: string;
}

interface JobRequest {
  job_id: string;
}

/** The methods that need a key, by their names in the `.proto`. Each returns its last message. */
export function keyedMethods(service: NetworkService): Record<string, Method> {
  const { executor, jobs } = service;
  return {
    async Render(request: RenderRequest, { origin, signal, hold }): Promise<object> {
      const outcome = await executor.render({ ...origin, request: await renderRequest(request, { origin, signal }) }, {
        signal,
      });
      return pdfMessage(succeeded(outcome), hold);
    },
    async RenderStream(request: RenderRequest, { origin, signal, send, hold }): Promise<object> {
      const progress = (done: number, total: number): unknown => send({ progress: done / total });
      const outcome = await executor.render({ ...origin, request: await renderRequest(request, { origin, signal }) }, {
        signal,
        progress,
      });
      const { bytes, pageCount, warnings } = succeeded(outcome);
      hold(bytes);
      for (let at = 0; at < bytes.length && !signal.aborted; at += CHUNK_BYTES) {
        await send({ chunk: bytes.subarray(at, at + CHUNK_BYTES) });
      }
      signal.throwIfAborted();
      return { summary: { file_size: bytes.length, page_count: pageCount, warnings } };
    },
    async ExecuteCapability(request: { name: string; arguments_json: string }, { origin, signal }): Promise<object> {
      const args = await parseField(request.arguments_json, "arguments_json", { origin, signal });
      const outcome = await executor.execute({ ...origin, tool: request.name, args }, { signal });
      return { result_json: JSON.stringify(toolReply(outcome)), approval_required: outcome.kind === "needs-approval" };
    },
    GetCapabilities(): Promise<object> {
      const { version, tools } = capabilitiesOf(service);
      const described = tools.map((tool) => ({ ...tool, input_schema_json: JSON.stringify(tool.input_schema) }));
      return Promise.resolve({ version, tools: described });
    },
    async SubmitJob(request: { render: RenderRequest | null; idempotency_key: string }, call): Promise<object> {
      const render = request.render && await renderRequest(request.render, call);
      return jobMessage(await jobs.submit(call.origin, render, request.idempotency_key));
    },
    GetJobStatus: ({ job_id }: JobRequest, { origin }) => jobs.status(origin.caller, job_id).then(jobMessage),
    GetJobResult: ({ job_id }: JobRequest, { origin, hold }) =>
      jobs.result(origin.caller, job_id).then((pdf) => pdfMessage(pdf, hold)),
    CancelJob: ({ job_id }: JobRequest, { origin }) => jobs.cancel(origin.caller, job_id).then(jobMessage),
  };
}

type Parsing = Pick<GrpcCall, "origin" | "signal">;

/** Large operations are passed on packed. */
async function renderRequest({ document_json, operations }: RenderRequest, call: Parsing): Promise<object> {
  const document = await parseObject(document_json, "document_json", call), read: unknown[] = [];
  const isLarge = operations.reduce((sum, { arguments_json }) => sum + sizeOf(arguments_json), 0) > LARGE_JSON_BYTES;
  let values = 0;
  if (isLarge && operations.length > 1) {
    await paced(operations, ({ arguments_json }) => {
      if ((values += countValues(arguments_json)) > MAX_VALUES) throw tooManyValues();
    });
  }
  await paced(operations, async ({ op, arguments_json }, index) => {
    const operation = { ...await parseObject(arguments_json, `operations[${index}].arguments_json`, call), op };
    read.push(isLarge ? jsonOf(operation) : operation);
  });
  return { ...document, operations: isLarge ? encoder.encode(`[${read.join()}]`) : read };
}

/** Gives other calls a turn every so often. */
async function paced(operations: Operation[], visit: (operation: Operation, index: number) => unknown): Promise<void> {
  let sinceTurn = 0;
  for (const [index, operation] of operations.entries()) {
    await visit(operation, index);
    if ((sinceTurn += sizeOf(operation.arguments_json)) > LARGE_JSON_BYTES) sinceTurn = await turn(0);
  }
}

function sizeOf(json: string): number {
  return json.length + OPERATION_BYTES;
}

function parseField(text: string, field: string, { origin, signal }: Parsing): unknown {
  return text.length < LARGE_JSON_BYTES
    ? parseJson(text, field)
    : parseRequest(encoder.encode(text), field, origin.caller, signal);
}

async function parseObject(text: string, field: string, call: Parsing): Promise<object> {
  const value = await parseField(text, field, call);
  if (isRecord(value)) return value;
  throw new UserError("invalid_argument", `${field} must hold a JSON object of arguments.`);
}

function pdfMessage({ bytes, pageCount, warnings }: Rendered, hold: Admission["hold"]): object {
  hold(bytes);
  return { pdf: bytes, page_count: pageCount, warnings };
}

function jobMessage(job: Job): object {
  return { ...job, status: `JOB_STATUS_${job.status.toUpperCase()}` };
}
