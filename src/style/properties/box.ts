// Display, position, size, margins, padding, overflow, tables, columns and breaks.
import type { Sides } from "../../model/style.ts";
import type { Display, Overflow } from "../style.ts";
import { each, soleWord, split, type Values } from "../syntax/value.ts";
import type { Break } from "../values.ts";
import {
  alias,
  aroundBox,
  type Draft,
  field,
  type Finisher,
  inAnyOrder,
  logicalSides,
  longhand,
  type Parser,
  parserOf,
  repeating,
  shorthand,
  SIDES,
} from "./property.ts";
import * as read from "./readers.ts";

const { either, keyword, meaning, one, or, word } = read;

const oneWordDisplay = either(
  either(
    word(
      "none contents inline block flow-root inline-block list-item flex inline-flex grid inline-grid ruby ruby-text",
    ),
    word(
      "table inline-table table-caption table-header-group table-row-group table-footer-group table-row table-cell table-column-group table-column",
    ),
  ),
  meaning({
    "-webkit-box": "-webkit-box",
    "-webkit-inline-box": "inline-flex",
    "-webkit-flex": "flex",
    "-webkit-inline-flex": "inline-flex",
    "flow": "block",
  }),
);

const TWO_WORD_DISPLAYS = new Map(Object.entries<Display>({
  "block flow": "block",
  "block math": "block",
  "inline math": "inline",
  "block flow-root": "flow-root",
  "block flex": "flex",
  "block grid": "grid",
  "block table": "table",
  "block list-item": "list-item",
  "flow inline": "inline",
  "flow-root inline": "inline-block",
  "flex inline": "inline-flex",
  "grid inline": "inline-grid",
  "inline table": "inline-table",
}));

const finishDisplay: Finisher = (style, draft) => {
  const display = draft.get<Display | "-webkit-box">("display") ?? "inline";
  const isVertical = draft.get("-webkit-box-orient") === "vertical", lines = draft.get<number>("line-clamp");
  if (display !== "-webkit-box") return void (style.display = display);
  style.display = isVertical && lines ? "flow-root" : "flex";
  if (isVertical && lines) style.lineClamp = lines;
  else {
    if (isVertical) style.flexDirection = "column";
    style.justifyContent = draft.get("-webkit-box-pack") ?? style.justifyContent;
    style.alignItems = draft.get("-webkit-box-align") ?? style.alignItems;
  }
};

longhand("display", (values, scope) => {
  if (values.length === 1) return oneWordDisplay(values[0], scope);
  return TWO_WORD_DISPLAYS.get(values.map(({ word }) => word).sort().join(" "));
}, { finish: finishDisplay });
longhand("-webkit-box-orient", keyword("vertical horizontal"));
for (const name of ["-webkit-box-pack", "-webkit-box-align"]) {
  const alignment = one(either(word("start end center stretch baseline"), meaning({ justify: "space-between" })));
  longhand(name, (values, scope) => {
    const value = alignment(values, scope);
    return value && { value, safe: false };
  });
}
longhand("line-clamp", or("none", one(read.count)));
alias("-webkit-line-clamp", "line-clamp");

field(
  "position",
  "position",
  one(either(word("static relative sticky absolute fixed"), meaning({ "-webkit-sticky": "sticky" }))),
);
field("z-index", "zIndex", or("auto", one(read.integer)));
field("visibility", "visibility", keyword("visible hidden collapse"));
field("box-sizing", "boxSizing", keyword("content-box border-box"));

function physicalSide<T extends string>(side: T, { style }: Draft): Exclude<T, `inline-${string}`> | "left" | "right" {
  if (!side.startsWith("inline-")) return side as Exclude<T, `inline-${string}`>;
  return (side === "inline-start") === (style.direction === "ltr") ? "left" : "right";
}
longhand("float", keyword("none left right inline-start inline-end"), {
  finish: (style, draft) => style.float = physicalSide(draft.get<"none">("float") ?? "none", draft),
});
longhand("clear", keyword("none left right both inline-start inline-end"), {
  finish: (style, draft) => style.clear = physicalSide(draft.get<"none">("clear") ?? "none", draft),
});

