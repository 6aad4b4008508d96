// Finds TeX in text, and tells it from prices, shell variables and brackets that were only escaped.

const DISPLAYS = "subequations|equation|align|alignat|gather|multline|eqnarray|flalign|aligned|cases|[pbvV]?matrix";
const DOUBLE_DOLLARS = /\$\$(?!\$)(?:\\[^]|[^$\\]|\$(?!\$)){1,8000}\$\$/y;
/** No digit follows an inline formula, and no letter or digit comes before it. */
const DOLLARS =
  /(?<![a-z\d$])\$(?![*_),;/]|\.\D)(?:\\text\{[^{}]*\}|\\(?!text\{[^{}]*\})[^]|[^$\\`]){1,1000}\$(?!\d)/iy;
/** A script or a sign, which may touch the text on either side: CO$_2$, 3$\times$4, $<$5. */
const ATTACHED = /\$(?:[<>]|(?=\^|_(?:[\d{\\]|[a-z](?![a-z]))|\\[a-z%,]|\{\}[_^])[^$`\n]{0,100}[^$`\s\\])\$/iy;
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

const COMMAND = /\\[a-z]+(\{[^{}]*\})?|[_^]\{[^{}]*\}|\b(log|ln|sin|cos|tan|exp|max|min|mod)\b/gi;
const TWO_WORDS = /\b[a-z]{2,},? [a-z]{2,}\b/i;
const CALL_OR_SUM = /\w\(\w|\w ?[+<>] ?\w/;
/** One letter, perhaps with a script or an argument, and what it equals or is raised to. */
const RELATION = /^[a-z](_\w|\(\w\))? ?[=<>^][^;$\n]*[\w)}]$/i;
const LINK_TAG_OR_VERSION = /^\[.*\]\((https?:|#|\.?\/)|<\/[a-z]+>|^v?\d+\.\d+\.\d/;
/** A figure's corners have neighbouring letters, as an abbreviation's seldom are. */
const POINTS_OR_CALL = /^([A-HO]{3,4}|[O-Z]{3,4}|[A-Za-z]\([^()]*\))$/;
const SHELL = /^\{[A-Z_]{4,}\}|^\([a-z]{3,} [-a-z]|"$|^[A-Z_]{4,}"/;

function hasWords(tex: string): boolean {
  return WORD.test(tex.replace(COMMAND, "1"));
}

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
    return !formula || !inMarkdown || isBracketedTex(formula.slice(2, -2), next === "[") ? formula : undefined;
  }
  if (text[at] !== "$") return undefined;
  if (next === "`") return matchAt(QUOTED_DOLLARS, text, at);
  const attached = matchAt(ATTACHED, text, at);
  if (attached && !hasWords(attached) && !/\{[^}]*$/.test(attached)) return attached;
  const formula = matchAt(next === "$" ? DOUBLE_DOLLARS : DOLLARS, text, at);
  if (!formula) return undefined;
  const tex = next === "$" ? formula.slice(2, -2) : formula.slice(1, -1), following = text[at + formula.length];
  const isTex = next === "$"
    ? TEX_SIGN.test(tex) ||
      ((!WORD.test(tex) || CALL_OR_SUM.test(tex)) && following !== "$" && /^[^$]*\w[^$]*$/.test(tex))
    : /^\s|[^\\]\s$/.test(tex)
    ? isSpacedTex(tex, /\d\s$/.test(text.slice(Math.max(0, at - 2), at)), following)
    : isInlineTex(tex, following);
  return isTex ? formula : undefined;
}

function isBracketedTex(tex: string, display: boolean): boolean {
  if (LINK_TAG_OR_VERSION.test(tex)) return false;
  if (TEX_SIGN.test(tex)) return !display || !/^[a-z]{3,}(_\w{2,})+$/i.test(tex);
  const isSpaced = /^\s[^]*\S[^]*\s$/.test(tex);
  if (!hasWords(tex)) return !display || isSpaced || CALL_OR_SUM.test(tex);
  return isSpaced ? !TWO_WORDS.test(tex) : !display && POINTS_OR_CALL.test(tex);
}

/** With a space inside a dollar sign. `afterAmount` is for the sign of `10 $`. */
function isSpacedTex(tex: string, afterAmount: boolean, following = ""): boolean {
  if (!/^\s[^]*\s$/.test(tex)) {
    if (hasWords(tex)) return false;
    return /(?<![\w:]{2})\\[a-z]{2}/i.test(tex) ||
      (!afterAmount && !/[\w{(]/.test(following) && RELATION.test(tex.trim()));
  }
  if (/^\s*\d[\d.,]*\s+[a-z]{2}/i.test(tex)) return false;
  if (SURE_SIGN.test(tex) || /^ [a-z]( ?[=<>].*)? $/i.test(tex)) return true;
  return !afterAmount && !hasWords(tex) && /[a-z]/i.test(tex) && /^ [\w(|-].*[\w)|!] $/.test(tex) &&
    /[=<>+(!]|^ [A-Z]{2} $/.test(tex);
}

function isInlineTex(tex: string, following = ""): boolean {
  if (SHELL.test(tex) && !/\\[a-z]{2}/i.test(tex)) return false;
  // What looks like its end starts another amount or name, as in $TBD ($TBD), $-$$, $HOME/$USER and ${a}${b}.
  if (/.[^\\][({]$/.test(tex) || (following === "$" && !/\w/.test(tex))) return false;
  if (
    /[a-z{(]/i.test(following) && /^[a-z_](\w+|\w*[-/:.,=])$|^[{(].*[})](.?|[\w/]*[:/])$|^\w+\/[\w/]*\/$/i.test(tex) &&
    !/^[a-z]_\w$|[\\^]/i.test(tex)
  ) return false;
  if (!/^\d/.test(tex) || /\\[a-z]{2}/i.test(tex) || /^[\d.]+ ?[a-z]{1,3}$/.test(tex)) return true;
  if (TEX_SIGN.test(tex)) return !TWO_WORDS.test(tex);
  return !(hasWords(tex) || /\s(?!ln)[a-z]{2}\b|[-–/]$|\([^)\]]*$/i.test(tex));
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
