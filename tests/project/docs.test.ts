import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import GithubSlugger from "github-slugger";
import { existsSync, globSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { referencePages } from "../../config/reference/main.ts";
import { SETTINGS } from "../../src/app/settings-schema.ts";

const ROOT = new URL("../../", import.meta.url);
const MAX_WORDS = 12_000;

const read = (file) => Deno.readTextFileSync(new URL(file, ROOT)).replaceAll("\r\n", "\n");
const pages = (...patterns) => globSync(["README.md", ...patterns], { cwd: fileURLToPath(ROOT) });
const prose = (file) => read(file).replace(/^(`{3,})[^]*?^\1$/gm, "");

Deno.test("the reference pages match the source", () => {
  for (const [file, text] of referencePages()) assert(read(file) === text, `${file} is stale: run \`deno task docs\``);
});

Deno.test("every setting is in the shipped file", () => {
  for (const key in SETTINGS) assertStringIncludes(read("config/nextpdf-mcp.yaml"), key);
});

Deno.test("the users' pages stay short", () => {
  const words = pages("docs/*.md").flatMap((file) => read(file).match(/\S+/g)).length;
  assert(words < MAX_WORDS, `${words} words`);
});

Deno.test("every link within the docs leads to a file and a heading", () => {
  const broken = [];
  for (const page of pages("docs/*.md", "docs/{internals,reference}/*.md")) {
    for (const [, link] of prose(page).replace(/`[^`\n]*`/g, "").matchAll(/\]\((?!https?:)([^)\s]+)\)/g)) {
      const target = new URL(link, new URL(page, ROOT)), anchor = target.hash.slice(1), slugger = new GithubSlugger();
      const anchors = () => [...prose(target).matchAll(/^#+ (.*)/gm)].map(([, title]) => slugger.slug(title));
      if (!existsSync(target) || (anchor && !anchors().includes(anchor))) broken.push(`${page}: ${link}`);
    }
  }
  assertEquals(broken, []);
});