for (const [physical, logical, key] of [["width", "inline", "Width"], ["height", "block", "Height"]] as const) {
  field(physical, physical, one(read.size));
  field(`min-${physical}`, `min${key}`, one(read.size));
  field(
    `max-${physical}`,
    `max${key}`,
    or("none", one((value, scope) => value.word === "auto" ? undefined : read.size(value, scope))),
  );
  for (const prefix of ["", "min-", "max-"]) alias(`${prefix}${logical}-size`, prefix + physical);
}

field("aspect-ratio", "aspectRatio", (values, scope) => {
  const given = values.filter(({ word }) => word !== "auto");
  if (values.length === 1 && !given.length) return null;
  const parts = split(given, "/").map((part) => one(read.nonNegative(read.number))(part, scope) ?? NaN);
  if (parts.length > 2 || parts.some(Number.isNaN)) return undefined;
  const [width, height = 1] = parts;
  return width && height ? { ratio: width / height, auto: given.length < values.length } : null;
});

function sides<T>(key: "margin" | "padding" | "inset", parse: Parser<T>, initial: T): void {
  const nameOf = (side: string): string => key === "inset" ? side : `${key}-${side}`;
  const names = SIDES.map(nameOf), [top, right, bottom, left] = names;
  const finish: Finisher = (style, draft) => {
    (style[key] as Sides<unknown>) = {
      top: draft.get(top) ?? initial,
      right: draft.get(right) ?? initial,
      bottom: draft.get(bottom) ?? initial,
      left: draft.get(left) ?? initial,
    };
  };
  for (const name of names) longhand(name, parse, { finish });
  repeating(key, names);
  logicalSides(nameOf, (side) => `${key}-${side}`);
}
const lengthOrAuto = one(either(read.lengthOrPercentage, word("auto")));
sides("margin", lengthOrAuto, 0);
sides("padding", one(read.extent), 0);
sides("inset", lengthOrAuto, "auto");

/** A box that scrolls one way cannot spill the other way. */
const finishOverflow: Finisher = (style, draft) => {
  const both = ["overflow-x", "overflow-y"].map((name) => draft.get<Overflow>(name) ?? "visible");
  const scrolls = both.some((overflow) => overflow !== "visible" && overflow !== "clip");
  const paints = containmentsOf(draft).some((kind) => /^(paint|content|strict)$/.test(kind));
  [style.overflowX, style.overflowY] = both.map((overflow) => {
    if (overflow === "visible") return scrolls ? "auto" : paints ? "clip" : overflow;
    return scrolls && overflow === "clip" ? "hidden" : overflow;
  });
};
const overflow = one(either(word("visible hidden clip scroll auto"), meaning({ overlay: "auto" })));
longhand("overflow-x", overflow, { finish: finishOverflow });
longhand("overflow-y", overflow, { finish: finishOverflow });
repeating("overflow", ["overflow-x", "overflow-y"]);
alias("overflow-inline", "overflow-x");
alias("overflow-block", "overflow-y");

function containmentsOf(draft: Draft): string[] {
  const kinds = draft.get<string[]>("contain") ?? [], skips = draft.get<string>("content-visibility");
  return skips ? [...kinds, skips === "hidden" ? "strict" : "content"] : kinds;
}

const finishContainment: Finisher = (style, draft) => {
  finishOverflow(style, draft);
  const kinds = [...containmentsOf(draft), draft.get<string>("container-type") ?? "style"];
  const has = (...wanted: string[]): boolean => kinds.some((kind) => wanted.includes(kind));
  if (has("layout", "paint", "content", "strict")) {
    style.isolated = style.containsPositioned = true;
    style.containment = "layout";
  }
  if (has("size", "strict", "inline-size")) style.containment = has("size", "strict") ? "size" : "inline-size";
};

