import type { MarkdownIt, StateInline, Token } from "markdown-it";
import footnotePlugin from "markdown-it-footnote";
import { FOOTNOTE_MARK_TAG, FOOTNOTE_TAG } from "../html/elements.ts";

const MARK = /\[\^([^\s\]]{1,100})\]/y;

interface Notes {
  /** The plugin's: each key is a colon and a note's label. */
  refs?: object;
  byLowerCase?: Map<string, string>;
}

/** `[^name]` and its definition, as elements that the builder ties together. */
export function footnotes(parser: MarkdownIt): void {
  parser.use(footnotePlugin).disable("footnote_inline");
  parser.inline.ruler.at("footnote_ref", readMark);
  // The plugin's own last step would drop a note that nothing refers to.
  parser.core.ruler.at("footnote_tail", (state) => {
    if (state.env.footnotes) state.tokens = withNotesLast(state.tokens);
  });
  const nameOf = (token: Token): string => parser.utils.escapeHtml(String(token.meta!.label));
  const { rules } = parser.renderer;
  rules.footnote_ref = (tokens, index) => `<${FOOTNOTE_MARK_TAG}>${nameOf(tokens[index])}</${FOOTNOTE_MARK_TAG}>`;
  rules.footnote_reference_open = (tokens, index) => `<${FOOTNOTE_TAG} name="${nameOf(tokens[index])}">`;
  rules.footnote_reference_close = () => `</${FOOTNOTE_TAG}>`;
}

/** The plugin's rule seeks the closing bracket without limit, which takes quadratic time. */
function readMark(state: StateInline, silent: boolean): boolean {
  MARK.lastIndex = state.pos;
  const typed = MARK.exec(state.src)?.[1],
    label = typed && definedLabel(typed, state.env.footnotes as Notes | undefined);
  if (!label || MARK.lastIndex > state.posMax) return false;
  state.pos = MARK.lastIndex;
  if (!silent) state.push("footnote_ref", "", 0).meta = { label };
  return true;
}

/** As on GitHub, a mark finds its note in any case. */
function definedLabel(typed: string, notes: Notes | undefined): string | undefined {
  if (!notes?.refs) return undefined;
  if (`:${typed}` in notes.refs) return typed;
  notes.byLowerCase ??= new Map(Object.keys(notes.refs).map((key) => [key.slice(1).toLowerCase(), key.slice(1)]));
  return notes.byLowerCase.get(typed.toLowerCase());
}

function withNotesLast(tokens: Token[]): Token[] {
  const [text, notes]: Token[][] = [[], []];
  let depth = 0;
  for (const token of tokens) {
    if (token.type === "footnote_reference_open") depth++;
    (depth ? notes : text).push(token);
    if (token.type === "footnote_reference_close") depth--;
  }
  return text.concat(notes);
}
