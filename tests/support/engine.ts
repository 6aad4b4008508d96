// Runs the tools in this process, with no executor: arguments must be well formed, and any file can be read.
import { assetFolders } from "../../src/assets/folders.ts";
import { applyChange } from "../../src/model/document.ts";
import { CATALOG } from "../../src/tools/catalog.ts";

const stored = new Map();

const context = {
  documents: {
    add(document) {
      const id = `doc_${String(stored.size).padStart(24, "0")}`;
      stored.set(id, document);
      return id;
    },
    get: (id) => stored.get(id),
    apply: (id, change) => applyChange(stored.get(id), change),
    remove: (id) => stored.set(id, undefined),
    retire() {},
    room: () => Infinity,
  },
  async readSource(source) {
    const [, mediaType] = /^data:([^;,]*)/.exec(source) ?? [];
    if (mediaType === undefined) return { bytes: await Deno.readFile(source), path: source };
    return { bytes: await (await fetch(source)).bytes(), mediaType };
  },
  get folders() {
    return assetFolders();
  },
  maxInlineBytes: Infinity,
  signal: new AbortController().signal,
  progress() {},
};

/** A tool's data; for `set_font` and `render_page`, its whole result. Rejects with the tool's `UserError`. */
export async function callTool(name, args = {}) {
  const tool = CATALOG.find((candidate) => candidate.name === name);
  const defaults = Object.entries(tool.parameters).filter(([, parameter]) => "default" in parameter);
  const result = await tool.run(
    { ...Object.fromEntries(defaults.map(([key, p]) => [key, p.default])), ...args },
    context,
  );
  return result.data ?? result;
}

export function documentHandle(id) {
  const call = (name, args) => callTool(name, { document_id: id, ...args });
  return {
    id,
    call,
    stored: () => stored.get(id),
    pdf: async (args) => Uint8Array.fromBase64((await call("output_pdf", { destroy: false, ...args })).base64),
  };
}

export async function newDocument(args) {
  return documentHandle((await callTool("create_pdf", args)).document_id);
}

export function dataUri(content, mediaType = "application/octet-stream") {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return `data:${mediaType};base64,${bytes.toBase64()}`;
}
