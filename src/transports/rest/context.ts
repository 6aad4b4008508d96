import type { Context } from "npm:hono@5.0.7";
import { UserError } from "../../model/errors.ts";
import { problemOf, PROBLEMS } from "../network/problems.ts";
import { parseJson } from "../network/replies.ts";
import { type Admission, MAX_BODY_BYTES } from "../network/service.ts";

export interface HttpEnvironment {
  Bindings: Deno.ServeHandlerInfo;
  Variables: {
    requestId: string;
    admission: Admission;
    /** Set by a route whose work outlasts its handler. The admission is held until then. */
    ended?: Promise<void>;
  };
}

export type HttpContext = Context<HttpEnvironment>;

const decoder = new TextDecoder("utf-8", { fatal: true });

/** A declared length is refused before any byte is read, and an undeclared one as soon as it passes the limit. */
export async function readJson(context: HttpContext): Promise<unknown> {
  const request = context.req.raw;
  let length = 0;
  const count = (bytes: number): void => {
    if ((length += bytes) > MAX_BODY_BYTES) {
      throw new UserError(
        "payload_too_large",
        `The body is longer than ${MAX_BODY_BYTES} bytes. Send it in several calls.`,
      );
    }
    context.var.admission.charge(bytes);
  };
  const declared = request.headers.get("content-length");
  if (declared !== null) count(Number(declared));
  const body = declared !== null ? request : new Response(request.body?.pipeThrough(counting(count)));
  return parseJson(textOf(await body.arrayBuffer()), "The body");
}

function counting(count: (bytes: number) => void): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({
    transform(chunk, output): void {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
}

function textOf(bytes: ArrayBuffer): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new UserError("invalid_encoding", "The body is not UTF-8 text. Send JSON in UTF-8, uncompressed.");
  }
}

/** Aborts when the client goes away before it has its reply. */
export function disconnection({ env }: HttpContext): AbortSignal {
  const controller = new AbortController();
  env.completed.catch(() => controller.abort());
  return controller.signal;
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
