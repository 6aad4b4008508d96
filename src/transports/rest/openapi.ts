import type { ToolListing } from "../../executor/call.ts";
import { isOperation } from "../../executor/render.ts";
import { JOB_STATUSES } from "../../model/job.ts";
import { PROBLEMS } from "../network/problems.ts";
import type { NetworkService } from "../network/service.ts";

const TEXT = { type: "string" }, INTEGER = { type: "integer" }, BASE64 = { ...TEXT, contentEncoding: "base64" };

const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({ "application/json": { schema } });
const body = (schema: object): object => ({ required: true, content: json(schema) });
const reply = (description: string, schema: object): object => ({ description, content: json(schema) });

function record(required: Record<string, object>, optional: Record<string, object> = {}): object {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

const SCHEMAS = {
  Problem: record({
    type: { ...TEXT, enum: Object.keys(PROBLEMS).map((kind) => `/problems/${kind}`) },
    title: TEXT,
    status: INTEGER,
    detail: TEXT,
    code: TEXT,
    request_id: TEXT,
  }),
  Warning: record({ code: TEXT, message: TEXT }, { block_id: TEXT, page_number: INTEGER }),
  Pdf: record({
    base64: BASE64,
    file_size: INTEGER,
    page_count: INTEGER,
    warnings: { type: "array", items: ref("Warning") },
  }),
  Job: record(
    { job_id: TEXT, status: { ...TEXT, enum: JOB_STATUSES }, progress: { type: "number", minimum: 0, maximum: 1 } },
    { error: record({ code: TEXT, message: TEXT }) },
  ),
  Approval: record({
    status: { const: "approval_required" },
    confirmation_token: TEXT,
    expires_in: INTEGER,
    challenge: TEXT,
    details: TEXT,
  }),
};

const PDF_REPLY = {
  description: "The PDF; with Accept: application/json, the PDF as base64 and its warnings",
  headers: { "X-Page-Count": { schema: INTEGER }, "X-Warning-Count": { schema: INTEGER } },
  content: { "application/pdf": { schema: { ...TEXT, format: "binary" } }, ...json(ref("Pdf")) },
};

const JOB_REPLY = reply("The job", ref("Job"));
const JOB_ID = [{ name: "id", in: "path", required: true, schema: TEXT }];

/** Describes exactly the tools that are enabled. */
export function openApiDocument({ version, tools }: NetworkService): object {
  const anObject = { type: "object" }, renderBody = body(ref("RenderRequest"));
  const probe = (id: string, summary: string): object => ({
    get: operation(id, summary, { 200: reply("It is", record({ status: TEXT })) }, { security: [] }),
  });
  return {
    openapi: "3.1.0",
    info: { title: "NextPDF Connect", version },
    servers: [{ url: "/" }],
    security: [{ apiKey: [] }],
    paths: {
      "/healthz": probe("getHealth", "Whether the process is alive"),
      "/readyz": probe("getReadiness", "Whether calls can be served"),
      "/api/v1/capabilities": {
        get: operation("getCapabilities", "The enabled tools", { 200: reply("The catalog", anObject) }),
      },
      "/api/v1/openapi.json": {
        get: operation("getOpenApi", "This document", { 200: reply("OpenAPI 3.1", anObject) }),
      },
      "/api/v1/render": {
        post: operation("render", "Make a PDF in one call", { 200: PDF_REPLY }, { requestBody: renderBody }),
      },
      "/api/v1/jobs": {
        post: operation("submitJob", "Make a PDF in the background", { 202: JOB_REPLY }, {
          parameters: [{ name: "Idempotency-Key", in: "header", schema: TEXT }],
          requestBody: renderBody,
        }),
      },
      "/api/v1/jobs/{id}": {
        parameters: JOB_ID,
        get: operation("getJobStatus", "A job's status and progress", { 200: JOB_REPLY }),
        delete: operation("cancelJob", "Cancel a job, or forget a finished one", { 200: JOB_REPLY }),
      },
      "/api/v1/jobs/{id}/result": {
        parameters: JOB_ID,
        get: operation("getJobResult", "A completed job's PDF", { 200: PDF_REPLY }),
      },
      ...Object.fromEntries(tools.map((tool) => [`/api/v1/tools/${tool.name}`, { post: toolOperation(tool) }])),
    },
    components: {
      securitySchemes: { apiKey: { type: "http", scheme: "bearer" } },
      responses: {
        Problem: {
          description: "An RFC 9457 problem",
          content: { "application/problem+json": { schema: ref("Problem") } },
        },
      },
      schemas: { ...SCHEMAS, RenderRequest: renderRequest(tools) },
    },
  };
}

function operation(operationId: string, summary: string, responses: object, rest: object = {}): object {
  return {
    operationId,
    summary,
    ...rest,
    responses: { ...responses, default: { $ref: "#/components/responses/Problem" } },
  };
}

function toolOperation({ name, description, tier, risk, inputSchema }: ToolListing): object {
  const result = "_confirmation_token" in inputSchema.properties
    ? reply("The result, or a pending approval", { anyOf: [ref("Approval"), { type: "object" }] })
    : reply("The result", { type: "object" });
  return operation(name, description, { 200: result }, {
    tags: [tier],
    "x-risk": risk,
    requestBody: body(inputSchema),
  });
}

function renderRequest(tools: readonly ToolListing[]): object {
  const operations = tools.filter(isOperation).map(({ name, description, inputSchema }) => {
    const { document_id: _, ...properties } = inputSchema.properties;
    const required = ["op", ...inputSchema.required.filter((key) => key in properties)];
    return { title: name, description, type: "object", properties: { op: { const: name }, ...properties }, required };
  });
  const pageSetup = tools.find(({ name }) => name === "create_pdf")?.inputSchema.properties;
  return record({}, {
    ...pageSetup,
    operations: { type: "array", items: operations.length > 0 ? { oneOf: operations } : false },
  });
}
