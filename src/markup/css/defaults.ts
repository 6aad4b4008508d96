import { PALETTE } from "../../model/theme.ts";
import { CONTENTS_TAG, type Element, FOOTNOTE_MARK_TAG, FOOTNOTE_TAG, LISTS, names } from "../html/elements.ts";
import { TABLE_GAP } from "../table-look.ts";
import type { Style } from "./style.ts";

const hex = (color: number): string => `#${color.toString(16).padStart(6, "0")}`;
/** Translucent, so that it suits whatever is behind it. */
const CODE_TINT = "rgba(120,135,160,.13)";
const BLOCK_GAP = ".75em";
const ITEM_GAP = ".25em";

/** Gaps hang below blocks, so that a heading can sit closer to its text than to what went before. */
const DEFAULTS: Record<string, string> = {
  "p ul ol menu dl address details": `margin-bottom:${BLOCK_GAP}`,
  "h1": "font-size:2em;margin:.9em 0 .45em",
  "h2": "font-size:1.5em;margin:1.1em 0 .4em",
  "h3": "font-size:1.22em;margin:1.15em 0 .35em",
  "h4 h5 h6": "margin:1.2em 0 .3em",
  "h4": "font-size:1.05em",
  "h6": "font-size:.92em;opacity:.75",
  "h1 h2 h3 h4 h5 h6 b strong th dt summary legend caption": "font-weight:bold",
  "i em cite dfn var address": "font-style:italic",
  "u ins": "text-decoration:underline",
  "s del strike": "text-decoration:line-through",
  "small rt": "font-size:.85em",
  "big": "font-size:1.2em",
  "sub": "font-size:.72em;vertical-align:sub",
  [`sup ${FOOTNOTE_MARK_TAG}`]: "font-size:.72em;vertical-align:super",
  "mark": `background:#fff1a8;color:${hex(PALETTE.ink)}`,
  "code kbd samp tt pre": "font-family:courier",
  "code kbd": `font-size:.92em;background:${CODE_TINT}`,
  "pre": `font-size:.85em;white-space:pre;background:${CODE_TINT};padding:.8em .95em;margin-bottom:1em;` +
    "border-radius:3pt;text-align:left;direction:ltr",
  "textarea": `display:block;white-space:pre;border:.5pt solid ${hex(PALETTE.strongRule)};padding:.4em;min-height:3em`,
  "nobr": "white-space:nowrap",
  "blockquote": `margin:${BLOCK_GAP} 0;padding:.15em 0;padding-inline-start:1em;opacity:.8;` +
    `border-inline-start:2.5pt solid ${hex(PALETTE.rule)}`,
  "li": `margin-bottom:${ITEM_GAP}`,
  "dt summary": "break-after:avoid;margin-bottom:.15em",
  "dd": "margin-bottom:.5em;margin-inline-start:1.6em",
  "figure": `margin:${TABLE_GAP}em 0;break-inside:avoid`,
  "figcaption": "font-size:.9em;opacity:.75;margin:.5em 0",
  "caption": "margin-bottom:.5em",
  [`table ${CONTENTS_TAG}`]: `margin:${TABLE_GAP}em 0`,
  "hr": `margin:1.2em 0;border-top:.75pt solid ${hex(PALETTE.rule)}`,
  "fieldset": `margin-bottom:${BLOCK_GAP};padding:.7em;border:.5pt solid ${hex(PALETTE.rule)}`,
  "center": "text-align:center",
  "template datalist": "display:none",
  [FOOTNOTE_TAG]: "font-size:.82em;line-height:1.3",
};

const DEFAULTS_BY_TAG = new Map<string, string>();
for (const [tags, css] of Object.entries(DEFAULTS)) {
  for (const tag of tags.split(" ")) DEFAULTS_BY_TAG.set(tag, `${DEFAULTS_BY_TAG.get(tag) ?? ""}${css};`);
}

export const LINK_CSS = `color:${hex(PALETTE.link)};text-decoration:underline`;

/** Our own look for an element, as declarations. */
export function defaultCss(tag: string, parent: Style): string {
  if (LISTS.has(tag) && parent.listDepth) return `margin:${ITEM_GAP} 0`;
  return parent.code && tag === "code" ? "" : DEFAULTS_BY_TAG.get(tag) ?? "";
}

const SIZED = names("img svg table td th col colgroup hr tr");
const FONT_SIZES = ["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"];
const LIST_TYPES = new Map(
  Object.entries({ 1: "decimal", a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }),
);

type Hint = (value: string, tag: string) => string | false;

const colorValue = (value: string): string => /^[\da-f]{6}$/i.test(value) ? `#${value}` : value;

const HINTS = new Map(Object.entries<Hint>({
  align: (value, tag) => {
    const centred = /^(center|middle)$/i.test(value);
    if (tag === "img") return /^(left|right)$/i.test(value) && `float:${value}`;
    if (tag !== "table" && tag !== "hr") return `text-align:${centred ? "center" : value}`;
    return centred ? "margin-inline:auto" : /^right$/i.test(value) && "margin-left:auto";
  },
  valign: (value) => `vertical-align:${value}`,
  bgcolor: (value) => `background:${colorValue(value)}`,
  color: (value, tag) => `${tag === "hr" ? "border-color" : "color"}:${colorValue(value)}`,
  face: (value) => `font-family:${value}`,
  size: (value, tag) => {
    const step = (parseInt(value) || 0) + (/^[+-]/.test(value) ? 3 : 0);
    return tag === "font" && `font-size:${FONT_SIZES[Math.min(7, Math.max(1, step)) - 1]}`;
  },
  width: (value, tag) => SIZED.has(tag) && `width:${value}`,
  height: (value, tag) => SIZED.has(tag) && `height:${value}`,
  type: (value, tag) => /^(ol|ul|li)$/.test(tag) && `list-style:${LIST_TYPES.get(value) ?? value}`,
  dir: (value) => /^(ltr|rtl)$/i.test(value) && `direction:${value}`,
  clear: (value) => `clear:${value}`,
  nowrap: () => "white-space:nowrap",
  hidden: () => "display:none",
}));

export function affectsStyle(attribute: string): boolean {
  return attribute === "style" || attribute === "href" || attribute === "lang" || HINTS.has(attribute);
}

/** What an element's presentational attributes say, as declarations. */
export function attributeCss({ tag, attributes }: Element): string {
  return Object.entries(attributes).map(([name, value]) => HINTS.get(name)?.(value!.trim(), tag) || "").join(";");
}
