import type { Context } from "hono";
import type { Bindings } from "../http/fetch.ts";
import { Body } from "../network/body.ts";
import { bodyTooLarge, problemOf, PROBLEMS } from "../network/problems.ts";
import { parseRequest } from "../network/parser.ts";
import { type Admission, MAX_BODY_BYTES } from "../network/service.ts";

export interface HttpEnvironment {
  Bindings: Bindings;
  Variables: { requestId: string; admission: Admission };
}

export type HttpContext = Context<HttpEnvironment>;

/** A body that is too long is read this far and dropped: a client that is cut off in mid-send never sees its 413. */
const MAX_DISCARDED_BYTES = 8 * MAX_BODY_BYTES;

export async function readJson(context: HttpContext): Promise<unknown> {
  const { env, var: { admission } } = context;
  return parseRequest(await readBody(context), "The body", admission.origin.caller, env.stream.signal);
}

/** Holds no more than the limit, whether or not the length was declared. */
export async function readBody(context: HttpContext): Promise<Uint8Array> {
  const { stream } = context.env, { admission } = context.var;
  const declared = Number(stream.fields.get("content-length") ?? 0);
  // A client that waits for leave to send its body is not sending yet.
  if (declared > (stream.fields.has("expect") ? MAX_BODY_BYTES : MAX_DISCARDED_BYTES)) throw bodyTooLarge();
  let body = declared > MAX_BODY_BYTES ? undefined : new Body(declared), length = 0;
  for (let chunk; length <= MAX_DISCARDED_BYTES && (chunk = await stream.read());) {
    if ((length += chunk.length) > MAX_BODY_BYTES) body = undefined;
    if (body) admission.charge(chunk.length);
    body?.add(chunk);
  }
  if (!body) throw bodyTooLarge();
  return body.bytes;
}

/** An RFC 9457 problem document. */
export function problemResponse(error: unknown, context: HttpContext): Response {
  const { kind, code, message, retryAfter } = problemOf(error);
  const { title, http: status } = PROBLEMS[kind];
  const problem = {
    type: `/problems/${kind}`,
    title,
    status,
    detail: message,
    code,
    request_id: context.var.requestId,
  };
  return context.body(JSON.stringify(problem), status, {
    "content-type": "application/problem+json",
    ...retryAfter !== undefined && { "retry-after": String(retryAfter) },
    ...kind === "unauthorized" && { "www-authenticate": "Bearer" },
  });
}
