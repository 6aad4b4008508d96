import { Hono } from "hono";
import { accepts } from "hono/accepts";
import type { Caller, Rendered } from "../../executor/call.ts";
import { capabilitiesOf, succeeded, toolReply } from "../network/replies.ts";
import type { NetworkService } from "../network/service.ts";
import { type HttpContext, type HttpEnvironment, readBody, readJson } from "./context.ts";
import { openApiDocument } from "./openapi.ts";

const PDF = "application/pdf", JSON_TYPE = "application/json";
/** A multiple of three, so that pieces of base64 join up. */
const PIECE_BYTES = 48 * 2 ** 10;
const encoder = new TextEncoder();

/** All of `/api/v1`. Requests reach it already admitted. */
export function restRoutes(service: NetworkService): Hono<HttpEnvironment> {
  const { executor, jobs } = service;
  return new Hono<HttpEnvironment>()
    .get("/capabilities", (context) => context.json(capabilitiesOf(service)))
    .get("/openapi.json", (context) => context.json(openApiDocument(service)))
    .post("/render", async (context) => {
      const call = { ...context.var.admission.origin, request: await readBody(context) };
      return pdfResponse(context, succeeded(await executor.render(call, { signal: context.env.stream.signal })));
    })
    .post("/tools/:name", async (context) => {
      const call = { ...context.var.admission.origin, tool: context.req.param("name"), args: await readJson(context) };
      return context.json(toolReply(await executor.execute(call, { signal: context.env.stream.signal })));
    })
    .post("/jobs", async (context) => {
      const request = await readJson(context);
      const job = await jobs.submit(context.var.admission.origin, request, context.req.header("idempotency-key"));
      return context.json(job, 202, { location: `/api/v1/jobs/${job.job_id}` });
    })
    .get("/jobs/:id", async (context) => {
      return context.json(await jobs.status(callerOf(context), context.req.param("id")));
    })
    .delete("/jobs/:id", async (context) => {
      return context.json(await jobs.cancel(callerOf(context), context.req.param("id")));
    })
    .get("/jobs/:id/result", async (context) => {
      return pdfResponse(context, await jobs.result(callerOf(context), context.req.param("id")));
    });
}

function callerOf(context: HttpContext): Caller {
  return context.var.admission.origin.caller;
}

function pdfResponse(context: HttpContext, { bytes, pageCount, warnings }: Rendered): Response {
  const headers = { "x-page-count": String(pageCount), "x-warning-count": String(warnings.length), vary: "accept" };
  const wantsPdf = accepts(context, { header: "Accept", supports: [PDF, JSON_TYPE], default: PDF }) === PDF;
  const type = { "content-type": wantsPdf ? PDF : JSON_TYPE };
  if (wantsPdf && bytes.length <= PIECE_BYTES) {
    return context.body(bytes as Uint8Array<ArrayBuffer>, 200, { ...headers, ...type });
  }
  // A response would copy it, so a large one is sent piece by piece from the bytes that every download shares.
  context.var.admission.hold(bytes);
  const facts = JSON.stringify({ file_size: bytes.length, page_count: pageCount, warnings });
  const [before, after] = ['{"base64":"', `",${facts.slice(1)}`].map((text) => encoder.encode(text));
  const length = wantsPdf ? bytes.length : before.length + 4 * Math.ceil(bytes.length / 3) + after.length;
  const body = ReadableStream.from(wantsPdf ? [bytes] : inBase64(before, bytes, after));
  return context.body(body, 200, { ...headers, ...type, "content-length": String(length) });
}

function* inBase64(before: Uint8Array, bytes: Uint8Array, after: Uint8Array): Generator<Uint8Array> {
  yield before;
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    yield encoder.encode(bytes.subarray(at, at + PIECE_BYTES).toBase64());
  }
  yield after;
}
