import { dirname, extname, resolve } from "@std/path";
import { decodeText } from "../markup/decode.ts";
import { UserError } from "../model/errors.ts";
import { print } from "../sandbox/streams.ts";
import { type CommandLine, takeFlag } from "./command-line.ts";
import { startEngine } from "./engine.ts";
import { folderAt, loadSetup, localCaller, reading } from "./setup.ts";

const OPERATION_BY_EXTENSION: Record<string, string> = {
  ".md": "add_markdown",
  ".markdown": "add_markdown",
  ".html": "add_html",
  ".htm": "add_html",
  ".csv": "add_table",
  ".tsv": "add_table",
  ".json": "add_table",
};

const PAGE_FLAGS = [
  "page-size",
  "orientation",
  "margin",
  "title",
  "author",
  "language",
  "conformance",
  "theme",
  "accent",
];

/** Writes a file's PDF to stdout, and its warnings to stderr. The file's own folder is readable, for its images. */
export async function render(line: CommandLine): Promise<void> {
  if (line.words.length !== 2) throw new UserError("usage", "Name one file: nextpdf-mcp render FILE > out.pdf");
  if (Deno.stdout.isTerminal()) throw new UserError("usage", "The PDF goes to stdout. Add > out.pdf to the command.");
  const file = reading("render", resolve(line.words[1]), Deno.realPathSync);
  const css = takeFlag(line, "css"), data = takeFlag(line, "data");
  const dataFile = data === undefined ? undefined : reading("--data", resolve(data), Deno.realPathSync);
  const request = {
    ...requestFor(file, extname(line.words[1]).toLowerCase(), takeFlag(line, "encoding"), dataFile),
    ...css !== undefined && { css: textOf("--css", resolve(css)) },
    ...pageSetup(line),
  };
  const setup = await loadSetup(line);
  for (const folder of new Set([file, dataFile ?? file].map((path) => dirname(path)))) {
    setup.settings.read_dirs.push(folder);
    setup.readFolders.push(folderAt(folder));
  }
  const engine = await startEngine(setup);

  const outcome = await engine.render({ caller: localCaller(setup), request, beside: file });
  if (outcome.kind === "failed") throw new UserError(outcome.code, outcome.message);
  for (const { code, message, page_number } of outcome.warnings) {
    print(Deno.stderr, `warning: ${code}${page_number ? ` (page ${page_number})` : ""}: ${message}\n`);
  }
  print(Deno.stdout, outcome.bytes);
}

function textOf(what: string, file: string): string {
  return reading(what, file, (path) => decodeText(Deno.readFileSync(path)));
}

function pageSetup(line: CommandLine): object {
  return Object.fromEntries(PAGE_FLAGS.flatMap((flag) => {
    const value = takeFlag(line, flag);
    return value === undefined ? [] : [[flag.replace("-", "_"), flag === "conformance" ? value.split(",") : value]];
  }));
}

/** JSON holds operations, alone or with `create_pdf`'s arguments, or else the rows of a table. */
function requestFor(file: string, extension: string, encoding?: string, data?: string): object {
  const op = OPERATION_BY_EXTENSION[extension];
  if (!op) {
    throw new UserError("usage", `render reads files that end in ${Object.keys(OPERATION_BY_EXTENSION).join(", ")}.`);
  }
  if (data && op === "add_table") throw new UserError("usage", "--data fills a Markdown or HTML file. Name one.");
  const text = extension === ".json" ? textOf("render", file) : "";
  // A table's rows are left to `add_table`, which reads looser JSON and prints numbers as typed.
  if (!/"operations"\s*:\s*\[\s*\]|"op"\s*:\s*"(add|set)_/.test(text)) {
    return { operations: [{ op, source: file, encoding, ...data && { data } }] };
  }
  const json = reading("render", file, () => JSON.parse(text));
  return Array.isArray(json) ? { operations: json } : json;
}
