// Front matter as a title block, a cover or a letter's head. The theme's sheet decides which it looks like.
import type { FrontMatter } from "../../markup/markdown/front-matter.ts";
import { escapeHtml, inlineHtml } from "../../markup/markdown/to-html.ts";
import type { Notices } from "../../markup/notices.ts";
import { CONTENTS_TAG } from "../../markup/html/elements.ts";
import type { ThemeName } from "../../model/design.ts";

const SYNONYMS: Record<string, string | undefined> = {
  authors: "author",
  affiliation: "organization",
  institute: "organization",
  institution: "organization",
  organisation: "organization",
  company: "organization",
  summary: "abstract",
  description: "abstract",
  language: "lang",
  sender: "from",
  recipient: "to",
};
/** Settings for other programs, which are no part of the text. Those of the first kind ask for what a theme does anyway. */
const IDLE = /^(marp|paginate|layout|draft|output|format|documentclass)$/;
const FOREIGN =
  /^(theme|style|class|geometry|(font|paper)size|mainfont|header-includes|number-?sections|bibliography)$/;
const NO = /^(false|no|off)$/i;

export function titleBlock(matter: FrontMatter, theme: ThemeName, notices: Notices): string {
  const fields = new Map<string, { key: string; lines: string[] }>();
  for (const [key, ...lines] of matter) {
    const typed = key.toLowerCase(), usual = Object.hasOwn(SYNONYMS, typed) ? SYNONYMS[typed]! : typed;
    if (FOREIGN.test(typed)) notices.ignore(`${key} in the front matter (use create_pdf's theme, margin or css)`);
    else if (!IDLE.test(typed)) fields.set(fields.has(usual) ? `${typed} ${fields.size}` : usual, { key, lines });
  }
  /** A field's lines, once. */
  const take = (name: string): string[] => {
    const lines = fields.get(name)?.lines ?? [];
    fields.delete(name);
    return lines.some(Boolean) ? lines : [];
  };
  const text = (name: string): string => take(name).join(" ").trim();
  const line = (name: string, tag = "p"): string => wrapped(tag, name, inlineHtml(text(name)));
  const address = (name: string): string => {
    const [first = "", ...rest] = itemsOf(take(name)).map(inlineHtml);
    return wrapped("p", name, first && [wrapped("span", "name", first), ...rest].join("<br>"));
  };

  const lang = text("lang"), logo = text("logo"), toc = text("toc"), cover = text("cover");
  const contents = `<p class="pdf-contents-title">${
    inlineHtml(text("toc-title"))
  }</p><${CONTENTS_TAG}></${CONTENTS_TAG}>`;
  const hasCover = fields.has("title") && theme !== "slides" && (cover ? !NO.test(cover) : theme === "report");
  const head = (logo && `<img class="pdf-logo" src="${escapeHtml(logo)}" alt="Logo">`) + address("from");
  const keywordsLabel = fields.get("keywords")?.key ?? "", subject = theme === "letter" ? line("subject") : "";
  const names = line("title", "h1") + line("subtitle");
  const byline = wrapped("div", "authors", authorsOf(take("author"))) + line("organization") + line("date");
  const to = address("to");
  const paragraphs = take("abstract").join("\n").split(/\n{2,}/).filter((own) => own.trim());
  const abstract = wrapped("div", "abstract", paragraphs.map((own) => `<p>${inlineHtml(own.trim())}</p>`).join(""));
  const keywords = itemsOf(take("keywords")).map(inlineHtml).join(", ");
  const others = [...fields.values()].map(({ key, lines }) =>
    detail(key, itemsOf(lines).map(inlineHtml).join(/^\[/.test(lines[0] ?? "") ? ", " : "<br>"))
  );
  const details = wrapped("div", "details", (keywords && detail(keywordsLabel, keywords)) + others.join(""));
  const content = wrapped("div", "head", head) + wrapped("div", "names", names) + wrapped("div", "byline", byline) +
    to + abstract + details + subject;
  return (lang && `<html lang="${escapeHtml(lang)}">`) +
    wrapped("header", hasCover ? "title-block pdf-cover" : "title-block", content) +
    (toc && !NO.test(toc) ? contents : "");
}

function wrapped(tag: string, name: string, html: string): string {
  return html && `<${tag} class="pdf-${name}">${html}</${tag}>`;
}

function detail(key: string, html: string): string {
  return html && `<p><b>${escapeHtml(key[0].toUpperCase() + key.slice(1).replaceAll("_", " "))}:</b> ${html}</p>`;
}

/** The items of a YAML list in either style, or else the lines. */
function itemsOf(lines: string[]): string[] {
  const [, listed] = /^\[([^[\]]*)\]$/.exec(lines.join(" ").trim()) ?? [];
  const items = listed?.match(/\s*(?:"[^"]*"|'[^']*'|[^,]+)/g) ?? lines.map((line) => line.replace(/^- +/, ""));
  return items.map((item) => unquoted(item.trim())).filter(Boolean);
}

function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, "$2");
}

/** An author is a name, or a mapping that starts with `name`, whose other values stand under it. */
function authorsOf(lines: string[]): string {
  const authors: string[][] = [];
  for (const item of itemsOf(lines)) {
    const [, key, value = item] = /^([a-z_-]+):(?: +|$)(.*)/.exec(item) ?? [];
    if (!key || key === "name" || authors.length === 0) authors.push([]);
    if (value) authors.at(-1)!.push(inlineHtml(unquoted(value)));
  }
  return authors.map(([name = "", ...rest]) =>
    wrapped("p", "author", wrapped("span", "name", name) + wrapped("span", "affiliation", rest.join("<br>")))
  ).join("");
}
