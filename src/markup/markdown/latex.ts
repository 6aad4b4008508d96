// The few commands of LaTeX that people use in Markdown's text, as Pandoc lets them. Others are printed, and reported.
import type { MarkdownIt, Token } from "markdown-it";
import type { Notices } from "../notices.ts";

const NEW_PAGE = /^\\(?:newpage|pagebreak|clearpage)$/;
const SPACE = /^\\vspace\*?\{(\d{1,3}(?:\.\d+)?(?:pt|mm|cm|in|em|ex))\}$/;
const FILL = /\\hfill\b */;
const COMMAND =
  /\\(?:begin|cite[pt]?|c?ref|label|(?:sub)*section|text(?:bf|it|tt)|emph|footnote|caption|[vh]space)\*?\{[^{}]*\}/;

export function latexCommands(parser: MarkdownIt): void {
  parser.core.ruler.push("latex_commands", ({ src, tokens, env, Token }) => {
    if (!/\\[a-z]{3}/.test(src)) return;
    const html = (content: string): Token => Object.assign(new Token("html_inline", "", 0), { content });
    tokens.forEach((token, at) => {
      if (token.type !== "inline" || !token.content.includes("\\")) return;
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
      const command = token.children.values().map(({ type, content }) => type === "text" && COMMAND.exec(content)).find(
        Boolean,
      );
      if (!command) return;
      (env.notices as Notices | undefined)?.warn({
        code: "unsupported_markup",
        message: `${
          command[0].slice(0, 60)
        } is printed as typed: LaTeX is read only in formulas. Write it in Markdown.`,
      });
    });
  });
}

function blockStyle(paragraph: string): string | undefined {
  const height = SPACE.exec(paragraph)?.[1];
  return height ? `height: ${height}` : NEW_PAGE.test(paragraph) ? "break-after: page" : undefined;
}
