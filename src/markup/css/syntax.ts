import { type Notices, shortened } from "../notices.ts";

export interface Declaration {
  property: string;
  value: string;
  important: boolean;
}

export interface StyleRule {
  selectors: string[];
  declarations: Declaration[];
}

/** What a media query takes for the page's width, in CSS pixels: A4. */
const PAGE_PIXELS = 794;
const MAX_RULE_DEPTH = 16;

/** The rules that hold in print, in order, with nested ones flattened; and what `@page` declares. */
export function parseStylesheets(sheets: string[], notices: Notices): { rules: StyleRule[]; page: Declaration[] } {
  const rules: StyleRule[] = [], page: Declaration[] = [];
  const visit = (text: string, parents: string[] | undefined, depth: number): void => {
    for (const { head, body } of statements(text)) {
      if (body === undefined) {
        if (/^@import/i.test(head)) notices.ignore("@import (never fetched)");
      } else if (depth > MAX_RULE_DEPTH) notices.ignore("deeply nested CSS rules");
      else if (/^@page$/i.test(head)) {
        for (const declaration of parseDeclarations(body)) page.push(declaration);
        if (body.includes("{")) notices.ignore("margin boxes in @page (use set_header_footer)");
      } else if (head.startsWith("@")) {
        if (!appliesInPrint(head.toLowerCase(), notices)) continue;
        if (parents) rules.push({ selectors: parents, declarations: parseDeclarations(body) });
        visit(body, parents, depth + 1);
      } else {
        const selectors = splitOutside(head, ",").map((selector) => nested(selector, parents));
        rules.push({ selectors, declarations: parseDeclarations(body) });
        if (body.includes("{")) visit(body, selectors, depth + 1);
      }
    }
  };
  for (const css of sheets) visit(withoutComments(css).replace(/<!--|-->/g, " "), undefined, 0);
  return { rules, page };
}

export function parseDeclarations(text: string): Declaration[] {
  const declarations: Declaration[] = [];
  for (const { head, body } of statements(withoutComments(text))) {
    const colon = head.indexOf(":");
    if (colon < 1 || body !== undefined) continue;
    const name = head.slice(0, colon).trim();
    const bang = head.search(/!\s*important$/i);
    const value = head.slice(colon + 1, bang < 0 ? undefined : bang).trim();
    const property = name.startsWith("--") ? name : name.toLowerCase();
    if (value) declarations.push({ property, value, important: bang >= 0 });
  }
  return declarations;
}

/** Splits at any of `separators` that stands outside strings and brackets. Parts are trimmed and never empty. */
export function splitOutside(text: string, separators: string): string[] {
  const parts: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = findOutside(text, separators, start);
    const part = text.slice(start, end).trim();
    if (part) parts.push(part);
    start = end + 1;
  }
  return parts;
}

export function words(value: string): string[] {
  return splitOutside(value, " \t\n");
}

/** The offset of the first of `stops` outside strings and brackets, or the text's length. */
export function findOutside(text: string, stops: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (depth === 0 && stops.includes(character)) return at;
    if (character === "\\") at++;
    else if (character === '"' || character === "'") at = stringEnd(text, at);
    else if (character === "(" || character === "[" || character === "{") depth++;
    else if (depth && (character === ")" || character === "]" || character === "}")) depth--;
  }
  return text.length;
}

/** The text of a quoted string, or undefined for anything else. */
export function unquoted(value: string): string | undefined {
  if (value.length < 2 || !`"'`.includes(value[0]) || value.at(-1) !== value[0]) return undefined;
  return unescaped(value.slice(1, -1));
}

export function unescaped(text: string): string {
  return text.replace(
    /\\(?:([\da-f]{1,6}) ?|(.))/gi,
    (_, hex, character) => character ?? String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff)).toWellFormed(),
  );
}

/** A string that is never closed ends with its line. */
function stringEnd(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== text[start] && text[at] !== "\n") at += text[at] === "\\" ? 2 : 1;
  return at;
}

function withoutComments(css: string): string {
  if (!css.includes("/*")) return css;
  return css.replace(/"[^"\n]*"|'[^'\n]*'|\/\*[^]*?(?:\*\/|$)/g, (match) => match[0] === "/" ? " " : match);
}

function* statements(text: string): Generator<{ head: string; body?: string }> {
  for (let start = 0; start < text.length;) {
    const stop = findOutside(text, ";{}", start);
    const end = text[stop] === "{" ? findOutside(text, "}", stop + 1) : stop;
    yield { head: text.slice(start, stop).trim(), body: end > stop ? text.slice(stop + 1, end) : undefined };
    start = end + 1;
  }
}

function nested(selector: string, parents: string[] | undefined): string {
  if (!parents) return selector;
  const parent = `:is(${parents.slice(0, 50).join(",").slice(0, 2000)})`;
  return selector.includes("&") ? selector.replace("&", () => parent) : `${parent} ${selector}`;
}

function appliesInPrint(head: string, notices: Notices): boolean {
  const name = /^@([\w-]*)/.exec(head)![1];
  if (name === "media") return head.slice(6).split(",").some(matchesPrint);
  if (name === "layer" || name === "supports") return !/^@supports\s+not/.test(head);
  if (!name.endsWith("keyframes")) notices.ignore(shortened(name === "page" ? head : `@${name}`));
  return false;
}

function matchesPrint(query: string): boolean {
  const widthsHold = query.matchAll(/(min|max)-width\s*:\s*([\d.]+)(r?em)?/g).every(([, bound, amount, em]) =>
    (Number(amount) * (em ? 16 : 1) <= PAGE_PIXELS) === (bound === "min")
  );
  const holds = widthsHold && !/screen|speech|dark|hover|landscape/.test(query);
  return /^\s*not\b/.test(query) ? !holds : holds;
}
