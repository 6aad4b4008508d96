// The view's side of the MCP Apps protocol: JSON-RPC with the host, over postMessage.
const PROTOCOL_VERSION = "2026-01-26";
const METHOD_NOT_FOUND = -32601;
const STAGE = { most: 520, least: 200, besides: 100 };

const replies = new Map(), listeners = new Map();
let lastId = 0;

export const element = (id) => document.getElementById(id);

const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

export function askHost(method, params) {
  post({ id: ++lastId, method, params });
  return new Promise((resolve, reject) => replies.set(lastId, { resolve, reject }));
}

/** The first notification of this kind. */
export function notified(method) {
  return new Promise((resolve) => listeners.set(method, resolve));
}

export const textOf = (result) => result.content?.find(({ type }) => type === "text")?.text ?? "";

/** A failed result's code and message. */
export function failureOf(result) {
  const [, code, message = textOf(result)] = /^(\w+): (.*)/s.exec(textOf(result)) ?? [];
  return Object.assign(new Error(message), { code });
}

/** Throws a failed result. `data` is what the server meant for the view alone. */
export async function callTool(name, args) {
  const result = await askHost("tools/call", { name, arguments: args });
  if (result.isError) throw failureOf(result);
  return { result, data: result._meta?.["nextpdf/viewer"] };
}

function followHost({ theme, styles, containerDimensions: room }) {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value ?? "");
  const height = room?.height ?? room?.maxHeight;
  if (!height) return;
  const most = room.height ? Infinity : STAGE.most;
  style.setProperty("--stage-height", `${Math.max(STAGE.least, Math.min(most, height - STAGE.besides))}px`);
}

function receive({ source, data }) {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method, params, result, error } = data;
  if (method === undefined) {
    if (error) replies.get(id)?.reject(new Error(error.message));
    else replies.get(id)?.resolve(result);
    replies.delete(id);
  } else if (id === undefined) listeners.get(method)?.(params);
  else if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
  else post({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
}

export async function connect() {
  addEventListener("message", receive);
  listeners.set("ui/notifications/host-context-changed", followHost);
  const { hostContext } = await askHost("ui/initialize", {
    appInfo: { name: "nextpdf-viewer", version: "1" },
    appCapabilities: {},
    protocolVersion: PROTOCOL_VERSION,
  });
  followHost(hostContext ?? {});
  post({ method: "ui/notifications/initialized", params: {} });
  new ResizeObserver(() => {
    post({
      method: "ui/notifications/size-changed",
      params: { height: Math.ceil(document.body.getBoundingClientRect().height) },
    });
  }).observe(document.body);
}
