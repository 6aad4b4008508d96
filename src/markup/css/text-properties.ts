import { assign, keyword, type Property } from "./property.ts";
import type { Style } from "./style.ts";
import { splitOutside, unquoted, words } from "./syntax.ts";
import { clamp, parsePoints, parseStyleColor } from "./values.ts";

const [MIN_FONT_SIZE, MAX_FONT_SIZE] = [1, 500];
const ABSOLUTE_SIZES = new Map(Object.entries({
  "xx-small": 0.6,
  "x-small": 0.7,
  "small": 0.85,
  "medium": 1,
  "large": 1.15,
  "x-large": 1.5,
  "xx-large": 2,
  "xxx-large": 3,
}));
const SYSTEM_FAMILY = /^(system-ui|ui-sans-serif|-apple-system|blinkmacsystemfont)$/;

/** `style.text.size` is still the parent's when this runs. */
export function parseFontSize(value: string, style: Style): number | undefined {
  const relative = value === "smaller" ? "85%" : value === "larger" ? "120%" : value;
  const size = ABSOLUTE_SIZES.get(value)! * style.rootSize || parsePoints(relative, style, style.text.size);
  return size === undefined ? undefined : clamp(size, MIN_FONT_SIZE, MAX_FONT_SIZE);
}

/** The longhands of a `font` value; undefined when it has no size and family. */
export function expandFont(value: string, style: Style): [property: string, value: string][] | undefined {
  const parts = splitOutside(value, "/").map(words);
  const isSize = (word: string): boolean => !/^\d+$/.test(word) && parseFontSize(word, style) !== undefined;
  const sizeAt = parts[0]?.findIndex(isSize) ?? -1;
  if (sizeAt < 0) return undefined;
  const before = parts[0].slice(0, sizeAt);
  return [
    ["font-style", before.find((word) => /italic|oblique/.test(word)) ?? "normal"],
    ["font-weight", before.find((word) => /bold|^\d+$/.test(word)) ?? "normal"],
    ["font-size", parts[0][sizeAt]],
    ["line-height", parts[1]?.[0] ?? "normal"],
    ["font-family", (parts[1]?.slice(1) ?? parts[0].slice(sizeAt + 1)).join(" ")],
  ];
}

const textDecoration: Property = (value, { text }) => {
  if (words(value).includes("none")) text.underline = text.strike = false;
  if (value.includes("underline")) text.underline = true;
  if (value.includes("line-through")) text.strike = true;
  return !value.includes("overline");
};

const listStyle: Property = (value, style) => {
  const type = words(value).find((word) => !/^(inside|outside|url\(.*)$/.test(word));
  if (type) style.listStyle = type;
  return !value.includes("url(");
};

function counters(field: "counterReset" | "counterIncrement"): Property {
  return (value, style) => {
    const changes = [...value.matchAll(/([^\s\d-]\S*)(?:\s+(-?\d{1,9}))?/g)];
    return assign(style, field, changes.map(([, name, number]) => [name, number ? Number(number) : undefined]));
  };
}

export const TEXT_PROPERTIES: Record<string, Property> = {
  "color": (value, style) => assign(style.text, "color", parseStyleColor(value, style)),
  // Applied before all others, since they may be in ems.
  "font-size": (value, style) => parseFontSize(value, style) !== undefined,
  "font-family": (value, { text }, { resolveFamily }) => {
    const names = splitOutside(value, ",").map((name) => unquoted(name) ?? name);
    const families = names.map((name) => resolveFamily(SYSTEM_FAMILY.test(name) ? "helvetica" : name));
    return assign(text, "family", families.find(Boolean));
  },
  "font-weight": (value, { text }) => {
    if (!/^(normal|bold|bolder|lighter|\d+)$/.test(value)) return false;
    return assign(text, "bold", value.startsWith("bold") || Number(value) >= 600);
  },
  "font-style": (value, { text }) => assign(text, "italic", value !== "normal"),
  "letter-spacing": (value, style) =>
    assign(style.text, "letterSpacing", value === "normal" ? 0 : parsePoints(value, style, style.text.size)),
  "line-height": (value, style) => {
    const { size } = style.text;
    const spacing = value === "normal" ? 1.25 : isNaN(+value) ? parsePoints(value, style, size)! / size : +value;
    return !isNaN(spacing) && assign(style, "lineSpacing", clamp(spacing, 1, 10));
  },
  "text-align": (value, style, context) => {
    const end = style.direction === "rtl" ? "left" : "right";
    const choices = {
      left: "left",
      right: "right",
      center: "center",
      justify: "justify",
      start: undefined,
      end,
    } as const;
    return keyword("align", choices)(value, style, context);
  },
  "text-decoration": textDecoration,
  "text-decoration-line": textDecoration,
  "text-transform": (value, style) =>
    /^(none|uppercase|lowercase|capitalize)$/.test(value) && assign(style, "transform", value),
  "white-space": keyword("whiteSpace", {
    "normal": "normal",
    "nowrap": "nowrap",
    "pre": "pre",
    "pre-wrap": "pre",
    "break-spaces": "pre",
    "pre-line": "pre-line",
  }),
  "direction": keyword("direction", { ltr: "ltr", rtl: "rtl" }),
  "opacity": (value, style) => {
    const opacity = parseFloat(value) / (value.endsWith("%") ? 100 : 1);
    return !isNaN(opacity) && assign(style, "opacity", clamp(opacity, 0, 1));
  },
  "vertical-align": (value, style, context) => {
    if (value !== "super" && value !== "sub") {
      keyword("verticalAlign", { top: "top", middle: "middle", bottom: "bottom" })(value, style, context);
    } else style.text.rise = (style.text.rise ?? 0) + style.text.size * (value === "sub" ? -0.22 : 0.48);
    return true;
  },
  "list-style": listStyle,
  "list-style-type": listStyle,
  "counter-reset": counters("counterReset"),
  "counter-increment": counters("counterIncrement"),
  "text-indent": (value, style) => assign(style, "indent", parsePoints(value, style)),
};
