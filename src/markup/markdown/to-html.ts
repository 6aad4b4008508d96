import MarkdownIt from "npm:markdown-it@15.2.2";
import { MAX_DEPTH } from "../limits.ts";
import { footnotes } from "./footnotes.ts";
import { frontMatterAsHtml } from "./front-matter.ts";
import { alerts, autolinks, contents, excessCells, headingAnchors, tasks } from "./github.ts";

// The parser silently drops what lies past `maxNesting`, so our own limit must come first.
const parser = new MarkdownIt({ html: true, linkify: true, maxNesting: MAX_DEPTH + 8 });
// Link targets are judged later, with those from HTML.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;
parser.normalizeLinkText = (text) => text;
for (const plugin of [footnotes, excessCells, alerts, tasks, contents, headingAnchors, autolinks]) parser.use(plugin);

export function markdownToHtml(markdown: string): string {
  const { html, rest } = frontMatterAsHtml(markdown.replace(/^\ufeff/, ""), parser.utils.escapeHtml);
  return html + parser.render(rest);
}
