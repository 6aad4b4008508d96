import { resolveLength } from "../../model/style.ts";
import { assign, keyword, type Property } from "./property.ts";
import type { Style, Track } from "./style.ts";
import { splitOutside, words } from "./syntax.ts";
import { clamp, NOMINAL_WIDTH, parsePoints, parseSize } from "./values.ts";

const MAX_GRID_COLUMNS = 48;
const FORCED_BREAK = /^(always|page|left|right|recto|verso)$/;

const display = keyword("display", {
  "none": "none",
  "inline": "inline",
  "contents": "inline",
  "inline-block": "inline-block",
  "inline-flex": "inline-block",
  "inline-table": "block",
  "block": "block",
  "flow-root": "block",
  "list-item": "block",
  "table": "block",
  "table-row": "block",
  "table-row-group": "block",
  "table-header-group": "block",
  "table-footer-group": "block",
  "flex": "flex",
  "grid": "grid",
  "inline-grid": "grid",
});

const flexFlow: Property = (value, style) => {
  style.flexDirection = /(row|column)(-reverse)?/.exec(value)?.[0] ?? style.flexDirection;
  if (value.includes("wrap")) style.wrap = !value.includes("nowrap");
  return true;
};

const flex: Property = (value, style) => {
  const parts = words(value === "auto" ? "1 auto" : value === "none" ? "0 auto" : value);
  const basis = parts.find((part) => isNaN(Number(part)));
  style.grow = clamp(Number(parts.find((part) => !isNaN(Number(part))) ?? 1), 0, 1000);
  style.basis = basis ? parseSize(basis, style) : style.grow ? 0 : undefined;
  return true;
};

const gap: Property = (value, style) => {
  const [row = "", column = row] = words(value);
  return assign(style, "rowGap", parseGap(row, style)) && assign(style, "columnGap", parseGap(column, style));
};

function parseGap(value: string, style: Style): number | undefined {
  const points = value === "normal" ? 0 : parsePoints(value, style);
  return points && Math.max(0, points);
}

function parseTracks(value: string, style: Style, repeated = false): Track[] | undefined {
  const tracks: Track[] = [];
  for (const word of words(value).slice(0, MAX_GRID_COLUMNS)) {
    const [name, first = "", second = ""] = word.endsWith(")") ? callParts(word) : [word];
    if (name === "repeat" && !repeated) {
      const pattern = parseTracks(second, style, true);
      if (!pattern) return undefined;
      const narrowest = parseSize(second.startsWith("minmax(") ? callParts(second)[1] ?? "" : second, style);
      const count = parseInt(first) || Math.floor(NOMINAL_WIDTH / (resolveLength(narrowest ?? 150, NOMINAL_WIDTH) + 8));
      for (let index = 0; index < clamp(count, 1, MAX_GRID_COLUMNS); index++) tracks.push(...pattern);
    } else {
      const size = name === "minmax" ? second : word;
      const width = parseSize(size, style);
      if (width !== undefined) tracks.push({ width });
      else if (/^[\d.]+fr$/.test(size)) tracks.push({ grow: clamp(parseFloat(size) || 1, 0.01, 1000) });
      else if (/^(auto|m..-content)$/.test(size)) tracks.push({ grow: 0 });
      else return undefined;
    }
  }
  return tracks.length ? tracks.slice(0, MAX_GRID_COLUMNS) : undefined;
}

function callParts(call: string): string[] {
  const open = call.indexOf("(");
  return [call.slice(0, open), ...splitOutside(call.slice(open + 1, -1), ",")];
}

const gridColumn: Property = (value, style) => {
  const [start, end] = value.split("/").map(Number);
  const span = end < 0 ? Infinity : Number(/span\s+(\d+)/.exec(value)?.[1] ?? end - start);
  return span >= 1 && assign(style, "gridSpan", Math.floor(span));
};

const breakBefore: Property = (value, style) => assign(style, "breakBefore", FORCED_BREAK.test(value));
const breakInside: Property = (value, style) => assign(style, "keepTogether", value.startsWith("avoid"));
const breakAfter: Property = (value, style) => {
  style.keepWithNext = value.startsWith("avoid");
  return assign(style, "breakAfter", FORCED_BREAK.test(value));
};

export const LAYOUT_PROPERTIES: Record<string, Property> = {
  "display": (value, style, context) => {
    if (value !== "table-cell") return display(value, style, context);
    Object.assign(style, { display: "inline-block", grow: 1, verticalAlign: style.verticalAlign ?? "top" });
    return true;
  },
  "visibility": (value, style) => value === "visible" || assign(style, "display", "none"),
  "position": (value) => value !== "absolute" && value !== "fixed",
  "float": keyword("float", { left: "left", right: "right", none: undefined }),
  "clear": (value, style) => assign(style, "clear", value !== "none"),
  "flex-direction": flexFlow,
  "flex-wrap": flexFlow,
  "flex-flow": flexFlow,
  "flex": flex,
  "flex-grow": (value, style) => assign(style, "grow", clamp(Number(value) || 0, 0, 1000)),
  "flex-basis": (value, style) => value === "auto" || assign(style, "basis", parseSize(value, style)),
  "justify-content": keyword("justify", {
    "normal": undefined,
    "flex-start": undefined,
    "start": undefined,
    "left": undefined,
    "center": "center",
    "flex-end": "end",
    "end": "end",
    "right": "end",
    "space-between": "space-between",
    "space-around": "space-around",
    "space-evenly": "space-around",
  }),
  "align-items": keyword("alignItems", {
    "normal": undefined,
    "stretch": undefined,
    "flex-start": "top",
    "start": "top",
    "baseline": "middle",
    "center": "middle",
    "flex-end": "bottom",
    "end": "bottom",
  }),
  "gap": gap,
  "grid-gap": gap,
  "row-gap": (value, style) => assign(style, "rowGap", parseGap(value, style)),
  "column-gap": (value, style) => assign(style, "columnGap", parseGap(value, style)),
  "grid-template-columns": (value, style) => assign(style, "gridColumns", parseTracks(value, style)),
  "grid-column": gridColumn,
  "break-before": breakBefore,
  "page-break-before": breakBefore,
  "break-after": breakAfter,
  "page-break-after": breakAfter,
  "break-inside": breakInside,
  "page-break-inside": breakInside,
};
