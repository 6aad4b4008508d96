// CommonMark makes a space of a single line end. In an address, under a signature or between fields it is plainly
// meant, and the lines would be misread if they ran together.
import type { MarkdownIt, Token } from "markdown-it";

/** Markers that no list of HTML's has, such as `(a)`, `2.1` and a reference's `[3]`. */
const CLAUSE = /^(?:\((?:[a-zA-Z]|[ivx]+|\d{1,2})\) |\d{1,2}(?:\.\d{1,2})+\.? \p{Lu}|\[\d{1,3}\] \p{Lu})/u;
const BULLET = /^[•◦▪‣] /;
const CLAUSE_END = /(?:[.:;,]|[;,] \p{L}{1,4})["'”’)]*$/u;
/** No editor wraps text at less than the first of these, nor at more than the second. In characters. */
const NARROWEST_WRAP = 50, WIDEST_WRAP = 125;
const SENTENCE_END = /[.!?…]["'”’)]*$/;
const ABBREVIATION = / (?:Inc|Ltd|Co|Corp|St|Ave|Rd|Jr|Ph\.D|e\.V|S\.A)\.$/;
/** A capital, a number, a dash, a pictograph, a template's value, a blank to write on, or an address on the web. */
const STARTS_AFRESH = /^\s*(?:[\p{Lu}\p{So}\p{Co}\p{Cn}—]|[+(\p{Sc}]?\d|_{5}|[\w.+-]+(?:@\w|\.\p{Ll}{2}|:\/\/))/u;
/** What a phrase does not end with: a dash, or a short word such as "the" or "und". */
const LEADS_ON =
  /(?:^| )(?:-|an?|the|of|and|or|to|in|on|at|by|for|with|from|is|are|that|de[rsmn]?|die|das|und|l[ae]s?|et)$/;

interface Line {
  tokens: Token[];
  text: string;
  /** The break that ends it. */
  end?: Token;
}

export function meantLineEnds(parser: MarkdownIt): void {
  parser.core.ruler.push("line_ends", ({ tokens }) => {
    let neverWraps: boolean | undefined;
    tokens.forEach(({ type, children, content }, at) => {
      if (type !== "inline" || !children!.some(isSoftBreak)) return;
      const lines = linesOf(children!);
      neverWraps ??= tokens.some(isUnwrappedParagraph) && !tokens.some(isWrappedParagraph);
      const isStack = tokens[at - 1]?.type === "paragraph_open" && standApart(lines, content, neverWraps);
      lines.forEach(({ tokens, end }, i) => {
        if (!end || isTypedBreak(tokens.at(-1)) || isTypedBreak(lines[i + 1].tokens[0])) return;
        if (isStack || opensEntry(lines[i + 1], lines[i])) end.type = "hardbreak";
      });
    });
  });
}

function isSoftBreak({ type }: Token): boolean {
  return type === "softbreak";
}

function isTypedBreak(token: Token | undefined): boolean {
  return token?.type === "html_inline" && /^<br\b/i.test(token.content);
}

function isUnwrappedParagraph({ type, content }: Token): boolean {
  return (type === "inline" || type === "text") && content.length > WIDEST_WRAP && !content.includes("\n") &&
    content.split(" ", WIDEST_WRAP).length > WIDEST_WRAP / 8;
}

function isWrappedParagraph({ type, content }: Token): boolean {
  return type === "inline" && /[\p{Ll},]\n *\p{Ll}+ /u.test(content);
}

function linesOf(children: Token[]): Line[] {
  const lines: Line[] = [{ tokens: [], text: "" }];
  for (const token of children) {
    const line = lines.at(-1)!;
    if (isSoftBreak(token)) {
      line.end = token;
      lines.push({ tokens: [], text: "" });
    } else if (token.type !== "text" || token.content !== "") {
      line.tokens.push(token);
      if (token.type === "text" || token.type === "code_inline") line.text += token.content;
    }
  }
  return lines;
}

/** A field such as `**Date:** 12 March`, or a clause such as `(b) …` that does not go on with a sentence. */
function opensEntry({ tokens: [open, label, close, after] }: Line, above: Line): boolean {
  if (open?.type === "text") {
    const follows = isShort(above.text) || CLAUSE_END.test(above.text) || CLAUSE.test(above.text) ||
      isEmphasised(above);
    return BULLET.test(open.content) || follows && CLAUSE.test(open.content);
  }
  return open?.type === "strong_open" && close?.type === "strong_close" &&
    (/[:：]$/.test(label.content) || /^[:：]/.test(after?.content ?? ""));
}

/** Whether the lines are neither prose that was wrapped nor a sentence to a line. */
function standApart(lines: Line[], typed: string, neverWraps: boolean): boolean {
  const upper = lines.slice(0, -1), lower = lines.slice(1);
  if (!lines.every(({ text }) => STARTS_AFRESH.test(text))) return false;
  if (upper.some((line) => LEADS_ON.test(line.text) && !isEmphasised(line))) return false;
  if (isEmphasised(lines[0]) || lower.every(isEmphasised) || lower.every(({ text }) => text.startsWith("—"))) {
    return true;
  }
  if (upper.every(endsSentence)) return lines.every(startsBold);
  if (lines.every(isLabelled)) return true;
  if (lower.some(({ tokens }) => tokens[0].type === "code_inline")) return false;
  // A sentence may happen to be wrapped before a name.
  const last = lines.at(-1)!, isProse = endsSentence(last) || last.text.endsWith(":");
  if (isProse && !startsBold(lines[0]) && !upper.every(isGreeting)) return false;
  return neverWraps || startsBold(lines[0]) && isShort(lines[0].text) || typed.split("\n").slice(0, -1).every(isShort);
}

function isShort(line: string): boolean {
  return line.length < NARROWEST_WRAP;
}

function endsSentence({ text }: Line): boolean {
  return SENTENCE_END.test(text) && !ABBREVIATION.test(text);
}

function isGreeting({ text }: Line): boolean {
  return /^\S+(?: \S+){0,3},$/.test(text);
}

/** Such as `Date: 12 March`. */
function isLabelled({ text }: Line): boolean {
  return /^\S+(?: \S+){0,2}: /.test(text);
}

function startsBold({ tokens: [first] }: Line): boolean {
  return first?.type === "strong_open";
}

/** All of it, in one stretch. */
function isEmphasised({ tokens }: Line): boolean {
  return /^(strong|em)_open$/.test(tokens[0]?.type) &&
    tokens.findIndex(({ level }, at) => at > 0 && level === tokens[0].level) === tokens.length - 1;
}
