// A template's values stay out of the markup until it is HTML, so that none is ever read as Markdown, a tag or a rule.

/** Two of Unicode's noncharacters stand around a value's index. */
const OPEN = "\ufdd0", CLOSE = "\ufdd1";
const SLOT = /\ufdd0(\d+)\ufdd1/g;
const RAW_TEXT = ["style", "title", "textarea"];
const TAG_OR_SLOT = /<[a-z](?:"[^"]*"|'[^']*'|[^<>"'])*>|\ufdd0\d+\ufdd1/;
const STYLE_ATTRIBUTE = /(\sstyle\s*=\s*)("[^"]*"|'[^']*'|[^\s>]*)/gi;

export function slotFor(index: number): string {
  return OPEN + index + CLOSE;
}

export function withValues(text: string, values: readonly string[], escape = (value: string): string => value): string {
  return text.replace(SLOT, (_, index) => escape(values[index] ?? ""));
}

/** A line end in a value is a line break on the page. */
export function fillHtml(html: string, values: readonly string[], rawTags = RAW_TEXT): string {
  const contexts = new RegExp(`<(${rawTags.join("|") || "(?!)"})\\b[^]*?(</\\1|$)|${TAG_OR_SLOT.source}`, "gi");
  return html.replace(contexts, (found, rawText: string | undefined, end: string | undefined) => {
    if (!found.includes(OPEN)) return found;
    // One that is never closed is text, and so is each later one of its kind.
    if (rawText && !end) return fillHtml(found, values, rawTags.filter((tag) => tag !== rawText.toLowerCase()));
    if (found.startsWith(OPEN)) return withValues(found, values, (value) => asHtml(value).replace(/\r\n?|\n/g, "<br>"));
    if (rawText?.toLowerCase() === "style") return withValues(found, values, asCss);
    const styled = found.replace(
      STYLE_ATTRIBUTE,
      (_, name, css) => name + withValues(css, values, (value) => asAttribute(asCss(value))),
    );
    return withValues(styled, values, asAttribute);
  });
}

function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

function asHtml(value: string): string {
  return value.replace(/[&<>"']/g, entity);
}

/** It may stand without quotes. */
function asAttribute(value: string): string {
  return value.replace(/[&<>"' \t\r\n\f=`/]/g, entity);
}

/** A colour, a length or a name stays one. Nothing else can end its declaration or name a file. */
function asCss(value: string): string {
  if (/^(?:[\w#%.,+\- ]|(?:rgba?|hsla?|oklch)\([\w%.,+\-/ ]*\))*$/.test(value)) return value;
  return value.replace(/[^\w\u0080-\uffff]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `);
}