longhand("contain", or("none", read.several(word("size inline-size layout style paint content strict"))), {
  finish: finishContainment,
});
longhand("content-visibility", or("visible", keyword("auto hidden")), { finish: finishContainment });
longhand("container-type", or("normal scroll-state", keyword("size inline-size")), { finish: finishContainment });
longhand("overflow-clip-margin", or("content-box padding-box", one(read.nonNegative(read.length))));

/** `auto` asks for the size that it last had, and it has had none. */
const intrinsicSize = or("none", one(read.nonNegative(read.length)));
const withoutAuto = (values: Values): Values => values.filter(({ word }) => word !== "auto");
const INTRINSIC_SIZES = ["contain-intrinsic-width", "contain-intrinsic-height"];
for (const name of INTRINSIC_SIZES) longhand(name, (values, scope) => intrinsicSize(withoutAuto(values), scope));
shorthand(
  "contain-intrinsic-size",
  INTRINSIC_SIZES,
  (values, scope) =>
    aroundBox(each(withoutAuto(values), (value) => intrinsicSize([value], scope)), INTRINSIC_SIZES.length),
);
alias("contain-intrinsic-inline-size", INTRINSIC_SIZES[0]);
alias("contain-intrinsic-block-size", INTRINSIC_SIZES[1]);
longhand("field-sizing", or("fixed", keyword("content")));
longhand("scrollbar-width", or("auto", keyword("thin none")));
longhand("scrollbar-gutter", or("auto", keyword("stable")));
longhand("container-name", or("none", read.several(read.name)));
shorthand("container", ["container-name", "container-type"], (values, scope) => {
  const [names, type] = split(values, "/");
  const parts = [parserOf("container-name")(names, scope), type ? parserOf("container-type")(type, scope) : null];
  return parts.includes(undefined) ? undefined : parts;
});

field("appearance", "appearance", one(({ word }) => word === "none" ? word : word ? "auto" : undefined));
field("object-fit", "objectFit", keyword("fill contain cover none scale-down"));
field("object-position", "objectPosition", read.position);
field("box-decoration-break", "boxDecorationBreak", keyword("slice clone"));

field("table-layout", "tableLayout", keyword("auto fixed"));
field("border-collapse", "borderCollapse", keyword("separate collapse"));
field("border-spacing", "borderSpacing", read.pairOf(read.nonNegative(read.length)));
field("caption-side", "captionSide", keyword("top bottom"));
field("empty-cells", "emptyCells", keyword("show hide"));
field("-pdf-data-table", "dataTable", one(meaning({ yes: true })));

field("column-count", "columnCount", or("auto", one(read.count)));
field("column-width", "columnWidth", or("auto", one(read.nonNegative(read.length))));
const columns = inAnyOrder(["column-count", "column-width"]);
shorthand("columns", ["column-count", "column-width"], (values, scope) => {
  return soleWord(values) === "auto" ? [] : columns(values.filter(({ word }) => word !== "auto"), scope);
});
field("column-span", "columnSpan", keyword("none all"));
field("column-fill", "columnFill", keyword("balance auto"));

const breakRule: Parser<Break> = one(either(
  word("auto avoid avoid-page avoid-column page column"),
  meaning({ always: "page", left: "page", right: "page", recto: "page", verso: "page" }),
));
for (const [where, key] of [["before", "Before"], ["after", "After"], ["inside", "Inside"]] as const) {
  field(`break-${where}`, `break${key}`, breakRule);
  alias(`page-break-${where}`, `break-${where}`);
}
alias("-webkit-column-break-inside", "break-inside");
field("page", "page", or("auto", one(read.name)));
field(
  "initial-letter",
  "initialLetter",
  or("normal", (values, scope) => {
    const [size, sink] = [one(read.number)(values.slice(0, 1), scope), values.slice(1)];
    if (!size || size < 1) return undefined;
    const sunk = sink.length === 0 || soleWord(sink) === "drop"
      ? Math.floor(size)
      : soleWord(sink) === "raise"
      ? 1
      : one(read.count)(sink, scope);
    return sunk ? { size, sink: sunk } : undefined;
  }),
);
field("orphans", "orphans", one(read.count));
field("widows", "widows", one(read.count));
