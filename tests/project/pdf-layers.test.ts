import { assert, assertEquals } from "@std/assert";
import { globSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";

const PDF = new URL("../../src/pdf/", import.meta.url);

const READING = ["core", "content", "structure"];
/** Each folder of `pdf/`, and those that it may import. None imports one that is listed after it. */
const MAY_IMPORT = {
  write: [],
  core: [],
  content: ["core"],
  structure: ["core", "content"],
  render: READING,
  ocr: [...READING, "render"],
  extract: [...READING, "ocr"],
  redact: [...READING, "ocr"],
  edit: [...READING, "render", "ocr", "extract"],
  compare: [...READING, "extract", "edit"],
  sign: [...READING, "edit"],
  inspect: [...READING, "extract", "sign"],
};
/** What any folder may take: PDF's syntax and the drawing of frames from the writer, and OCR's result as plain data. */
const INTERFACES =
  /^(write\/(serialize|xref|deflate|strings|overlay|fonts\/(truetype|shape-text))|ocr\/recognition)\.ts$/;
/** These start the jobs, and so import everything. */
const WIRING = /^isolation\/|(^|\/)jobs\.ts$/;

const IMPORTS = globSync("**/*.ts", { cwd: fileURLToPath(PDF) }).flatMap((path) => {
  const file = path.replaceAll("\\", "/");
  const found = Deno.readTextFileSync(new URL(file, PDF)).matchAll(/(?:\bfrom |\bimport[ (]\s*)"([^"]+)"/g);
  return [...found].map(([, specifier]) => ({
    file,
    target: specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : specifier,
  }));
});
const folderOf = (file) => file.split("/")[0];

Deno.test("each layer of pdf/ imports only those below it", () => {
  assert(IMPORTS.length > 100);
  const strays = IMPORTS.filter(({ file, target }) => {
    if (!target.endsWith(".ts") || target.startsWith("..") || WIRING.test(file) || INTERFACES.test(target)) {
      return false;
    }
    return ![folderOf(file), ...MAY_IMPORT[folderOf(file)] ?? []].includes(folderOf(target));
  });
  assertEquals(strays.map(({ file, target }) => `${file} > ${target}`), []);
});

Deno.test("the layers form no cycle", () => {
  const order = Object.keys(MAY_IMPORT);
  for (const [folder, imported] of Object.entries(MAY_IMPORT)) {
    assertEquals(imported.filter((other) => order.indexOf(other) >= order.indexOf(folder)), []);
  }
});

Deno.test("structure knows no PDF object, and only content reads operators", () => {
  const files = (test) => IMPORTS.filter(test).map(({ file }) => file);
  assertEquals(
    files(({ file, target }) => folderOf(file) === "structure" && /^pdf-lib|^core\/objects/.test(target)),
    [],
  );
  assertEquals(files(({ file, target }) => target === "content/lexer.ts" && !/^(content|redact)\//.test(file)), []);
});
