import Slugger from "github-slugger";
import type { MarkdownIt, StateCore, Token } from "markdown-it";
import { CONTENTS_TAG } from "../html/elements.ts";

const ALERT = /^\[!(note|tip|important|warning|caution)\](.*)\n?/i;
/** A closing bracket belongs to the address only if it was opened there. */
const WEB_NAME = /^[\w-]+(\.[\w-]+)+([/?#](\([^\s<()]*\)|[^\s<()])*(\([^\s<()]*\)|[^\s<?!.,:;*_~()'"]))?\/?/;
const HEADING_ID = /(?<!\\)\{#([\p{L}\p{N}_:.-]{1,200})\}$/u;

/** `> [!NOTE]` and its kin. Text after the mark, on its line, is the title. */
export function alerts(parser: MarkdownIt): void {
  beforeInline(parser, "alerts", ({ tokens, Token }) => {
    tokens.forEach((quote, index) => {
      if (quote.type !== "blockquote_open" || tokens[index + 1].type !== "paragraph_open") return;
      const inline = tokens[index + 2];
      const [mark, kind = "", title] = ALERT.exec(inline.content) ?? [];
      if (!mark) return;
      quote.attrSet("class", `pdf-alert pdf-${kind.toLowerCase()}`);
      const label = kind[0].toUpperCase() + kind.slice(1).toLowerCase();
      const heading = new Token("html_inline", "", 0);
      heading.content = `<b class="pdf-alert-label">${label}</b>`;
      inline.content = title.trimStart() +
        inline.content.slice(mark.length).replace(/^(?=.)/, title.trim() ? "\n" : "");
      inline.children = [heading];
    });
  });
}

/** `- [ ]` and `- [x]`. */
export function tasks(parser: MarkdownIt): void {
  beforeInline(parser, "tasks", ({ tokens, Token }) => {
    tokens.forEach((item, index) => {
      if (item.type !== "list_item_open" || tokens[index + 1].type !== "paragraph_open") return;
      const inline = tokens[index + 2];
      const [mark, state] = /^\[([ xX])\](?:\s+|$)/.exec(inline.content) ?? [];
      if (!mark) return;
      const checkBox = new Token("html_inline", "", 0);
      checkBox.content = `<input type="checkbox"${state === " " ? "" : " checked"}>`;
      inline.content = inline.content.slice(mark.length);
      inline.children = [checkBox];
    });
  });
}

/** `[TOC]` as a paragraph of its own. */
export function contents(parser: MarkdownIt): void {
  beforeInline(parser, "contents", ({ tokens }) => {
    tokens.forEach((open, index) => {
      if (open.type !== "paragraph_open" || !/^(\[toc\]|\[\[_?toc_?\]\])$/i.test(tokens[index + 1].content)) return;
      open.tag = tokens[index + 2].tag = CONTENTS_TAG;
      tokens[index + 1].content = "";
      open.hidden = tokens[index + 2].hidden = false;
    });
  });
}

/** Gives each heading the `id` that it asks for with a closing `{#id}`, or else the one that GitHub would. */
export function headingAnchors(parser: MarkdownIt): void {
  beforeInline(parser, "heading_ids", ({ tokens }) => {
    tokens.forEach((heading, index) => {
      const inline = tokens[index + 1], given = heading.type === "heading_open" && HEADING_ID.exec(inline.content);
      if (!given) return;
      heading.attrSet("id", given[1]);
      inline.content = inline.content.slice(0, given.index).trimEnd();
    });
  });
  parser.core.ruler.push("heading_anchors", ({ tokens }) => {
    const slugger = new Slugger();
    const isText = ({ type }: Token): boolean => type === "text" || type === "code_inline";
    tokens.forEach((heading, index) => {
      if (heading.type !== "heading_open" || heading.attrGet("id")) return;
      const title = tokens[index + 1].children!.filter(isText).map(({ content }) => content).join("");
      heading.attrSet("id", slugger.slug(title));
    });
  });
}

/** Links URLs, `www.` names and mail addresses, but not `readme.md` or other words with a dot. */
export function autolinks({ linkify }: MarkdownIt): void {
  linkify.set({ fuzzyLink: false, fuzzyEmail: true }).add("ftp:", null).add("//", null).add("www.", {
    validate: (text, at) => WEB_NAME.exec(text.slice(at, at + 2000))?.[0].length ?? 0,
    normalize: (match) => void (match.url = `http://${match.url}`),
  });
  // The full search is slow, and most paragraphs have none of its signs.
  const test = linkify.test.bind(linkify);
  linkify.test = (text) => (text.includes("@") || text.includes("://") || text.includes("www.")) && test(text);
}

function beforeInline(parser: MarkdownIt, name: string, rule: (state: StateCore) => void): void {
  parser.core.ruler.before("inline", name, rule);
}
