import type { MarkdownIt, StateInline } from "markdown-it";
import { FORMULA_TAG } from "../html/elements.ts";

/** Whatever could start inline markup or a link. */
const MARKUP = /[\n\\`*_~[<&@$]|:\/\/|www\./i;
/** Display maths, or inline maths with a command or a power in it, which two prices never have. */
const FORMULA =
  /\$\$[^$]{1,2000}\$\$|\$(?=[^$\n]{0,200}?(?:\\[a-z]{2}|[\^_]\{|\w\^\w))(?!\s)[^$\n]{1,200}(?<!\s)\$(?!\d)/iy;
const EAST_ASIAN = /[\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff00-\uffef]/;

export function isPlain(text: string): boolean {
  return !MARKUP.test(text);
}

/** Spares the inline parser the paragraphs and items that have no markup, which in a long list is most. */
export function plainParagraphs(parser: MarkdownIt): void {
  parser.core.ruler.before("inline", "plain_paragraphs", ({ tokens }) => {
    tokens.forEach((token, index) => {
      if (token.type !== "inline" || tokens[index - 1].type !== "paragraph_open") return;
      if (token.children!.length === 0 && isPlain(token.content)) token.type = "text";
    });
  });
}

/** TeX is printed as typed. Read as Markdown, it would lose backslashes, stars and underscores. */
export function formulas(parser: MarkdownIt): void {
  parser.inline.ruler.before("escape", "formula", (state, silent) => {
    FORMULA.lastIndex = state.pos;
    const formula = state.src[state.pos] === "$" && FORMULA.exec(state.src)?.[0];
    if (!formula || FORMULA.lastIndex > state.posMax) return false;
    state.pos = FORMULA.lastIndex;
    if (!silent) {
      state.push("html_inline", "", 0).content = `<${FORMULA_TAG}>${parser.utils.escapeHtml(formula)}</${FORMULA_TAG}>`;
    }
    return true;
  });
}

/** Lines such as `**Date:** 12 March` are fields, and would be misread if they ran together. */
export function labelledLines(parser: MarkdownIt): void {
  parser.renderer.rules.softbreak = (tokens, index) => {
    const [open, label, close, after] = tokens.slice(index + 1, index + 6)
      .filter(({ type, content }) => type !== "text" || content !== "");
    const isLabel = open?.type === "strong_open" && close?.type === "strong_close" &&
      (/[:：]$/.test(label.content) || /^[:：]/.test(after?.content ?? ""));
    return isLabel ? "<br>" : "\n";
  };
}

/** CommonMark wants a space outside `**注意：**`, which Chinese, Japanese and Korean never have there. */
export function eastAsianEmphasis(parser: MarkdownIt): void {
  parser.inline.State = class extends parser.inline.State {
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline["scanDelims"]> {
      const run = super.scanDelims(start, canSplitWord);
      const before = this.src[start - 1] ?? " ", after = this.src[start + run.length] ?? " ";
      if (!canSplitWord || run.length < 2 || !EAST_ASIAN.test(before + after)) return run;
      return { ...run, can_open: /\S/.test(after), can_close: /\S/.test(before) };
    }
  };
}
