import { Hono } from "hono";
import { accepts } from "hono/accepts";
import type { Caller, Rendered } from "../../executor/call.ts";
import { capabilitiesOf, succeeded, toolReply } from "../network/replies.ts";
import type { NetworkService } from "../network/service.ts";
import { type HttpContext, type HttpEnvironment, readJson } from "./context.ts";
import { openApiDocument } from "./openapi.ts";

const PDF = "application/pdf", JSON_TYPE = "application/json";

/** All of `/api/v1`. Requests reach it already admitted. */
export function restRoutes(service: NetworkService): Hono<HttpEnvironment> {
  const { executor, jobs } = service;
  return new Hono<HttpEnvironment>()
    .get("/capabilities", (context) => context.json(capabilitiesOf(service)))
    .get("/openapi.json", (context) => context.json(openApiDocument(service)))
    .post("/render", async (context) => {
      const call = { ...context.var.admission.origin, request: await readJson(context) };
      return pdfResponse(context, succeeded(await executor.render(call, { signal: context.req.raw.signal })));
    })
    .post("/tools/:name", async (context) => {
      const call = { ...context.var.admission.origin, tool: context.req.param("name"), args: await readJson(context) };
      return context.json(toolReply(await executor.execute(call, { signal: context.req.raw.signal })));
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
  if (accepts(context, { header: "Accept", supports: [PDF, JSON_TYPE], default: PDF }) === PDF) {
    return context.body(bytes as Uint8Array<ArrayBuffer>, 200, { ...headers, "content-type": PDF });
  }
  const reply = { base64: bytes.toBase64(), file_size: bytes.length, page_count: pageCount, warnings };
  return context.json(reply, 200, headers);
}
