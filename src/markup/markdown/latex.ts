// The few commands of LaTeX that people use in Markdown's text, as Pandoc lets them. Others are printed, and reported.
import type { MarkdownIt, Token } from "markdown-it";
import type { Notices } from "../notices.ts";

const NEW_PAGE = /^\\(?:newpage|pagebreak|clearpage)$/;
const SPACE = /^\\vspace\*?\{(\d{1,3}(?:\.\d+)?(?:pt|mm|cm|in|em|ex))\}$/;
const FILL = /\\hfill\b */;
const COMMAND =
  /\\(?:begin|(?:re)?newcommand|cite[pt]?|c?ref|label|(?:sub)*section|text(?:bf|it|tt)|emph|footnote|caption|[vh]space)\*?\{[^{}]*\}/;
/** Those that are read, but not where they were left: a page break inside a paragraph, or a line's second fill. */
const MISPLACED = /\\(?:newpage|pagebreak|clearpage|hfill)\b/;
/** A backslash that is doubled is meant to be printed. */
const UNESCAPED = /(?<!\\)\\[a-z]{3}/;

export function latexCommands(parser: MarkdownIt): void {
  parser.core.ruler.push("latex_commands", ({ src, tokens, env, Token }) => {
    if (!/\\[a-z]{3}/.test(src)) return;
    const html = (content: string): Token => Object.assign(new Token("html_inline", "", 0), { content });
    tokens.forEach((token, at) => {
      if (token.type !== "inline" || !UNESCAPED.test(token.content)) return;
      const style = tokens[at - 1]?.type === "paragraph_open" && blockStyle(token.content);
      if (style) {
        tokens[at - 1].hidden = tokens[at + 1].hidden = true;
        token.children = [html(`<div style="${style}"></div>`)];
        return;
      }
      let isFilled = false;
      const close = (): Token[] => isFilled ? (isFilled = false, [html("</span>")]) : [];
      token.children = token.children!.flatMap((child) => {
        if (child.level > 0) return [child];
        if (child.type.endsWith("break")) return isFilled ? [...close(), html("<br>")] : [child];
        const fill = child.type === "text" && !isFilled && FILL.exec(child.content);
        if (!fill) return [child];
        const rest = Object.assign(new Token("text", "", 0), {
          content: child.content.slice(fill.index + fill[0].length),
        });
        child.content = child.content.slice(0, fill.index);
        isFilled = true;
        return [child, html('<span style="float: right">'), rest];
      }).concat(close());
      const message = complaintOf(token.children);
      if (message) (env.notices as Notices | undefined)?.warn({ code: "unsupported_markup", message });
    });
  });
}

function complaintOf(tokens: Token[]): string | undefined {
  const text = tokens.filter(({ type }) => type === "text").map(({ content }) => content).join("\n");
  const command = COMMAND.exec(text)?.[0].slice(0, 60), misplaced = MISPLACED.exec(text)?.[0];
  if (command) return `${command} is printed as typed: LaTeX is read only in formulas. Write it in Markdown.`;
  return misplaced &&
    `${misplaced} is printed as typed. A page break needs a paragraph to itself, and a line takes one plain \\hfill.`;
}

function blockStyle(paragraph: string): string | undefined {
  const height = SPACE.exec(paragraph)?.[1];
  return height ? `height: ${height}` : NEW_PAGE.test(paragraph) ? "break-after: page" : undefined;
}
