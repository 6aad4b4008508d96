// Borders, corners, outlines and column rules.
import type { Color } from "../../model/style.ts";
import { NO_BORDER, NO_STROKE } from "../derive.ts";
import { type Length, PX } from "../length.ts";
import { split, type Values } from "../syntax/value.ts";
import type { LineStyle, Pair, Stroke } from "../values.ts";
import {
  alias,
  aroundBox,
  type Draft,
  field,
  type Finisher,
  inAnyOrder,
  logicalSides,
  longhand,
  repeating,
  type Scope,
  shorthand,
  SIDES,
} from "./property.ts";
import * as read from "./readers.ts";

const MEDIUM = 3 * PX;
const ASPECTS = ["width", "style", "color"];
/** Keeps 3px from becoming 2px for a rounding error. */
const TOLERANCE = 1e-6;

const lineStyle = read.word("none hidden solid dashed dotted double groove ridge inset outset");
const namesOf = (line: string): string[] => ASPECTS.map((aspect) => `${line}-${aspect}`);

/** `names` are in the order of `ASPECTS`. */
/** In a browser, a sunken or raised border with no colour is shaded from this grey, unless it is a table's. */
const RELIEF_GREY = 0xeeeeee;

function isInRelief(style: LineStyle): boolean {
  return style === "inset" || style === "outset" || style === "groove" || style === "ridge";
}

function strokeOf(names: string[], draft: Draft): Stroke {
  const style = draft.get<LineStyle>(names[1]) ?? "none";
  if (style === "none") return NO_STROKE;
  let width = style === "hidden" ? 0 : draft.get<number>(names[0]) ?? MEDIUM;
  // A browser draws whole pixels, and at least one.
  if (draft.style.browser && width) width = Math.max(1, Math.floor(width / PX + TOLERANCE)) * PX;
  const { browser, display, color } = draft.style, given = draft.get<Color>(names[2]);
  const isGrey = given === undefined && browser && isInRelief(style) && names[0].startsWith("border") &&
    !display.includes("table");
  return isGrey ? { width, style, color, shadedFrom: RELIEF_GREY } : { width, style, color: given ?? color };
}

function line(name: string, finish: Finisher, style = lineStyle): void {
  const names = namesOf(name);
  longhand(names[0], read.one(read.lineWidth), { finish });
  longhand(names[1], read.one(style), { finish });
  longhand(names[2], read.one(read.color), { finish });
  shorthand(name, names, inAnyOrder(names));
}

const BORDERS = SIDES.map((side) => namesOf(`border-${side}`));
const finishBorder: Finisher = (style, draft) => {
  const top = strokeOf(BORDERS[0], draft), right = strokeOf(BORDERS[1], draft);
  const bottom = strokeOf(BORDERS[2], draft), left = strokeOf(BORDERS[3], draft);
  // Resets give every element a solid border of no width.
  const counts = ({ width, style }: Stroke): boolean => width > 0 || style === "hidden";
  style.border = counts(top) || counts(right) || counts(bottom) || counts(left)
    ? { top, right, bottom, left }
    : NO_BORDER;
};
for (const side of SIDES) line(`border-${side}`, finishBorder);
for (const aspect of ASPECTS) {
  repeating(`border-${aspect}`, SIDES.map((side) => `border-${side}-${aspect}`));
  logicalSides((side) => `border-${side}-${aspect}`);
}
logicalSides((side) => `border-${side}`);

const oneBorder = inAnyOrder(BORDERS[0]);
for (const [name, sides] of [["border", [0, 1, 2, 3]], ["border-block", [0, 2]], ["border-inline", [1, 3]]] as const) {
  shorthand(name, sides.flatMap((side) => BORDERS[side]), (values, scope) => {
    const parts = oneBorder(values, scope);
    return parts && sides.flatMap(() => [parts[0], parts[1], parts[2]]);
  });
}

const OUTLINE = namesOf("outline"), COLUMN_RULE = namesOf("column-rule");
line(
  "outline",
  (style, draft) => style.outline = strokeOf(OUTLINE, draft),
  read.either(lineStyle, read.meaning({ auto: "solid" })),
);
field("outline-offset", "outlineOffset", read.one(read.length));
line("column-rule", (style, draft) => style.columnRule = strokeOf(COLUMN_RULE, draft));

const CORNERS = ["top-left", "top-right", "bottom-right", "bottom-left"].map((corner) => `border-${corner}-radius`);
const SQUARE: Pair<Length> = [0, 0];
const finishCorners: Finisher = (style, draft) => {
  const radii = CORNERS.map((name) => draft.get<Pair<Length>>(name) ?? SQUARE);
  style.borderRadius = radii.some(([x, y]) => x !== 0 && y !== 0) ? radii : undefined;
};
for (const name of CORNERS) longhand(name, read.pairOf(read.extent), { finish: finishCorners });
export function cornerRadii(values: Values, scope: Scope): Pair<Length>[] | undefined {
  const axes = split(values, "/").map((part) => aroundBox(read.several(read.extent)(part, scope) ?? undefined));
  if (axes.length > 2 || axes.includes(undefined)) return undefined;
  return axes[0]!.map((x, corner) => [x, axes.at(-1)![corner]]);
}

shorthand("border-radius", CORNERS, cornerRadii);
alias("border-start-start-radius", CORNERS[0], CORNERS[1]);
alias("border-start-end-radius", CORNERS[1], CORNERS[0]);
alias("border-end-end-radius", CORNERS[2], CORNERS[3]);
alias("border-end-start-radius", CORNERS[3], CORNERS[2]);
