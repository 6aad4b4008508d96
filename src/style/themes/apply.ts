// What a design does to a document's elements before they are styled.
import {
  BLOCKS,
  CONTENTS_TAG,
  type Element,
  isBlank,
  isElement,
  type Node,
  textOf,
} from "../../markup/html/elements.ts";
import type { HtmlDocument } from "../../markup/html/read.ts";
import type { Notices } from "../../markup/notices.ts";
import type { Design, ThemeName } from "../../model/design.ts";
import type { MarkupSource, Source } from "../../model/source.ts";
import type { ThemeRules } from "../cascade.ts";
import { withCaptions } from "./captions.ts";
import { hangClauses } from "./clauses.ts";
import { markEndOfProof, markLinesToSign } from "./closings.ts";
import { withContentsTitle } from "./contents-title.ts";
import { addClass, adopt, element, findClass, hasClass, hasTag, levelOf } from "./elements.ts";
import { markRowsOfFields } from "./fields.ts";
import { keepTogether } from "./keeping.ts";
import { curlQuotes } from "./quotes.ts";
import { themeRules } from "./sheets.ts";
import { asSlides } from "./slides.ts";

/** The cascade passes over rules for classes that it was not told of. */
const ADDED_CLASSES = "pdf-title-block pdf-title pdf-label pdf-slide pdf-title-slide pdf-divider pdf-slide-end " +
  "pdf-float pdf-caption pdf-caption-above pdf-caption-below pdf-lead pdf-hanging pdf-nested pdf-marker " +
  "pdf-own-markers pdf-alert pdf-note pdf-tip pdf-important pdf-warning pdf-caution pdf-fields pdf-with-next pdf-whole " +
  "pdf-signing pdf-proof-sign pdf-proof-end pdf-sparse pdf-alone pdf-fills-cell pdf-closing pdf-deeper mermaid";

export interface Themed {
  rules?: ThemeRules;
  /** Whether its pages differ from the theme's usual ones, as a cover does. */
  ownPages: boolean;
  /** From the front matter. */
  metadata?: { author?: string; language?: string };
}

export function applyDesign(
  document: HtmlDocument,
  source: Source & MarkupSource,
  design: Design,
  notices: Notices,
): Themed {
  const { theme, css } = design, { body, resources } = document, ownLook = document.whole && resources.length > 0;
  if (css) resources.unshift({ tag: "style", attributes: {}, text: css });
  if (ownLook && theme !== "plain" && source.opens) {
    notices.ignore(`the ${theme} theme (a whole document with style sheets keeps its own look: send a fragment)`);
  }
  if (ownLook) return { ownPages: false };
  const rules = themeRules(design);
  if (theme === "plain") return { rules: document.whole ? undefined : rules, ownPages: false };
  document.whole = false;
  if (source.tableOptions) return { rules, ownPages: false };

  const { html } = document, language = html.attributes.lang, lang = language ?? source.font.language;
  if (lang) html.attributes = { ...html.attributes, lang };
  document.classes.add(ADDED_CLASSES);
  curlQuotes(body, lang);
  // Without the white space between blocks, neighbours are next to each other.
  const isSpace = (node: Node, at: number): boolean => isBlank(node) && !betweenInlines(body.children, at);
  let blocks = withTitle(body.children.filter((node, at) => !isSpace(node, at)), theme, source.opens === true);
  if (source.kind === "markdown") {
    blocks = withCaptions(withContentsTitle(blocks, lang), theme === "report" || theme === "academic");
  }
  hangClauses(blocks);
  blocks.forEach(markAlert);
  blocks.forEach(markEndOfProof);
  if (source.text.includes("____")) blocks.forEach(markLinesToSign);
  if (theme !== "slides") keepTogether(blocks);
  if (/<(input|select|textarea)\b/i.test(source.text)) markRowsOfFields(body);
  const head = hasClass(blocks[0], "pdf-title-block") ? blocks[0] as Element : undefined;
  adopt(body, theme === "slides" ? asSlides(blocks, source.opens === true) : blocks);

  const title = head && (findClass(head, "pdf-title") ?? findClass(head, "pdf-subject"));
  if (title) document.title ||= plain(title);
  const author = head && authorOf(head);
  // Each row of a template is a letter of its own, and is not page 7 of 200.
  const unnumbered = theme === "letter" && source.startsPage === true;
  return {
    rules: unnumbered ? { ...rules, pages: [] } : rules,
    ownPages: unnumbered || theme === "slides" || hasClass(head, "pdf-cover"),
    metadata: { author, language },
  };
}

/** A quotation that opens with a bold "Note:" or the like is an alert. */
function markAlert(block: Node): void {
  const paragraph = hasTag(block, "blockquote") && !block.attributes.class ? block.children.find(isElement) : undefined;
  const label = paragraph?.children.find((child) => isElement(child) || /[\p{L}\p{N}]/u.test(child));
  const [, kind] =
    hasTag(label, "strong") && /^\P{L}*(note|tip|important|warning|caution)\P{L}*$/iu.exec(textOf(label)) || [];
  if (kind) addClass(block as Element, `pdf-alert pdf-${kind.toLowerCase()}`);
}

function betweenInlines(nodes: Node[], at: number): boolean {
  return [nodes[at - 1], nodes[at + 1]].every((node) =>
    node !== undefined && !(isElement(node) && BLOCKS.has(node.tag))
  );
}

/** A first `h1` is the title if it is the only one, and is printed once if the front matter has it too. */
function withTitle(blocks: Node[], theme: ThemeName, opens: boolean): Node[] {
  const first = blocks[0] as Element,
    next = hasClass(blocks[1], "pdf-contents-title") ? 3 : hasTag(blocks[1], CONTENTS_TAG) ? 2 : 1,
    second = blocks[next];
  if (hasClass(first, "pdf-title-block")) {
    const title = findClass(first, "pdf-title");
    if (!title || levelOf(second) !== 1 || plain(second) !== plain(title)) return blocks;
    title.attributes = { ...(second as Element).attributes, ...title.attributes };
    return blocks.toSpliced(next, 1);
  }
  const isTitle = opens && theme !== "slides" && blocks.findLastIndex((block) => levelOf(block) === 1) === 0;
  if (!isTitle) return blocks;
  addClass(first, "pdf-title");
  return blocks.with(0, element("header", "pdf-title-block", [first]));
}

function authorOf(head: Element): string | undefined {
  const people = findClass(head, "pdf-authors")?.children.filter(isElement) ?? [findClass(head, "pdf-from")];
  return people.map((person) => person && findClass(person, "pdf-name")).filter((name) => name !== undefined)
    .map(plain).join(", ") || undefined;
}

function plain(node: Node): string {
  return textOf(node).replace(/\s+/g, " ").trim();
}
