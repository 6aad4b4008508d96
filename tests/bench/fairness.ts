// One key does its worst, in one way after another, each time to a new server on loopback and for a fixed time.
// Meanwhile another key makes small renders. Memory is read from /proc, so only on Linux.
import { join } from "@std/path";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import * as h2 from "../../src/transports/http/http2/frames.ts";
import { grpcClient, restClient } from "../support/clients.ts";
import { foreignPdf } from "../support/foreign.ts";
import { apiKey, longRender, rawConnection, rawRequest, startListener, until } from "../support/listen.ts";
import { png } from "../images/files.ts";
import { phrase, times } from "./content.ts";
import { figure, milliseconds } from "./measure.ts";

const MIB = 2 ** 20;
const SECONDS = 8;
const TARGET_MILLISECONDS = 100;
const MAX_STORE_MIB = 512, LARGE_PDF_MIB = 150, LARGE_PDF_FACTOR = 4;
const CLIENTS = 2 * navigator.hardwareConcurrency + 2;

const encode = (text) => new TextEncoder().encode(text);

const SLOW_SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"><filter id="f"><feTurbulence baseFrequency=".1" numOctaves="200"/></filter>' +
  '<rect width="900" height="900" filter="url(#f)"/></svg>';
const slowImage = (seed) =>
  `<img src="data:image/svg+xml;base64,${btoa(SLOW_SVG.replace("<feTurbulence", `$& seed="${seed}"`))}">`;
const SLOW_SVGS = { operations: [{ op: "add_html", html: times(200, slowImage).join("") }] };

/** Read to its end, and then refused. */
const LARGE_TEXT = { operations: [{ op: "add_text", text: "é words ".repeat(2_200_000), unknown: 1 }] };

function pdfOf(mebibytes) {
  return foreignPdf("600 0 0 800 0 0 cm /Noise Do", ({ stream, resource }) => {
    const entries = {
      Subtype: "Image",
      Width: 1024,
      Height: 1024 * mebibytes,
      ColorSpace: "DeviceGray",
      BitsPerComponent: 8,
    };
    resource("XObject", "Noise", stream(Buffer.alloc(mebibytes * MIB, randomBytes(4099)), entries));
  });
}

/** Adds the same kind of content until the store refuses. */
const filling = (tool, args) => async ({ rest, repeat }) => {
  let document_id, calls = 0;
  const add = async () => {
    if (calls++ % 20 === 0) ({ document_id } = await rest.call("create_pdf"));
    return (await rest.refusal(`POST /tools/${tool}`, { document_id, ...args() })).startsWith("200");
  };
  await repeat(1, add, { untilFalse: true });
};

