import { RE2JS, RE2JSException } from "re2js";
import { UserError } from "../../../model/errors.ts";

/** Where something stands in a text, as offsets. */
export type MatchSpan = [start: number, end: number];
export type Finder = (text: string) => MatchSpan[];

const MAX_PATTERN_LENGTH = 1000;
/** Matching costs the text's length times this size. */
const MAX_PROGRAM_SIZE = 5000;

/** What may stand between two groups of digits, with a line break or not. */
const DASH = "[-\\u2010-\\u2015\\u2212]";
const JOINT = `(?:${DASH}\\n?|[ \\u00a0\\n])`;
const PHONE_JOINT = `(?: ?${DASH}[ \\n]?|[ \\u00a0\\n.])`;
/** Not inside a longer word or number. */
const [START, END] = [`(?<![A-Za-z\\d]|\\d[.,]|\\d${DASH})`, `(?![A-Za-z\\d]|[.,]\\d|${DASH}\\d)`];

const EMAIL_AFTER_AT = /\n?(?:[\p{L}\p{Nd}](?:[\p{L}\p{Nd}]|-\n?){0,62}(?:\.\n(?=\p{Ll})|\n?\.)){1,8}\p{L}{2,24}/uy;
const EMAIL_BEFORE_AT = /[\p{L}\p{Nd}_][\p{L}\p{Nd}_.%+'-]*\n?$/u;
const MAX_LOCAL_PART = 64;

const PHONE = new RegExp(
  START + "(?:" + [
    // International, North American, and national with a trunk prefix.
    `(?:\\+ ?|00)[1-9]\\d{0,2}(?:${PHONE_JOINT}?\\(\\d{1,4}\\))?(?:${PHONE_JOINT}?\\d){6,12}`,
    `(?:1${PHONE_JOINT}?)?(?:\\(\\d{3}\\)${PHONE_JOINT}?|\\d{3}(?:${PHONE_JOINT}|/))\\d{3}${PHONE_JOINT}\\d{4}`,
    `(?:\\(0\\d{1,4}\\)${PHONE_JOINT}?|0[1-9]\\d{0,3}(?:${PHONE_JOINT}|/))\\d{2,8}(?:${PHONE_JOINT}\\d{2,4}){0,3}`,
    `(?<=(?:phone|tel|fax|mobile|cell|call)\\b[^\\d\\n]{0,12})(?:\\d{3}${PHONE_JOINT}\\d{4}|\\d{10,11})`,
  ].join("|") + ")" + END,
  "gi",
);
const SSN = new RegExp(
  `${START}(?:\\d{3}${JOINT}\\d{2}${JOINT}\\d{4}|(?<=(?:SSN|social security)[^\\d]{0,20})\\d{9})${END}`,
  "gi",
);
const IBAN = new RegExp(`(?<![A-Za-z\\d])[A-Z]{2}\\d{2}(?:${JOINT}?[A-Z\\d]){11,30}`, "gi");
const CARD = new RegExp(`(?<![A-Za-z\\d]|\\d[.,])[2-6]\\d{3}(?:${JOINT}?\\d){9,15}`, "g");

const NAMED: Record<string, Finder> = {
  email: emailsIn,
  phone: (text) => spansOf(PHONE, text).filter((span) => isPhoneNumber(text.slice(...span))),
  ssn: (text) => spansOf(SSN, text),
  iban: (text) => checkedSpans(IBAN, text, isIban),
  card: (text) => checkedSpans(CARD, text, isCardNumber),
};

/** Takes a pattern's name, or `/a regular expression/` with any of the flags i, m and s. */
export function compilePattern(pattern: string): Finder {
  const name = pattern.trim().toLowerCase();
  if (Object.hasOwn(NAMED, name)) return NAMED[name];
  const [, source, flags] = /^\/(.+)\/([gimsu]*)$/s.exec(pattern.trim()) ?? [];
  if (!source) {
    const names = Object.keys(NAMED).join(", ");
    throw new UserError("invalid_argument", `A pattern is one of ${names}, or a regular expression between slashes.`);
  }
  const expression = compiled(source, flags);
  return (text) => {
    // An expression's space also matches where the line breaks, unless it speaks of lines itself.
    const matcher = expression.matcher(/\\n/.test(source) || flags.includes("m") ? text : text.replaceAll("\n", " "));
    const spans: MatchSpan[] = [];
    while (matcher.find()) if (matcher.end() > matcher.start()) spans.push([matcher.start(), matcher.end()]);
    return spans;
  };
}

function compiled(source: string, flags: string): RE2JS {
  const tooLarge = new UserError("limit_exceeded", "The regular expression is too large. Shorten it, or repeat less.");
  if (source.length > MAX_PATTERN_LENGTH) throw tooLarge;
  const bits = (flags.includes("i") ? RE2JS.CASE_INSENSITIVE : 0) | (flags.includes("m") ? RE2JS.MULTILINE : 0) |
    (flags.includes("s") ? RE2JS.DOTALL : 0);
  let expression;
  try {
    expression = RE2JS.compile(RE2JS.translateRegExp(source), bits);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const advice = "Use RE2's syntax, which has no look-around and no back-references.";
    throw new UserError("invalid_argument", `The pattern is not valid: ${error.message}. ${advice}`);
  }
  if (expression.programSize() > MAX_PROGRAM_SIZE) throw tooLarge;
  return expression;
}

function spansOf(expression: RegExp, text: string): MatchSpan[] {
  return [...text.matchAll(expression)].map((match) => [match.index, match.index + match[0].length]);
}

/** Works outward from each @, so that a long text with none costs one pass. */
function emailsIn(text: string): MatchSpan[] {
  const spans: MatchSpan[] = [];
  for (let at = text.indexOf("@"); at >= 0; at = text.indexOf("@", at + 1)) {
    EMAIL_AFTER_AT.lastIndex = at + 1;
    const domain = EMAIL_AFTER_AT.exec(text);
    const name = domain && EMAIL_BEFORE_AT.exec(text.slice(Math.max(0, at - MAX_LOCAL_PART), at));
    if (name) spans.push([at - name[0].length, at + 1 + domain[0].length]);
  }
  return spans;
}

function isPhoneNumber(text: string): boolean {
  const digits = text.replace(/\D/g, "").length;
  const isDate = /^\d\d[./-]\d\d[./-]\d{4}\b/.test(text);
  return !isDate && digits >= (/^\(?0/.test(text) ? 9 : 7);
}

/** Other numbers may stand close by, so each match is cut back, a group at a time, until its check digits hold. */
function checkedSpans(expression: RegExp, text: string, holds: (compact: string) => boolean): MatchSpan[] {
  const spans: MatchSpan[] = [];
  expression.lastIndex = 0;
  for (let match; (match = expression.exec(text));) {
    const start = match.index,
      isEnd = (at: number): boolean => /[A-Za-z\d]/.test(text[at - 1]) && !/[A-Za-z\d]/.test(text[at] ?? "");
    let end = start + match[0].length;
    while (end > start && !(isEnd(end) && holds(text.slice(start, end).replace(/[^A-Za-z\d]/g, "")))) end--;
    if (end > start) spans.push([start, end]);
    expression.lastIndex = Math.max(end, start + 1);
  }
  return spans;
}

/** ISO 13616: with its first four characters moved to the end, it leaves 1 when divided by 97. */
function isIban(compact: string): boolean {
  let rest = 0;
  for (const character of compact.slice(4) + compact.slice(0, 4)) {
    const value = parseInt(character, 36);
    rest = (rest * (value > 9 ? 100 : 10) + value) % 97;
  }
  return compact.length >= 15 && rest === 1;
}

/** Luhn's check. */
function isCardNumber(digits: string): boolean {
  let sum = 0;
  for (let at = 0; at < digits.length; at++) {
    const value = Number(digits[digits.length - 1 - at]) * (at % 2 + 1);
    sum += value > 9 ? value - 9 : value;
  }
  return digits.length >= 13 && sum % 10 === 0;
}
