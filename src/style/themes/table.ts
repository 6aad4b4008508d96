/** Rows as HTML, so that style sheets reach them. The first row is the header, and values stay text. */
export function tableHtml([head, ...body]: string[][], titles: string[]): string {
  const width = body.reduce((widest, row) => Math.max(widest, row.length), head.length);
  const escaped = (text: string): string => text.replace(/[&<]/g, (sign) => sign === "&" ? "&amp;" : "&lt;");
  const row = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escaped(cell)}`).join("")}${`<${tag}>`.repeat(width - cells.length)}</tr>`;
  const caption = titles.length > 0 ? `<caption>${escaped(titles.join("\n"))}</caption>` : "";
  return `<table style="white-space: pre-wrap">${caption}<thead>${row(head, "th")}</thead>` +
    `<tbody>${body.map((cells) => row(cells, "td")).join("")}</tbody></table>`;
}
