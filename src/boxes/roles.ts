import type { Element } from "../markup/html/elements.ts";
import { percentDecoded } from "../markup/html/images.ts";
import type { Role } from "../model/frames.ts";
import type { Box } from "./box.ts";

const ROLES = new Map<string, Role>(Object.entries({
  p: "P",
  h1: "H1",
  h2: "H2",
  h3: "H3",
  h4: "H4",
  h5: "H5",
  h6: "H6",
  pre: "Code",
  blockquote: "BlockQuote",
  ul: "L",
  ol: "L",
  menu: "L",
  li: "LI",
  caption: "Caption",
  table: "Table",
  tr: "TR",
  th: "TH",
  td: "TD",
}) as [string, Role][]);

/** An element's place in the structure tree. Table roles need a table's layout too. */
export function roleOf({ tag }: Element, { display }: Box["style"]): Role | undefined {
  const role = ROLES.get(tag);
  const tabular = role === "Table" || role === "TR" || role === "TH" || role === "TD";
  return tabular && !display.includes("table") ? undefined : role;
}

/** Where an address leads, if it may be clicked. */
export function linkOf(href: string): string | undefined {
  if (href.startsWith("#")) return percentDecoded(href);
  const url = URL.parse(href);
  return url && /^(https?|mailto):$/.test(url.protocol) ? url.href : undefined;
}

/** On one line, without pictures or footnote marks. */
export function plainText(box: Box): string {
  return rawText(box).replace(/\s+/g, " ").trim();
}

function rawText({ kind, text, role, children, style, extras }: Box): string {
  if (kind === "text") return style.visibility === "visible" ? text : "";
  if (role === "Reference") return "";
  if (role === "Formula") return extras!.alt!;
  const inner = children.map(rawText).join("");
  return kind === "inline" ? inner : ` ${inner} `;
}
