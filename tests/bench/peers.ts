// The peers are installed in the user's cache folder, so that they stay out of the project's dependencies.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { dirname, join } from "@std/path";
import { readAsset } from "../../src/assets/read.ts";
import { startProcess } from "./process.ts";

const PACKAGES = {
  "@llamaindex/liteparse": "2.14.7",
  "@mcp-z/mcp-pdf": "3.2.2",
  "jspdf": "4.2.1",
  "jspdf-autotable": "5.0.9",
  "pdfkit": "0.21.0",
  "pdfmake": "0.3.16",
  "pdfjs-dist": "6.5.438",
  "puppeteer-core": "26.3.0",
  "takumi-pdf": "0.15.0",
};
/** The peers set text in the fonts that we do. */
const FONTS = [
  "arimo.ttf",
  "arimo-bold.ttf",
  ...["arabic", "devanagari", "sc"].map((name) => `noto-sans-${name}.ttf.zst`),
];
const FOLDER = join(Deno.env.get("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "nextpdf-mcp-peers");

function onPath(...programs) {
  const folders = Deno.env.get("PATH").split(delimiter);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).filter((path) =>
    existsSync(path)
  );
}

const node = onPath("node").find((path) => parseInt(execFileSync(path, ["--version"]).toString().slice(1)) >= 22);
let installation;

/** Why the packages cannot be used, if they cannot. */
function install() {
  if (!node) return "Node 22 or later is not on PATH";
  const manifest = JSON.stringify({ private: true, dependencies: PACKAGES }), stamp = join(FOLDER, "installed.json");
  Deno.mkdirSync(join(FOLDER, "fonts"), { recursive: true });
  if (!existsSync(stamp) || Deno.readTextFileSync(stamp) !== manifest) {
    Deno.writeTextFileSync(join(FOLDER, "package.json"), manifest);
    const env = { ...Deno.env.toObject(), PATH: dirname(node) + delimiter + Deno.env.get("PATH") };
    const { status } = spawnSync("npm", ["install", "--ignore-scripts", "--no-audit"], { cwd: FOLDER, env });
    if (status !== 0) return `npm install failed in ${FOLDER}`;
    Deno.writeTextFileSync(stamp, manifest);
  }
  for (const font of FONTS) {
    Deno.writeFileSync(join(FOLDER, "fonts", font.replace(".zst", "")), readAsset(`fonts/${font}`));
  }
  for (const script of ["libraries.mjs", "network-peer.mjs"]) {
    Deno.copyFileSync(fileURLToPath(new URL(script, import.meta.url)), join(FOLDER, script));
  }
  return "";
}

/** Every peer has a `name`, and `missing`, which says why it cannot run. `start` then gives nothing. */
function nodePeer(name, script, alsoMissing) {
  const missing = (installation ??= install()) || alsoMissing;
  return {
    name,
    missing,
    start: () => missing ? undefined : startProcess({ command: node, args: [join(FOLDER, script)] }),
  };
}

export const mcpPdf = () => nodePeer("@mcp-z/mcp-pdf", "node_modules/@mcp-z/mcp-pdf/bin/server.js");
export const pdfmakeServer = () => nodePeer("pdfmake", "network-peer.mjs");
export const library = (name) => nodePeer(name, "libraries.mjs");

export function chromium() {
  const [path] = onPath("chromium", "chromium-browser", "google-chrome");
  return { ...nodePeer("Chromium", "libraries.mjs", path ? "" : "not on PATH"), path };
}

export function program(name) {
  const [path] = onPath(name);
  return {
    name,
    missing: path ? "" : "not on PATH",
    run: path && ((...args) => execFileSync(path, args, { maxBuffer: 1e9 })),
  };
}
