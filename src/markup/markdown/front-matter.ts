const FRONT_MATTER = /^---[ \t]*\n((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const ENTRY = /^([\p{L}_][\p{L}\p{N}_ -]{0,40}):(?:\s(.*))?$/u;

/** Each key, followed by the lines of its value. */
export type FrontMatter = string[][];

/** YAML front matter, and the Markdown after it. It is read by lines, since people seldom quote what YAML would have them. */
export function splitFrontMatter(markdown: string): { matter?: FrontMatter; rest: string } {
  const text = markdown.startsWith("---") ? markdown.replace(/\r\n?/g, "\n") : "";
  const [block, body] = FRONT_MATTER.exec(text) ?? [];
  const matter = body ? entriesOf(body) : undefined;
  return { matter, rest: matter ? text.slice(block!.length) : markdown };
}

/** A small table of its keys and values, as GitHub shows it. */
export function frontMatterTable(matter: FrontMatter, escape: (text: string) => string): string {
  const rows = matter.map(([key, ...lines]) =>
    `<tr><th>${escape(key)}<td>${lines.filter(Boolean).map(escape).join("<br>")}`
  );
  return `<table role="presentation" class="pdf-front-matter">${rows.join("")}</table>`;
}

/** Undefined for ordinary text between two rules. */
function entriesOf(body: string): FrontMatter | undefined {
  const entries: FrontMatter = [];
  for (const line of body.split("\n")) {
    const [, key, value = ""] = ENTRY.exec(line) ?? [];
    if (key) entries.push([key, value.trim().replace(/^(["'])(.*)\1$/, "$2").replace(/^[|>][+-]?$/, "")]);
    else if (entries.length && line.startsWith("#")) continue;
    else if (entries.length && /^(\s|- |$)/.test(line)) entries.at(-1)!.push(line.trim());
    else return undefined;
  }
  return entries;
}
