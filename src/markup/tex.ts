// Finds TeX in text, and tells it from prices, shell variables and brackets that were only escaped.

const DISPLAYS = "equation|align|alignat|gather|multline|eqnarray|flalign|aligned|cases|[pbvV]?matrix";
const DOUBLE_DOLLARS = /\$\$(?!\$)(?:\\[^]|[^$\\]|\$(?!\$)){1,8000}\$\$/y;
/** No digit follows an inline formula, and no letter or digit comes before it. */
const DOLLARS =
  /(?<![a-z\d$])\$(?![*_),;/]|\.\D)(?:\\text\{[^{}]*\}|\\(?!text\{[^{}]*\})[^]|[^$\\`]){1,1000}\$(?!\d)/iy;
/** GitHub's way to keep a formula from Markdown. */
const QUOTED_DOLLARS = /\$`[^`]{1,1000}`\$/y;
const BRACKETS = /\\\((?:[^\\]|\\[^()]){1,1000}\\\)|\\\[(?:[^\\]|\\[^[\]]){1,8000}\\\]/y;
const BARE = new RegExp(
  String.raw`\\eqref\{[^{}]{1,100}\}|\\begin\{((?:${DISPLAYS})\*?)\}(?:(?!\\begin\{\1\})[^]){1,8000}?\\end\{\1\}`,
  "y",
);
export const OPENS_ENVIRONMENT = new RegExp(String.raw`^\\begin\{((?:${DISPLAYS})\*?)\}`);
const NEEDS_DISPLAY = /^\\begin|\\tag\b|\\begin\{(equation|align|alignat|gather|multline|split|eqnarray|CD)\*?\}/;
const TEX_SIGN = /\\[a-z]{2}|[\^_=]/i, SURE_SIGN = /\\[a-z]{2}|\^|_[{\d]|\b[a-z]_[a-z]\b/i;
const WORD = /[a-z]{3}|\*\*|\]\(|[^\0-\u058f\u2000-\u2bff\ud835\udc00-\udfff]/i;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** The formula that starts at `at`, with its delimiters. In Markdown a backslash may also escape a bracket. */
export function formulaAt(text: string, at: number, inMarkdown = true): string | undefined {
  const next = text[at + 1];
  if (text[at] === "\\") {
    if (next !== "(" && next !== "[") return matchAt(BARE, text, at);
    const formula = matchAt(BRACKETS, text, at);
    if (!formula || !inMarkdown || TEX_SIGN.test(formula)) return formula;
    return WORD.test(formula) || (next === "[" && !/^..\s[^]*\S[^]*\s..$/.test(formula)) ? undefined : formula;
  }
  if (text[at] !== "$") return undefined;
  if (next === "`") return matchAt(QUOTED_DOLLARS, text, at);
  const formula = matchAt(next === "$" ? DOUBLE_DOLLARS : DOLLARS, text, at);
  if (!formula) return undefined;
  const tex = next === "$" ? formula.slice(2, -2) : formula.slice(1, -1);
  const isTex = next === "$"
    ? TEX_SIGN.test(tex) || (!WORD.test(tex) && text[at + formula.length] !== "$" && /^[^$]*\w[^$]*$/.test(tex))
    : isInlineTex(tex, text[at + formula.length]);
  return isTex ? formula : undefined;
}

function isInlineTex(tex: string, following = ""): boolean {
  const opensSpaced = /^\s/.test(tex), closesSpaced = /[^\\]\s$/.test(tex);
  if (opensSpaced || closesSpaced) {
    return opensSpaced && closesSpaced && (SURE_SIGN.test(tex) || /^ [a-z]( ?[=<>].*)? $/i.test(tex)) &&
      !/^\s*\d[\d.,]*\s+[a-z]{2}/i.test(tex);
  }
  // As in $HOME/$USER and ${a}${b}.
  if (
    /[a-z{(]/i.test(following) && /^[a-z_](\w+|\w*[-/:.,=])$|^[{(].*[})].?$|^\w+\/[\w/]*\/$/i.test(tex) &&
    !/^[a-z]_\w$|[\\^]/i.test(tex)
  ) return false;
  return !/^\d/.test(tex) || TEX_SIGN.test(tex) || !(WORD.test(tex) || /\s[a-z]{2}\b|[-–/]$|\([^)\]]*$/i.test(tex));
}

/** Plain text and formulas in turn, starting and ending with text. */
export function splitAtFormulas(text: string, inMarkdown: boolean): string[] {
  const parts: string[] = [], starts = /\\[\\$]|\\[([be]|\$/g;
  let done = 0;
  for (let match; (match = starts.exec(text));) {
    const formula = formulaAt(text, match.index, inMarkdown);
    if (!formula) continue;
    parts.push(text.slice(done, match.index), formula);
    starts.lastIndex = done = match.index + formula.length;
  }
  parts.push(text.slice(done));
  return parts;
}

export function unwrapped(formula: string): { tex: string; display: boolean } {
  const opening = /^(\$[$`]?|\\[([])?/.exec(formula)![0];
  const tex = formula.slice(opening.length, formula.length - opening.length);
  return { tex, display: opening === "$$" || opening === "\\[" || NEEDS_DISPLAY.test(formula) };
}
