import MarkdownIt, { type Env, type Token } from "markdown-it";
import { checkpoint } from "../../workers/task.ts";
import { limitExceeded, MAX_DEPTH, MAX_MARKDOWN_LINES, MAX_MARKDOWN_TOKENS } from "../limits.ts";
import type { Notices } from "../notices.ts";
import { definitions } from "./definitions.ts";
import { footnotes } from "./footnotes.ts";
import { formulas } from "./formulas.ts";
import { type FrontMatter, frontMatterTable, splitFrontMatter } from "./front-matter.ts";
import { alerts, autolinks, contents, headingAnchors, tasks } from "./github.ts";
import { eastAsianEmphasis, plainParagraphs, spacedImagePaths } from "./inline.ts";
import { latexCommands } from "./latex.ts";
import { meantLineEnds } from "./line-ends.ts";
import { plainlyMeant } from "./lines.ts";
import { listingTitles } from "./listing-titles.ts";
import { tables } from "./tables.ts";

// The parser silently drops what lies past `maxNesting`, so our own limit must come first.
const parser = new MarkdownIt({ html: true, linkify: true, maxNesting: MAX_DEPTH + 8 });
// Link targets are judged later, with those from HTML.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;
parser.normalizeLinkText = (text) => text;
for (const plugin of [footnotes, tables, alerts, tasks, contents, headingAnchors, autolinks]) parser.use(plugin);
for (const plugin of [plainParagraphs, formulas, meantLineEnds, eastAsianEmphasis, spacedImagePaths, plainlyMeant]) {
  parser.use(plugin);
}
parser.use(definitions).use(listingTitles).use(latexCommands);

parser.block.State = class extends parser.block.State {
  override push(type: string, tag: string, nesting: Token["nesting"]): Token {
    countToken(this.env);
    return super.push(type, tag, nesting);
  }
};
parser.inline.State = class extends parser.inline.State {
  override push(type: string, tag: string, nesting: Token["nesting"]): Token {
    countToken(this.env);
    return super.push(type, tag, nesting);
  }
};

function countToken(env: Env): void {
  checkpoint();
  if ((env.tokens = (env.tokens as number) + 1) <= MAX_MARKDOWN_TOKENS) return;
  throw limitExceeded(
    "The Markdown",
    MAX_MARKDOWN_TOKENS,
    "tokens",
    "Add it in several calls.",
  );
}

/** The parser indexes every line before it makes a token. */
function checkLines(markdown: string): void {
  if (
    markdown.length <= MAX_MARKDOWN_LINES ||
    markdown.split(/\r\n?|\n/, MAX_MARKDOWN_LINES + 1).length <= MAX_MARKDOWN_LINES
  ) return;
  throw limitExceeded("The Markdown", MAX_MARKDOWN_LINES, "lines", "Add it in several calls.");
}

/** JSON that was escaped twice has `\n` wherever a line should end. */
function hasEscapedLineEnds(markdown: string): boolean {
  return !/[\r\n]/.test(markdown.trim()) && /\\n(\\n|[-*#>|] |\d+\. )/.test(markdown.replace(/`[^`]*`/g, ""));
}

export const { escapeHtml } = parser.utils;

export function inlineHtml(markdown: string): string {
  return parser.renderInline(markdown, { tokens: 0, cells: 0 });
}

export function markdownToHtml(
  markdown: string,
  notices?: Notices,
  present = (matter: FrontMatter): string => frontMatterTable(matter, escapeHtml),
): string {
  checkLines(markdown);
  if (hasEscapedLineEnds(markdown)) {
    notices?.warn({
      code: "unsupported_markup",
      message:
        "The Markdown has no line ends, only the two characters \\n, which are printed. Send it with real line ends.",
    });
  }
  const { matter, rest } = splitFrontMatter(markdown.replace(/^\ufeff/, ""));
  return (matter ? present(matter) : "") + parser.render(rest, { tokens: 0, cells: 0, notices });
}
