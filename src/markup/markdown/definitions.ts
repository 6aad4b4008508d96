import type { MarkdownIt, Token } from "markdown-it";

const MARK = /\n: +(?=\S)/;

/** A paragraph of one line, followed by lines that start with `: `, is a term and its definitions, as in Pandoc. */
export function definitions(parser: MarkdownIt): void {
  parser.core.ruler.after("block", "definitions", (state) => {
    if (!/^[ >]*: /m.test(state.src)) return;
    const tokens: Token[] = [],
      tag = (name: string, nesting: Token["nesting"]): void => {
        tokens.push(new state.Token(`${name}_${nesting > 0 ? "open" : "close"}`, name, nesting));
      };
    for (let at = 0; at < state.tokens.length; at++) {
      const token = state.tokens[at];
      const parts = token.type === "paragraph_open" ? state.tokens[at + 1].content.split(MARK) : [];
      // In a formula that runs over lines, a colon is a sign.
      if (parts.length < 2 || /\n|\$\$|\\\[/.test(parts[0])) {
        tokens.push(token);
        continue;
      }
      if (tokens.at(-1)?.type === "dl_close") tokens.pop();
      else tag("dl", 1);
      parts.forEach((content, index) => {
        tag(index === 0 ? "dt" : "dd", 1);
        tokens.push(Object.assign(new state.Token("inline", "", 0), { content: content.trim(), children: [] }));
        tag(index === 0 ? "dt" : "dd", -1);
      });
      tag("dl", -1);
      at += 2;
    }
    state.tokens = tokens;
  });
}
