// How text is spaced, aligned, broken and decorated.
import type { Color } from "../../model/style.ts";
import { type Length, resolve } from "../length.ts";
import type { Style } from "../style.ts";
import { soleWord } from "../syntax/value.ts";
import type { TextDecoration } from "../values.ts";
import {
  alias,
  type Draft,
  field,
  type Finisher,
  inAnyOrder,
  longhand,
  parserOf,
  type Reader,
  shorthand,
} from "./property.ts";
import * as read from "./readers.ts";

const { either, keyword, meaning, one, or, several, word } = read;

/** A length, or a percentage of the font size. */
const spacing: Reader<number> = (value, scope) => {
  const length = read.lengthOrPercentage(value, scope);
  return typeof length === "object" ? length.of(scope.unit("em")!) : length;
};
field("letter-spacing", "letterSpacing", or("normal", one(spacing)));
field("word-spacing", "wordSpacing", or("normal", one(spacing)));
field("text-indent", "textIndent", one(read.lengthOrPercentage));
field("text-transform", "textTransform", keyword("none uppercase lowercase capitalize"));
field("text-overflow", "textOverflow", keyword("clip ellipsis"));
field("hyphens", "hyphens", keyword("none manual auto"));
field("unicode-bidi", "unicodeBidi", keyword("normal embed isolate bidi-override isolate-override plaintext"));
field("accent-color", "accentColor", or("auto", one(read.color)));
field("-webkit-text-fill-color", "textFillColor", or("currentcolor", one(read.color)));
field(
  "tab-size",
  "tabSize",
  one((value, scope) => {
    const spaces = read.nonNegative(read.number)(value, scope);
    return spaces === undefined ? read.nonNegative(read.length)(value, scope) : { spaces };
  }),
);
field(
  "vertical-align",
  "verticalAlign",
  one(either(read.lengthOrPercentage, word("baseline sub super top text-top middle bottom text-bottom"))),
);

/** A header cell is centred unless an ancestor says otherwise, which `-pdf-header` stands for. */
const alignment = keyword(
  "start end left right center justify match-parent -webkit-match-parent -webkit-center -webkit-left -webkit-right -pdf-header",
);
longhand("text-align", alignment, {
  inherited: true,
  finish(style, draft) {
    const value = draft.get<string>("text-align") ?? "start";
    if (value.endsWith("match-parent") || (value === "-pdf-header" && style.textAlign !== "start")) return;
    style.textAlign = (value === "-pdf-header" ? "center" : value.replace("-webkit-", "")) as Style["textAlign"];
    style.alignBlocks = value.startsWith("-webkit-");
    style.textAlignGiven = draft.get("text-align") !== undefined && value !== "-pdf-header";
  },
});
field("text-align-last", "textAlignLast", keyword("auto start end left right center justify"));

const finishWrapping: Finisher = (style, draft) => {
  const wraps = draft.get("text-wrap-mode") !== "nowrap";
  style.textWrap = wraps ? draft.get<"balance" | "pretty">("text-wrap-style") ?? "wrap" : "nowrap";
};
const WRAPPING = { kept: true, finish: finishWrapping };
field("white-space-collapse", "whiteSpaceCollapse", keyword("collapse preserve preserve-breaks break-spaces"));
longhand("text-wrap-mode", keyword("wrap nowrap"), WRAPPING);
longhand("text-wrap-style", or("auto stable", keyword("balance pretty")), WRAPPING);
shorthand("text-wrap", ["text-wrap-mode", "text-wrap-style"], inAnyOrder(["text-wrap-mode", "text-wrap-style"]));
const WHITE_SPACE = ["white-space-collapse", "text-wrap-mode"], whiteSpaceParts = inAnyOrder(WHITE_SPACE);
const whiteSpace = one(meaning({
  "normal": [],
  "pre": ["preserve", "nowrap"],
  "pre-wrap": ["preserve"],
  "pre-line": ["preserve-breaks"],
}));
shorthand("white-space", WHITE_SPACE, (values, scope) => whiteSpace(values, scope) ?? whiteSpaceParts(values, scope));

