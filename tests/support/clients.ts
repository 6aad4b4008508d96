// Small clients for a server from `startListener`. In both, `call` returns a tool's result and `render` a PDF's bytes.
import { loadSync } from "@grpc/proto-loader";
import { fileURLToPath } from "node:url";
import { bareGrpcClient } from "./bare-grpc.ts";

export const PROTO_FILE = fileURLToPath(new URL("../../src/transports/grpc/nextpdf-connect.proto", import.meta.url));
export const GRPC_SERVICE = "nextpdf.connect.v1.NextPDFConnect";

export function restClient(server, key = server.key) {
  /** `route` is like "POST /render". */
  function send(route, body, headers = {}) {
    const [method, path] = route.split(" ");
    const init = {
      method,
      body: body && JSON.stringify(body),
      headers: { authorization: `Bearer ${key}`, ...headers },
    };
    return fetch(`${server.url}/api/v1${path}`, init);
  }
  async function succeeding(...request) {
    const response = await send(...request);
    if (!response.ok) throw new Error(`${request[0]}: ${await response.text()}`);
    return response;
  }
  const json = async (...request) => (await succeeding(...request)).json();
  const bytes = async (...request) => (await succeeding(...request)).bytes();
  return {
    send,
    json,
    bytes,
    call: (name, args = {}) => json(`POST /tools/${name}`, args),
    render: (request) => bytes("POST /render", request),
    /** A refusal in short, such as "404 not-found unknown_job". */
    refusal: async (...request) => refusalOf(await send(...request)),
  };
}

export async function refusalOf(response) {
  const text = await response.text();
  if (response.headers.get("content-type") !== "application/problem+json") {
    return `${response.status} ${text.slice(0, 200)}`;
  }
  const { type, code } = JSON.parse(text);
  return `${response.status} ${type.split("/").at(-1)} ${code}`;
}

/** From the protocol's own list, apart from the server's. */
const GRPC_CODES = ("OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS " +
  "PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE " +
  "DATA_LOSS UNAUTHENTICATED").split(" ");

export function grpcClient(server, key = server.key) {
  const service = loadSync(PROTO_FILE, { keepCase: true, enums: String, defaults: true })[GRPC_SERVICE];
  const metadata = key ? { authorization: `Bearer ${key}` } : {};
  let connection;
  const send = async (method, request = {}, onReply) =>
    (await (connection ??= bareGrpcClient(server))).call(service[method], request, metadata, onReply);
  /** Every message of a call that succeeds. */
  async function stream(...call) {
    const { code, text, replies } = await send(...call);
    if (code !== 0) throw new Error(`${GRPC_CODES[code] ?? "No status"}: ${text}`);
    return replies;
  }
  const invoke = async (...call) => (await stream(...call))[0];
  return {
    invoke,
    stream,
    call: async (name, args = {}) =>
      JSON.parse((await invoke("ExecuteCapability", { name, arguments_json: JSON.stringify(args) })).result_json),
    render: async (request) => (await invoke("Render", renderMessage(request))).pdf,
    /** A refusal in short, such as "NOT_FOUND unknown_job". */
    async refusal(...call) {
      const { code, trailers } = await send(...call);
      return [GRPC_CODES[code], trailers.get("error-code")].filter(Boolean).join(" ");
    },
    [Symbol.dispose]: () => connection?.then((client) => client[Symbol.dispose](), () => {}),
  };
}

/** REST's render request as gRPC's. */
export function renderMessage({ operations, ...document }) {
  return {
    document_json: JSON.stringify(document),
    operations: operations.map(({ op, ...args }) => ({ op, arguments_json: JSON.stringify(args) })),
  };
}
