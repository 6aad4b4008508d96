// The little markup that a label may hold. Anything else in it is text.
import { decodeHTMLStrict } from "entities/decode";

type Emphasis = "bold" | "italic" | "small" | "code";
export type LabelPhrase = { text: string } & Record<Emphasis, boolean>;

const TAGS: Record<string, Emphasis> = {
  b: "bold",
  strong: "bold",
  i: "italic",
  em: "italic",
  small: "small",
  code: "code",
};

const TAG = new RegExp(`<(/?)(${Object.keys(TAGS).join("|")})>`, "i");
const LINE_BREAK = / ?(?:<\/?br ?\/?>|\n) ?/gi;

export function phrasesOf(label: string): LabelPhrase[] {
  const [, markdown] = /^`([^]*)`$/.exec(label) ?? [];
  const html = (markdown === undefined ? label : emphasized(markdown)).replace(LINE_BREAK, "\n");
  const parts = html.split(TAG),
    phrases: LabelPhrase[] = [],
    open = { bold: false, italic: false, small: false, code: false };
  const closed = new Set(html.toLowerCase().match(/(?<=<\/)\w+(?=>)/g));
  for (let at = 0; at < parts.length; at += 3) {
    const [text, slash, tag] = parts.slice(at, at + 3), name = tag?.toLowerCase(), isTag = closed.has(name);
    phrases.push({ text: decoded(text) + (tag && !isTag ? `<${tag}>` : ""), ...open });
    if (isTag) open[TAGS[name]] = !slash;
  }
  return phrases.filter(({ text }) => text);
}

/** On one line. */
export function plainText(label: string): string {
  return phrasesOf(label).map(({ text }) => text).join("").replaceAll("\n", " ");
}

/** Mermaid writes `#quot;` and `#35;` for HTML's `&quot;` and `&#35;`, and reads both. */
export function decoded(text: string): string {
  return text.replace(/(?:&#?|#)(\w+);/g, (typed, name: string) => {
    const entity = typed.startsWith("&") ? typed : /^\d+$/.test(name) ? `&#${name};` : `&${name};`;
    const character = decodeHTMLStrict(entity);
    return character === entity ? typed : character;
  });
}

function emphasized(markdown: string): string {
  return markdown.trim()
    .replace(/(?<![\w*])(\*\*|__)(?=\S)(.+?)(?<=\S)\1(?!\w)/g, "<b>$2</b>")
    .replace(/(?<![\w*])([*_])(?=\S)(.+?)(?<=\S)\1(?!\w)/g, "<i>$2</i>");
}
