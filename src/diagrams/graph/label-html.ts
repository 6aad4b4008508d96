// The HTML that a graph's labels often hold, as the little markup that is drawn.
import { LIMITS } from "../limits.ts";
import type { DiagramSource } from "../source.ts";

const BLOCK = "p|div|center|ul|ol|li|h[1-6]";
const ELEMENT = new RegExp(
  String
    .raw`(<(${BLOCK}|span|font|a|u|s|del|strike|mark|big|su[bp]|(?:b|strong|i|em|small|code)(?= ))(?: [^<>]*)?>)([^]{0,${
    LIMITS["characters in a statement"]
  }}?)</\2>`,
  "gi",
);
/** Those that lose nothing as plain lines. */
const KEPT_WHOLE = new RegExp(`^<(${BLOCK}|span|su[bp])>$`, "i");
const ICON = /\bfa[bklrs]?:fa-[\w-]+ ?/g;
const PLAIN = "0123456789+-=()", SCRIPTS = { sup: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎" };
/** Stands for the edge of a block until all are known, since edges that meet make one line end. */
const EDGE = "\r";

export function simplified(label: string, source: DiagramSource): string {
  const withoutIcons = label.replace(ICON, (icon) => {
    source.ignore(`the icon ${icon.trim()}`);
    return "";
  });
  return unwrapped(withoutIcons.replace(/<hr ?\/?>/gi, EDGE), source)
    .replace(
      /\s*\r\s*/g,
      (edges, at: number, whole: string) => at === 0 || at + edges.length === whole.length ? "" : "\n",
    );
}

function unwrapped(html: string, source: DiagramSource, depth = 0): string {
  const flatter = html.replace(ELEMENT, (_, opening: string, name: string, inside: string) => {
    const tag = name.toLowerCase();
    if (!KEPT_WHOLE.test(opening)) source.ignore(opening);
    if (tag === "sup" || tag === "sub") return script(inside, tag);
    if (/^(b|strong|i|em|small|code)$/.test(tag)) return `<${tag}>${inside}</${tag}>`;
    if (!new RegExp(`^(${BLOCK})$`).test(tag)) return inside;
    return EDGE + (tag === "li" ? `• ${inside}` : tag[0] === "h" ? `<b>${inside}</b>` : inside) + EDGE;
  });
  return flatter === html || depth === LIMITS["levels of nesting"] ? flatter : unwrapped(flatter, source, depth + 1);
}

/** Unicode has raised and lowered figures. Anything else is only smaller. */
function script(text: string, tag: keyof typeof SCRIPTS): string {
  const signs = [...text].map((sign) => SCRIPTS[tag][PLAIN.indexOf(sign)]);
  if (signs.every(Boolean)) return signs.join("");
  return `<small>${tag === "sup" && !/^(st|nd|rd|th|[®™*])$/.test(text) ? "^" : ""}${text}</small>`;
}
