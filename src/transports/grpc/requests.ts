// The requests that carry JSON text. A large one is read in a parser's thread, where it holds up no other caller.
import type { ServiceDefinition } from "@grpc/proto-loader";
import { isRecord, MAX_VALUES } from "../../executor/arguments.ts";
import { countValues, parseJson, tooManyValues } from "../../executor/json.ts";
import { UserError } from "../../model/errors.ts";
import { MAX_FIELD_BYTES } from "../http/stream.ts";
import { DEFINITIONS, SERVICE_NAME } from "./definitions.ts";
import { decoded } from "./messages.ts";

export interface JsonRequest {
  /** A tool's name, or a job's idempotency key. */
  name: string;
  /** What the body of the same request over REST would hold. */
  body: unknown;
}

interface RenderMessage {
  document_json: string;
  operations: { op: string; arguments_json: string }[];
}

const METHODS = DEFINITIONS[SERVICE_NAME] as ServiceDefinition;

const READERS: Record<string, (message: never) => JsonRequest> = {
  Render: (message: RenderMessage) => ({ name: "", body: renderBody(message) }),
  RenderStream: (message: RenderMessage) => ({ name: "", body: renderBody(message) }),
  ExecuteCapability: ({ name, arguments_json }: { name: string; arguments_json: string }) => (
    { name, body: parseJson(arguments_json, "arguments_json") }
  ),
  SubmitJob: ({ render, idempotency_key }: { render: RenderMessage | null; idempotency_key: string }) => (
    { name: idempotency_key, body: render && renderBody(render) }
  ),
};

export const carriesJson = (method: string): boolean => Object.hasOwn(READERS, method);

export function readJsonRequest(method: string, message: Uint8Array): JsonRequest {
  const request = READERS[method](decoded(METHODS[method], message));
  if (request.name.length <= MAX_FIELD_BYTES) return request;
  throw new UserError("invalid_argument", `A name or an idempotency key has ${MAX_FIELD_BYTES} characters at most.`);
}

function renderBody({ document_json, operations }: RenderMessage): object {
  const length = operations.reduce((sum, { arguments_json }) => sum + arguments_json.length, 0);
  const values = (): number => operations.reduce((sum, { arguments_json }) => sum + countValues(arguments_json), 0);
  if (length > MAX_VALUES && values() > MAX_VALUES) throw tooManyValues();
  return {
    ...parseObject(document_json, "document_json"),
    operations: operations.map(({ op, arguments_json }, index) => (
      { ...parseObject(arguments_json, `operations[${index}].arguments_json`), op }
    )),
  };
}

function parseObject(text: string, field: string): object {
  const value = parseJson(text, field);
  if (isRecord(value)) return value;
  throw new UserError("invalid_argument", `${field} must hold a JSON object of arguments.`);
}