/** Each starts its mischief, and may return the MiB by which memory may grow in place of twice `max_store_bytes`. */
const WAYS = {
  "long jobs and renders": async ({ rest, open }) => {
    for (let index = 0; index < CLIENTS; index++) await rest.refusal("POST /jobs", longRender(60));
    for (let index = 0; index < CLIENTS; index++) await open("POST /render", longRender(60));
  },
  "SVGs that take seconds each": async ({ rest, open }) => {
    for (let index = 0; index < CLIENTS; index++) {
      await rest.json("POST /jobs", SLOW_SVGS), await open("POST /render", SLOW_SVGS);
    }
  },
  "long calls that it drops at once": ({ server, repeat }) => {
    const request = encode(rawRequest(server.key, "POST /render", longRender(20)));
    repeat(CLIENTS, async () => {
      using _ = await rawConnection(server.url, request);
      await sleep(200);
    });
  },
  "renders of 5.7 MiB of short lines": ({ rest, repeat }) => {
    const lines = (line) => line.repeat(5.7 * MIB / line.length);
    const operations = [
      { op: "add_text", text: lines("a\n") },
      { op: "add_markdown", markdown: lines("a\n\n") },
      { op: "add_html", html: lines("a<br>") },
    ];
    for (const operation of operations) repeat(1, () => rest.refusal("POST /render", { operations: [operation] }));
  },
  "bodies of 20 MB": ({ server, repeat }) => {
    const rows = times(250_000, (_, row) => [phrase(4), String(row), phrase(3), phrase(1)]);
    const text = rawRequest(server.key, "POST /render", { operations: [{ op: "add_table", rows, unknown: 1 }] });
    const request = encode(text.replace("\r\n", "\r\nConnection: close\r\n"));
    repeat(2, async () => (await rawConnection(server.url, request)).rest());
  },
  "jobs of 20 MB": ({ server, rest, repeat }) => {
    const request = encode(
      rawRequest(server.key, "POST /jobs", LARGE_TEXT).replace("\r\n", "\r\nConnection: close\r\n"),
    );
    repeat(2, async () => {
      const [id] = /job_[0-9a-f]+/.exec(await (await rawConnection(server.url, request)).rest());
      await until(async () => (await rest.json(`GET /jobs/${id}`)).error);
      await rest.json(`DELETE /jobs/${id}`);
    });
  },
  "gRPC messages of 20 MB": ({ server, hold, repeat }) => {
    const grpc = hold(grpcClient(server));
    repeat(2, () => grpc.render(LARGE_TEXT));
  },
  "small calls without pause": ({ rest, repeat }) => void repeat(32, () => rest.refusal("GET /capabilities")),
  "200 stalled downloads of 20 MB": async ({ rest, open, folder }) => {
    const noise = randomBytes(2600 * 2600 * 3),
      samples = (x, y) => [...noise.subarray(3 * (y * 2600 + x)).subarray(0, 3)];
    Deno.writeFileSync(join(folder, "noise.png"), png({ width: 2600, height: 2600, samples }));
    const { job_id } = await rest.json("POST /jobs", { operations: [{ op: "add_image", source: "noise.png" }] });
    await until(async () => (await rest.json(`GET /jobs/${job_id}`)).status === "completed");
    Promise.allSettled(times(200, () => open(`GET /jobs/${job_id}/result`)));
  },
  "3,000 half-sent requests": ({ server, hold }) => {
    const halves = times(
      1000,
      () => async () => hold(await rawConnection(server.url, "POST /api/v1/render HTTP/1.1\r\nHo")),
    );
    times(3, async () => {
      for (const send of halves) await send().catch(() => {});
    });
  },
  "floods of HTTP/2 frames": ({ server, repeat }) => {
    const ping = Buffer.concat([h2.frameHead(h2.PING, 0, 0, 8), Buffer.alloc(8)]);
    const flood = Buffer.concat([Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"), ...times(20_000, () => ping)]);
    repeat(CLIENTS, async () => (await rawConnection(server.grpc, flood)).rest());
  },
  "a store full of short list items": filling("add_markdown", () => ({ markdown: "- a\n".repeat(20_000) })),
  "a store full of link addresses": filling("add_html", () => ({
    html: times(200, () => `<a href="https://example.com/${randomBytes(4000).toString("hex")}">x</a> `).join(""),
  })),
  "a store full of PDFs": async (tools) => {
    Deno.writeFileSync(join(tools.folder, "part.pdf"), await pdfOf(20));
    await tools.repeat(
      1,
      async () => (await tools.rest.refusal("POST /tools/open_pdf", { source: "part.pdf" })).startsWith("200"),
      { untilFalse: true },
    );
  },
  [`a PDF of ${LARGE_PDF_MIB} MiB`]: async ({ rest, repeat, folder }) => {
    Deno.writeFileSync(join(folder, "large.pdf"), await pdfOf(LARGE_PDF_MIB));
    repeat(1, async () => {
      const { document_id } = await rest.call("open_pdf", { source: "large.pdf" });
      for (let round = 0; round < 3; round++) await rest.call("extract_text", { document_id, ocr: "off" });
      await rest.call("discard_pdf", { document_id });
      await sleep(1000);
    }, { strict: true });
    return LARGE_PDF_FACTOR * LARGE_PDF_MIB;
  },
};

const AT_ONCE = /^(long jobs|SVGs|renders of|bodies|small calls|200 stalled|floods)/;
WAYS["several of these at once"] = async (tools) => {
  // The download's job goes first, or it would wait for the long ones.
  for (const name of Object.keys(WAYS).reverse()) if (AT_ONCE.test(name)) await WAYS[name](tools);
};

WAYS["a full store, and long calls too"] = async (tools) => {
  for (const name of ["a store full of PDFs", "long jobs and renders"]) await WAYS[name](tools);
};

WAYS["half a store, and long calls too"] = async (tools) => {
  Deno.writeFileSync(join(tools.folder, "part.pdf"), await pdfOf(20));
  for (let held = 0; held < MAX_STORE_MIB / 2; held += 20) await tools.rest.call("open_pdf", { source: "part.pdf" });
  await WAYS["long jobs and renders"](tools);
};

/** Filling a store stops here at the latest. */
const MAX_FILL_SECONDS = 120;

async function measure(name, misbehave, settings) {
  const [greedy, modest] = [apiKey(), apiKey({ requests_per_minute: 1e7 })];
  await using server = await startListener({ keys: [greedy, modest], settings });
  using connections = new DisposableStack();
  const client = new Worker(new URL("fairness-client.js", import.meta.url), { type: "module" });
  connections.defer(() => client.terminate());
  const latencies = (seconds) =>
    new Promise((resolve, reject) => {
      client.onmessage = ({ data }) => resolve(data.sort((a, b) => a - b));
      client.onerror = (event) => (event.preventDefault(), reject(new Error(`${name}: ${event.message}`)));
      client.postMessage({ url: server.url, key: modest.key, seconds });
    });
  const loops = [], started = Date.now();
  let stopped = false, failure;
  const hold = (connection) => connections.disposed ? connection.close() : connections.use(connection);
  function repeat(count, action, { untilFalse, strict } = {}) {
    const goesOn = () => !stopped && Date.now() - started < MAX_FILL_SECONDS * 1000;
    const running = times(count, async () => {
      while (
        goesOn() && (await action().catch((error) => void (strict && !stopped && (failure = error))) || !untilFalse)
      );
    });
    loops.push(...running);
    return Promise.all(running);
  }
  const open = async (route, body) => hold(await rawConnection(server.url, rawRequest(greedy.key, route, body)));

  await latencies(1);
  const isLinux = Deno.build.os === "linux", idle = isLinux && server.memory("VmRSS");
  Deno.mkdirSync(server.folder);
  const bound = await misbehave({ server, rest: restClient(server), folder: server.folder, open, hold, repeat }) ??
    2 * MAX_STORE_MIB;
  const sorted = await latencies(SECONDS), p99 = sorted[Math.floor(sorted.length * 0.99)];
  const growth = isLinux && server.memory("VmHWM") - idle;
  stopped = true;
  await server.stop("SIGKILL");
  await Promise.all(loops);
  if (failure) throw failure;
  return {
    job: `A small render, beside ${name}`,
    ours: `p99 ${milliseconds(p99)}${isLinux ? `; peak memory ${figure(growth)} MiB above idle` : ""}`,
    target: `${TARGET_MILLISECONDS} ms; ${figure(bound)} MiB`,
    met: p99 < TARGET_MILLISECONDS && growth <= bound,
  };
}

/** NEXTPDF_BENCH_WAY picks the ways whose names hold it, and NEXTPDF_BENCH_REDIS_URL gives the server a store. */
export async function run() {
  const rows = [], settings = { redis_url: Deno.env.get("NEXTPDF_BENCH_REDIS_URL") };
  for (const [name, misbehave] of Object.entries(WAYS)) {
    if (!name.includes(Deno.env.get("NEXTPDF_BENCH_WAY") ?? "")) continue;
    rows.push(await measure(name, misbehave, settings));
    process.stderr.write(`  ${name}: ${rows.at(-1).ours}\n`);
  }
  return rows;
}
