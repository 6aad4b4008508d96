import { fileURLToPath } from "node:url";
import { readHtml } from "../../src/markup/html/read.ts";
import { markdownToHtml } from "../../src/markup/markdown/to-html.ts";
import { Notices } from "../../src/markup/notices.ts";
import { newDocument } from "../support/engine.ts";
import { readPages } from "../support/readers.ts";

export const casePath = (name) => fileURLToPath(new URL(`../fixtures/markup/${name}`, import.meta.url));

/** An element's children, written as `tag(children)`. */
export function outline({ tag, children }) {
  const write = (node) =>
    typeof node !== "string" ? `${node.tag}(${outline(node)})` : tag === "tr" ? `td(${node})` : node;
  return children.map(write).join("");
}

export const treeOf = (html) => outline(readHtml(html, new Notices()).body);
export const markdownTreeOf = (markdown) => treeOf(markdownToHtml(markdown)).replaceAll("\n", "");

/** One call's content in a new document, as pdf.js reads it. */
export async function printed(tool, args) {
  const document = await newDocument();
  const { warnings = [] } = await document.call(tool, args),
    bytes = await document.pdf(),
    pages = await readPages(bytes);
  const lines = pages.flatMap(({ text }) => text.split("\n")).map((line) => line.replace(/ +/g, " ").trim()).filter(
    Boolean,
  );
  const item = (text) => pages.flatMap(({ items }) => items).find((item) => item.text.includes(text));
  return { bytes, lines, item, warnings, messages: warnings.map(({ message }) => message).join("\n") };
}

export const html = (html) => printed("add_html", { html });
export const markdown = (markdown) => printed("add_markdown", { markdown });
