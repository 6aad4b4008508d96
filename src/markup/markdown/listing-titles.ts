import type { MarkdownIt } from "markdown-it";

const TITLE = /[\s{](?:title|filename)=(?:"([^"]+)"|'([^']+)'|([^\s"'}]+))/;

/** A fence's `title="relay.yaml"` stands over its code, as documentation sites show it. */
export function listingTitles({ renderer: { rules }, utils }: MarkdownIt): void {
  const usual = rules.fence!;
  rules.fence = (tokens, index, ...rest) => {
    const title = TITLE.exec(tokens[index].info)?.slice(1).join("");
    const heading = title ? `<p class="pdf-listing-title">${utils.escapeHtml(title)}</p>` : "";
    return heading + usual(tokens, index, ...rest);
  };
}
