// `deno task bench [JOB...] [--rounds N]` times the compiled binary beside its peers, and prints Markdown.
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { markdownTable } from "./measure.ts";

/** Each gives rows of the main table, or a table of its own. They load late, once the binary has been named. */
const JOBS = {
  "startup": async () => (await import("./composing.ts")).startup,
  "brief": async () => (await import("./composing.ts")).briefs,
  "table": async () => (await import("./composing.ts")).table,
  "prose": async () => (await import("./composing.ts")).prose,
  "scripts": async () => (await import("./composing.ts")).scripts,
  "paper": async () => (await import("./paper.ts")).paper,
  "designed": async () => (await import("./designed.ts")).designedPages,
  "designed-start": async () => (await import("./designed.ts")).designedFromSpawn,
  "bootstrap": async () => (await import("./designed.ts")).bootstrapTable,
  "letters": async () => (await import("./designed.ts")).letters,
  "contents": async () => (await import("./designed.ts")).afterContents,
  "memory": async () => (await import("./growth.ts")).memory,
  "appending": async () => (await import("./growth.ts")).appending,
  "editing": async () => (await import("./growth.ts")).editing,
  "large-table": async () => (await import("./growth.ts")).largeTable,
  "endurance": async () => (await import("./growth.ts")).endurance,
  "existing": async () => (await import("./existing.ts")).existing,
  "ocr": async () => (await import("./ocr.ts")).ocr,
  "reading": async () => (await import("./reading.ts")).reading,
  "optimizing": async () => (await import("./optimizing.ts")).optimizing,
  "network": async () => (await import("./network.ts")).run,
  "fairness": async () => (await import("./fairness.ts")).run,
  "viewer": async () => (await import("./viewer.ts")).run,
  "tools": async () => (await import("./tools.ts")).tools,
};

function fail(message) {
  process.stderr.write(`${message}\n`);
  Deno.exit(2);
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "7" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds), names = positionals.length > 0 ? positionals : Object.keys(JOBS);
if (!(Number.isInteger(rounds) && rounds > 0) || names.some((name) => !(name in JOBS))) {
  fail(`Usage: deno task bench [JOB...] [--rounds N]\nJobs: ${Object.keys(JOBS).join(", ")}`);
}
const compiled = new URL(`../../dist/nextpdf-mcp${Deno.build.os === "windows" ? ".exe" : ""}`, import.meta.url);
const binary = Deno.env.get("NEXTPDF_TEST_BINARY") ?? fileURLToPath(compiled);
if (!existsSync(binary)) fail(`There is no binary at ${binary}. Run \`deno task compile\` first.`);
Deno.env.set("NEXTPDF_TEST_BINARY", binary);

const rows = [], sections = [];
for (const name of names) {
  process.stderr.write(`Running ${name}\n`);
  try {
    const result = await (await JOBS[name]())({ rounds });
    if (typeof result === "string") sections.push(result);
    else rows.push(...result);
  } catch (error) {
    process.stderr.write(`${error.stack}\n`);
    rows.push({ job: name, ours: `failed: ${error.message.split("\n")[0].slice(0, 200)}`, met: false });
    Deno.exitCode = 1;
  }
}

const cells = rows.map(({ job, ours, against, ratio, target, met }) => {
  return [job, ours, against, ratio, target, { true: "yes", false: "**no**" }[met]];
});
if (rows.length > 0) {
  sections.unshift(markdownTable(["Job", "nextpdf-mcp", "Against", "Ratio", "Target", "Met"], cells));
}
const size = Math.round(Deno.statSync(binary).size / 1e6);
const machine = `${cpus()[0].model}, ${navigator.hardwareConcurrency} cores, ${Deno.build.target}`;
process.stdout.write(`${[`Medians on ${machine}. The binary is ${size} MB.`, ...sections].join("\n\n")}\n`);
