import { assert, assertEquals } from "@std/assert";
import { globSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = new URL("../../src/", import.meta.url);

/** Data flows one way: transport, executor, tool, model, layout, frames, PDF. `app` wires them all together. */
const MAY_IMPORT = {
  transports: ["executor"],
  executor: ["tools", "store", "sandbox"],
  tools: ["store", "markup", "style", "boxes", "layout", "paint", "graphics", "pdf", "images", "text"],
  paint: ["layout", "boxes", "style", "graphics"],
  layout: ["boxes", "style", "markup", "graphics", "text"],
  boxes: ["diagrams", "svg", "maths", "graphics", "style", "markup", "text"],
  // These two point back up. `boxes` loads them only for a document that needs them.
  svg: ["paint", "style", "markup", "text", "images"],
  diagrams: ["boxes", "graphics", "style", "markup", "text"],
  maths: ["style", "text"],
  graphics: ["style", "text"],
  style: ["markup", "text"],
  pdf: ["text", "images"],
  images: ["text"],
  markup: [],
  store: [],
  text: [],
  sandbox: [],
  model: [],
  assets: [],
  workers: [],
};
const SHARED = ["model", "assets", "workers"];

const CONFINED_PACKAGES = {
  "@modelcontextprotocol/sdk": "transports/mcp",
  "pdf-lib": "pdf/",
  "@embedpdf/pdfium": "pdf/",
};

const IMPORTS = globSync("**/*.ts", { cwd: fileURLToPath(SOURCE) }).flatMap((path) => {
  const file = path.replaceAll("\\", "/");
  const found = Deno.readTextFileSync(new URL(file, SOURCE)).matchAll(/(?:\bfrom |\bimport[ (]\s*)"([^"]+)"/g);
  return [...found].map(([, specifier]) => ({ file, specifier }));
});

Deno.test("each folder imports only the folders downstream of it", () => {
  assert(IMPORTS.length > 100);
  const strays = IMPORTS.filter(({ file, specifier }) => {
    const [from] = file.split("/"), [to] = posix.join(posix.dirname(file), specifier).split("/");
    return specifier.startsWith(".") && from !== "app" && ![from, ...SHARED, ...MAY_IMPORT[from]].includes(to);
  });
  assertEquals(strays, []);
});

Deno.test("the SDK and the PDF libraries stay in their folders", () => {
  for (const [name, folder] of Object.entries(CONFINED_PACKAGES)) {
    assertEquals(IMPORTS.filter(({ file, specifier }) => specifier.includes(name) && !file.startsWith(folder)), []);
  }
});
