import type { MarkdownIt, StateInline } from "markdown-it";

/** Whatever could start inline markup or a link. */
const MARKUP = /[\n\\`*_~[<&@$]|:\/\/|www\./i;
const EAST_ASIAN = /[\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff00-\uffef]/;
const EAST_ASIAN_PUNCTUATION = /[\u3001-\u3011\u3014-\u301f\uff01-\uff0f\uff1a-\uff1f]/;
const SPACED_IMAGE = /!\[([^[\]\n]{0,300})\]\(([^\n<>"[\]]{1,300}?\.(?:png|jpe?g|gif|webp|svg))(?: +"[^"\n]*")?\)/iy;

export function isPlain(text: string): boolean {
  return !MARKUP.test(text);
}

/** Spares the inline parser the paragraphs and items that have no markup, which in a long list is most. */
export function plainParagraphs(parser: MarkdownIt): void {
  parser.core.ruler.before("inline", "plain_paragraphs", ({ tokens }) => {
    tokens.forEach((token, index) => {
      if (token.type !== "inline" || tokens[index - 1]?.type !== "paragraph_open") return;
      if (token.children!.length === 0 && isPlain(token.content)) token.type = "text";
    });
  });
}

/** A picture's path may hold spaces, which CommonMark allows only inside angle brackets. */
export function spacedImagePaths(parser: MarkdownIt): void {
  parser.inline.ruler.after("image", "spaced_image", (state, silent) => {
    SPACED_IMAGE.lastIndex = state.pos;
    const [, alt, src] = (state.src[state.pos] === "!" && SPACED_IMAGE.exec(state.src)) || [];
    if (!src || SPACED_IMAGE.lastIndex > state.posMax) return false;
    state.pos = SPACED_IMAGE.lastIndex;
    const { escapeHtml } = parser.utils;
    if (!silent) state.push("html_inline", "", 0).content = `<img src="${escapeHtml(src)}" alt="${escapeHtml(alt)}">`;
    return true;
  });
}

/** CommonMark wants a space outside `**注意：**`, which Chinese, Japanese and Korean never have there. */
export function eastAsianEmphasis(parser: MarkdownIt): void {
  parser.inline.State = class extends parser.inline.State {
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline["scanDelims"]> {
      const run = super.scanDelims(start, canSplitWord);
      const before = this.src[start - 1] ?? " ", after = this.src[start + run.length] ?? " ";
      if (!canSplitWord || !(run.length > 1 ? EAST_ASIAN : EAST_ASIAN_PUNCTUATION).test(before + after)) return run;
      return { ...run, can_open: /\S/.test(after), can_close: /\S/.test(before) };
    }
  };
}