const finishBreaking: Finisher = (style, draft) => {
  const rule = draft.get<Style["wordBreak"] | "break-word">("word-break") ?? "normal";
  style.wordBreak = rule === "break-word" ? "normal" : rule;
  style.overflowWrap = rule === "break-word"
    ? "anywhere"
    : draft.get("overflow-wrap") ?? (style.browser ? "normal" : "break-word");
};
longhand("word-break", or("auto-phrase", keyword("normal break-all keep-all break-word")), {
  kept: true,
  finish: finishBreaking,
});
longhand("overflow-wrap", keyword("normal break-word anywhere"), { kept: true, finish: finishBreaking });
alias("word-wrap", "overflow-wrap");

const TEXT_BOX = ["text-box-trim", "text-box-edge"], trim = word("trim-start trim-end trim-both");
longhand(TEXT_BOX[0], or("none", one(trim)));
longhand(TEXT_BOX[1], or("auto", read.pairOf(word("text cap ex alphabetic"))), { kept: true });
shorthand("text-box", TEXT_BOX, (values, scope) => {
  if (soleWord(values) === "normal" || soleWord(values) === "none") return [];
  const rest = values.filter((value) => !trim(value, scope)),
    edges = rest.length ? parserOf(TEXT_BOX[1])(rest, scope) : null;
  return edges === undefined
    ? undefined
    : [values.map((value) => trim(value, scope)).find(Boolean) ?? "trim-both", edges];
});

const STROKE = ["-webkit-text-stroke-width", "-webkit-text-stroke-color"];
const finishStroke: Finisher = (style, draft) => {
  const width = draft.get<number>(STROKE[0]);
  style.textStroke = width ? { width, color: draft.get<Color>(STROKE[1]) ?? style.color } : undefined;
};
longhand(STROKE[0], one(read.lineWidth), { kept: true, finish: finishStroke });
longhand(STROKE[1], one(read.color), { kept: true, finish: finishStroke });
shorthand("-webkit-text-stroke", STROKE, inAnyOrder(STROKE));

const line = word("underline overline line-through");
const DECORATION = ["style", "color", "thickness"].map((aspect) => `text-decoration-${aspect}`);
longhand("text-decoration-line", or("none blink", several(line)));
longhand(DECORATION[0], keyword("solid double dotted dashed wavy"));
longhand(DECORATION[1], one(read.color));
longhand(DECORATION[2], or("auto from-font", one(read.lengthOrPercentage)));
longhand("text-underline-offset", or("auto", one(spacing)), { kept: true });
longhand("text-underline-position", or("auto from-font", keyword("under")), { kept: true });
longhand("text-decoration-skip-ink", or("auto all", keyword("none")), { kept: true });

const decorationParts = inAnyOrder(DECORATION);
shorthand("text-decoration", ["text-decoration-line", ...DECORATION], (values, scope) => {
  if (soleWord(values) === "none") return [];
  const lines = values.map((value) => line(value, scope)).filter(Boolean);
  const rest = values.filter((value) => !line(value, scope) && value.word !== "none");
  const parts = rest.length ? decorationParts(rest, scope) : [];
  return parts && values.length ? [lines, ...parts] : undefined;
});

/** The decorations that the element itself asks for. */
export function ownDecorations(draft: Draft): TextDecoration[] | undefined {
  const lines = draft.get<TextDecoration["line"][]>("text-decoration-line");
  if (!lines?.length) return undefined;
  const { color, fontSize } = draft.style, thickness = draft.get<Length>(DECORATION[2]);
  return [...new Set(lines)].map((line) => ({
    line,
    style: draft.get(DECORATION[0]) ?? "solid",
    color: draft.get(DECORATION[1]) ?? color,
    thickness: thickness === undefined ? undefined : resolve(thickness, fontSize),
    offset: draft.get("text-underline-offset"),
    under: draft.get("text-underline-position") === "under" || undefined,
    crossesInk: draft.get("text-decoration-skip-ink") === "none" || undefined,
  }));
}
