const FRONT_MATTER = /^---[ \t]*\n((?:.*\n){1,200}?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const ENTRY = /^([\p{L}_][\p{L}\p{N}_ -]{0,40}):(?:\s(.*))?$/u;

/** YAML front matter as a small table of its keys and values, as GitHub shows it, and the Markdown after it. */
export function frontMatterAsHtml(markdown: string, escape: (text: string) => string): { html: string; rest: string } {
  const text = markdown.startsWith("---") ? markdown.replace(/\r\n?/g, "\n") : "";
  const [block, body] = FRONT_MATTER.exec(text) ?? [];
  const entries = body && entriesOf(body);
  if (!entries) return { html: "", rest: markdown };
  const rows = entries.map(([key, ...lines]) =>
    `<tr><th>${escape(key)}<td>${lines.filter(Boolean).map(escape).join("<br>")}`
  );
  const html = `<table role="presentation" class="pdf-front-matter">${rows.join("")}</table>`;
  return { html, rest: text.slice(block!.length) };
}

/** Each key with its value's lines; undefined for ordinary text between two rules. */
function entriesOf(body: string): string[][] | undefined {
  const entries: string[][] = [];
  for (const line of body.split("\n")) {
    const [, key, value = ""] = ENTRY.exec(line) ?? [];
    if (key) entries.push([key, value.trim().replace(/^(["'])(.*)\1$/, "$2").replace(/^[|>][+-]?$/, "")]);
    else if (entries.length && /^(\s|- |#|$)/.test(line)) entries.at(-1)!.push(line.trim());
    else return undefined;
  }
  return entries;
}
