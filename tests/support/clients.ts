// Small clients for a server from `startListener`. In both, `call` returns a tool's result and `render` a PDF's bytes.
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { fileURLToPath } from "node:url";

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

export function grpcClient(server, key = server.key) {
  const service = loadSync(PROTO_FILE, { keepCase: true, enums: String, defaults: true })[GRPC_SERVICE];
  const options = { "grpc.enable_http_proxy": 0, "grpc.max_receive_message_length": -1 };
  const client = new (grpc.makeClientConstructor(service, ""))(server.grpc, grpc.credentials.createInsecure(), options);
  const metadata = new grpc.Metadata();
  if (key) metadata.set("authorization", `Bearer ${key}`);
  const invoke = (method, request = {}) =>
    new Promise((resolve, reject) =>
      client[method](request, metadata, (error, reply) => error ? reject(error) : resolve(reply))
    );
  return {
    invoke,
    stream: (method, request) => client[method](request, metadata),
    call: async (name, args = {}) =>
      JSON.parse((await invoke("ExecuteCapability", { name, arguments_json: JSON.stringify(args) })).result_json),
    render: async (request) => (await invoke("Render", renderMessage(request))).pdf,
    /** A refusal in short, such as "NOT_FOUND unknown_job". */
    refusal: (method, request) =>
      invoke(method, request).then(
        () => "OK",
        ({ code, metadata }) => [grpc.status[code], ...metadata.get("error-code")].join(" "),
      ),
    [Symbol.dispose]: () => client.close(),
  };
}

/** REST's render request as gRPC's. */
export function renderMessage({ operations, ...document }) {
  return {
    document_json: JSON.stringify(document),
    operations: operations.map(({ op, ...args }) => ({ op, arguments_json: JSON.stringify(args) })),
  };
}
