import { type Fields, type Handler, type HttpStream, OVERSIZED } from "./stream.ts";

/** What a route gets beside its `Request`, which has neither body nor signal. */
export interface Bindings {
  stream: HttpStream;
  /** Set by a route, to learn how long a reply is held and when it has been sent or given up. */
  watcher?: { holding(bytes: number): void; ended(): void };
}

/** Serves an application that is written against `Request` and `Response`. */
export function fetchHandler(fetch: (request: Request, bindings: Bindings) => Response | Promise<Response>): Handler {
  return async (stream) => {
    const request = requestOf(stream), bindings: Bindings = { stream };
    if (!request) return stream.end({ ":status": stream.fields.has(OVERSIZED) ? "431" : "400" });
    try {
      await send(await fetch(request, bindings), bindings);
      stream.end();
    } catch {
      // A reply that stops short must not look whole.
      if (!stream.signal.aborted) stream.peer.close();
    } finally {
      bindings.watcher?.ended();
    }
  };
}

function requestOf({ fields }: HttpStream): Request | undefined {
  const path = fields.get(":path"), headers = [...fields].filter(([name]) => name[0] !== ":" && name !== "host");
  headers.push(["host", fields.get(":authority") ?? fields.get("host") ?? "localhost"]);
  try {
    return path?.[0] === "/"
      ? new Request(`http://localhost${path}`, { method: fields.get(":method"), headers })
      : undefined;
  } catch {
    return undefined;
  }
}

/** Events, and a body that states its length, are sent as they come. Any other is whole already. */
async function send(response: Response, { stream, watcher }: Bindings): Promise<void> {
  const fields: Fields = { ":status": String(response.status), date: new Date().toUTCString() };
  response.headers.forEach((value, name) => fields[name] = value);
  if (!fields["content-length"] && fields["content-type"] !== "text/event-stream") {
    const bytes = await response.bytes(), measured = response.status !== 204 && stream.fields.get(":method") !== "HEAD";
    watcher?.holding(bytes.length);
    stream.sendFields(measured ? { ...fields, "content-length": String(bytes.length) } : fields);
    return await stream.write(bytes);
  }
  stream.sendFields(fields);
  const reader = response.body?.getReader(), cancel = (): unknown => reader?.cancel().catch(() => {});
  if (stream.signal.aborted) cancel();
  stream.signal.addEventListener("abort", cancel);
  for (let piece; (piece = (await reader?.read())?.value);) await stream.write(piece);
}
