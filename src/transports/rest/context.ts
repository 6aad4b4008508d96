import { Buffer } from "node:buffer";
import type { Context } from "hono";
import { UserError } from "../../model/errors.ts";
import { bodyTooLarge, problemOf, PROBLEMS } from "../network/problems.ts";
import { parseJson } from "../network/json.ts";
import { type Admission, MAX_BODY_BYTES } from "../network/service.ts";

export interface HttpEnvironment {
  Variables: {
    requestId: string;
    admission: Admission;
    /** Set by a route whose work outlasts its handler. The admission is held until then. */
    ended?: Promise<void>;
  };
}

export type HttpContext = Context<HttpEnvironment>;

/** A body that is too long is read this far and dropped: a client that is cut off in mid-send never sees its 413. */
const MAX_DISCARDED_BYTES = 8 * MAX_BODY_BYTES;
const decoder = new TextDecoder("utf-8", { fatal: true });

/** Holds no more than the limit, whether or not the length was declared. */
export async function readJson(context: HttpContext): Promise<unknown> {
  const request = context.req.raw, { admission } = context.var;
  const declared = Number(request.headers.get("content-length") ?? NaN);
  if (declared > MAX_DISCARDED_BYTES) throw bodyTooLarge();
  if (declared <= MAX_BODY_BYTES) admission.charge(declared);
  const bytes = declared <= MAX_BODY_BYTES ? await request.bytes() : await readInPieces(request, admission);
  return parseJson(textOf(bytes), "The body");
}

async function readInPieces({ body }: Request, admission: Admission): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    length += chunk.length;
    if (length > MAX_DISCARDED_BYTES) break;
    if (length > MAX_BODY_BYTES) continue;
    admission.charge(chunk.length);
    chunks.push(chunk);
  }
  if (length > MAX_BODY_BYTES) throw bodyTooLarge();
  return Buffer.concat(chunks);
}

function textOf(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new UserError("invalid_encoding", "The body is not UTF-8 text. Send JSON in UTF-8, uncompressed.");
  }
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
