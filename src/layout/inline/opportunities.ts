// Where lines may end, once each box has had its say: CSS Text, section 5.
import type { Style } from "../../style/style.ts";
import { browserBreakOffsets } from "../../text/browser-breaks.ts";
import { EXTENDER, isLineEnd, isUnspaced, kindOf, SOFT_HYPHEN, SPACE } from "../../text/characters.ts";
import { hyphenationPoints } from "../../text/hyphenation.ts";
import { outsideClusters } from "../../text/itemize.ts";
import { closesLine } from "../../text/lines.ts";
import { printBreakOffsets } from "../../text/print-breaks.ts";
import type { InlineBox, InlineContent, InlineSpan } from "./content.ts";

const DASHES = "-–—";
/** Alone in a box it stands for `<wbr>`, which allows a break even where nothing wraps. */
const WORD_BREAK = "\u200b";
const LETTER = /[\p{L}\p{N}]/u;
/** Under `break-all`, what a line may not start with, and what it may not end with. */
const NO_START = /[\s!),.:;?\]}"'’”»%/\-‐–…、。，．：；！？）」』\p{M}\p{Cf}]/u,
  NO_END = /[\s([{"'‘“«$£€¥（「『\p{Cf}]/u;

export function usualBreaks(text: string, { browser }: Style): number[] {
  return browser ? browserBreakOffsets(text) : printBreakOffsets(text);
}

/** Whether its text breaks at the usual places and at no others. */
export function breaksAsUsual(style: Style): boolean {
  return style.textWrap !== "nowrap" && style.wordBreak === "normal" && style.hyphens === "manual" &&
    style.whiteSpaceCollapse !== "break-spaces";
}

/** A browser hyphenates only text whose language it is told. No paragraph ends with a part of a word on a line of its own. */
export function hyphenate({ spans, text }: InlineContent): Set<number> | undefined {
  let points: Set<number> | undefined, lastWord: number | undefined;
  for (const { source: { style }, text: own, start } of spans) {
    const language = style.language ?? (style.browser ? undefined : "en");
    if (style.hyphens !== "auto" || style.textWrap === "nowrap" || style.wordBreak === "break-all" || !language) {
      continue;
    }
    lastWord ??= text.lastIndexOf(" ") + 1 || text.length;
    for (const at of hyphenationPoints(own, language)) {
      if (start + at < lastWord) (points ??= new Set()).add(start + at);
    }
  }
  return points;
}

export function breakOpportunities(content: InlineContent, collapsed: number[]): number[] {
  const { text, spans } = content, usual = usualBreaks(text, content.box.style);
  const isUsual = (span: InlineSpan): boolean =>
    breaksAsUsual(span.source.style) && breaksAsUsual(span.parent.box.style);
  if (content.atomicCount === 0 && breaksAsUsual(content.box.style) && spans.every(isUsual)) {
    return outsideClusters(content, usual);
  }

  const allowed = new Uint8Array(text.length + 1);
  for (const offset of usual) allowed[offset] = 1;
  let previous: InlineSpan | undefined;
  for (const span of spans) {
    if (span.text === "") continue;
    if (span.atomic < 0) applyStyle(allowed, text, span);
    if (previous) applyBoundary(allowed, text, previous, span);
    if (span.text === WORD_BREAK) allowed[span.start + 1] = 1;
    previous = span;
  }
  for (const offset of collapsed) allowed[offset] = 1;
  for (const offset of content.hyphenated ?? []) allowed[offset] = 1;
  const offsets: number[] = [];
  for (let at = 1; at < text.length; at++) if (allowed[at]) offsets.push(at);
  offsets.push(text.length);
  return outsideClusters(content, offsets);
}

/** Settles the place after each character of a span. */
function applyStyle(allowed: Uint8Array, text: string, { start, text: own, source: { style } }: InlineSpan): void {
  if (breaksAsUsual(style)) return;
  const end = start + own.length, { wordBreak } = style;
  for (let at = start + 1; at <= end; at++) {
    if (closesLine(text, at)) continue;
    const before = text.charCodeAt(at - 1);
    if (style.textWrap === "nowrap") {
      if (at < end || before === SPACE) allowed[at] = 0;
    } else if (before === SOFT_HYPHEN) allowed[at] &= style.hyphens === "none" ? 0 : 1;
    else if (before === SPACE) {
      allowed[at] |= style.whiteSpaceCollapse === "break-spaces" && !isLineEnd(text.charCodeAt(at)) ? 1 : 0;
    } else if (wordBreak === "break-all") allowed[at] |= breaksAnyWord(text, at) ? 1 : 0;
    else if (wordBreak === "keep-all" && LETTER.test(text[at - 1]) && LETTER.test(text[at])) allowed[at] = 0;
  }
}

function breaksAnyWord(text: string, at: number): boolean {
  return !NO_START.test(text[at]) && !NO_END.test(text[at - 1]) && kindOf(text.codePointAt(at)!) !== EXTENDER;
}

/** Between two boxes, the one that holds both says whether lines wrap. They do on each side of an atomic inline. */
function applyBoundary(allowed: Uint8Array, text: string, before: InlineSpan, after: InlineSpan): void {
  const at = after.start, next = text.charCodeAt(at);
  if (closesLine(text, at) || before.text === WORD_BREAK || text.charCodeAt(at - 1) === SPACE) return;
  if (commonAncestor(before.parent, after.parent).box.style.textWrap === "nowrap") allowed[at] = 0;
  else if (
    (before.atomic < 0 && after.source.replaced?.isText) || (after.atomic < 0 && before.source.replaced?.isText)
  ) {
    // A formula keeps the letters that touch it, as in "the $n$th".
    const neighbour = text.codePointAt(before.atomic < 0 ? at - 1 : at)!;
    if (!isUnspaced(kindOf(neighbour))) allowed[at] = Number(before.atomic < 0 && DASHES.includes(text[at - 1]));
  } else if (before.atomic >= 0 || after.atomic >= 0) allowed[at] = next === SPACE || isLineEnd(next) ? 0 : 1;
}

export function commonAncestor(a: InlineBox, b: InlineBox): InlineBox {
  while (a !== b) {
    if (a.depth > b.depth) a = a.parent!;
    else b = b.parent!;
  }
  return a;
}
