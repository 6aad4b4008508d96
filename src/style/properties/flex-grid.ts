// Flex and grid containers and items, and alignment.
import { percentage } from "../length.ts";
import { each, identifier, isCall, soleWord, split, type Value, type Values } from "../syntax/value.ts";
import type { Alignment, GridLine, TrackList, TrackSize } from "../values.ts";
import {
  alias,
  field,
  inAnyOrder,
  type Parser,
  parserOf,
  type Reader,
  repeating,
  type Scope,
  shorthand,
} from "./property.ts";
import * as read from "./readers.ts";

const { either, keyword, one, or, word } = read;

/** Tracks in a list, and the furthest line that an item may name. */
const MAX_TRACKS = 10_000;

field("flex-direction", "flexDirection", keyword("row row-reverse column column-reverse"));
const WRAPS = ["nowrap", "wrap", "wrap-reverse", "balance", "balance wrap-reverse"] as const;
field("flex-wrap", "flexWrap", (values) => {
  const words = values.map(({ word }) => word).sort().join(" ");
  return words === "balance wrap" ? "balance" : WRAPS.find((wrap) => wrap === words);
});
field("flex-line-count", "flexLineCount", one(read.nonNegative(read.integer)));
shorthand("flex-flow", ["flex-direction", "flex-wrap"], inAnyOrder(["flex-direction", "flex-wrap"]));
field("flex-grow", "flexGrow", one(read.nonNegative(read.number)));
field("flex-shrink", "flexShrink", one(read.nonNegative(read.number)));
field("flex-basis", "flexBasis", one(either(read.size, word("content"))));
const FLEX = ["flex-grow", "flex-shrink", "flex-basis"], flexParts = inAnyOrder(FLEX);
shorthand("flex", FLEX, (values, scope) => {
  if (soleWord(values) === "none") return [0, 0, "auto"];
  const parts = flexParts(values, scope);
  return parts && [parts[0] ?? 1, parts[1] ?? 1, parts[2] ?? percentage(0)];
});
field("order", "order", one(read.integer));

field("row-gap", "rowGap", or("normal", one(read.extent)));
field("column-gap", "columnGap", or("normal", one(read.extent)));
repeating("gap", ["row-gap", "column-gap"]);
for (const name of ["gap", "row-gap", "column-gap"]) alias(`grid-${name}`, name);

function alignment(extra: string): Parser<Alignment> {
  const allowed = `normal stretch start end flex-start flex-end center ${extra}`.split(" ");
  return (values) => {
    const [modifier, value] = values.length === 2 ? values.map(({ word }) => word) : ["", soleWord(values)];
    if (!allowed.includes(value) || !(value === "baseline" ? /^(first|last|)$/ : /^(safe|unsafe|)$/).test(modifier)) {
      return undefined;
    }
    return { value: (modifier === "last" ? "last baseline" : value) as Alignment["value"], safe: modifier === "safe" };
  };
}
const DISTRIBUTED = "space-between space-around space-evenly", OWN = "self-start self-end baseline";
field("align-content", "alignContent", alignment(`${DISTRIBUTED} baseline`));
field("justify-content", "justifyContent", alignment(`${DISTRIBUTED} left right`));
field("align-items", "alignItems", alignment(OWN));
field("justify-items", "justifyItems", or("legacy", alignment(`${OWN} left right`)));
field("align-self", "alignSelf", alignment(`${OWN} auto`));
field("justify-self", "justifySelf", alignment(`${OWN} auto left right`));
for (const what of ["content", "items", "self"]) {
  const parts = [`align-${what}`, `justify-${what}`];
  shorthand(`place-${what}`, parts, (values, scope) => {
    const cut = /^(safe|unsafe|first|last)$/.test(values[0]?.word) ? 2 : 1;
    return parseEach(parts, [values.slice(0, cut), values.length > cut ? values.slice(cut) : values], scope);
  });
}

/** A longhand with no values takes its initial value. */
function parseEach(names: string[], parts: (Values | undefined)[], scope: Scope): unknown[] | undefined {
  return each([...names.keys()], (index) => parts[index] ? parserOf(names[index])(parts[index], scope) : null);
}

const breadth = either(read.extent, word("auto min-content max-content"));
const flexible: Reader<{ fr: number }> = ({ type, name, number }) =>
  type === "number" && name === "fr" && number >= 0 && isFinite(number) ? { fr: number } : undefined;

function trackSize(value: Value, scope: Scope): TrackSize | undefined {
  if (isCall(value, "minmax")) {
    if (value.args.length !== 3) return undefined;
    const min = breadth(value.args[0], scope), max = flexible(value.args[2], scope) ?? breadth(value.args[2], scope);
    return min === undefined || max === undefined ? undefined : { min, max };
  }
  if (isCall(value, "fit-content")) {
    const fitContent = one(read.extent)(value.args, scope) ?? undefined;
    return fitContent === undefined ? undefined : { min: "auto", max: { fitContent } };
  }
  const max = flexible(value, scope), fixed = breadth(value, scope);
  return max ? { min: "auto", max } : fixed === undefined ? undefined : { min: fixed, max: fixed };
}

function trackList(values: Values, scope: Scope, nested = false): TrackList | undefined {
  if (values[0]?.word === "subgrid" && !nested) {
    const lines = values.slice(1), names = lines.map(({ args }) => args.map(({ text }) => text));
    return lines.every(isLineNames) ? { tracks: [], names, subgrid: true } : undefined;
  }
  const list: TrackList = { tracks: [], names: [[]] };
  let names = list.names[0];
  const add = (track: TrackSize): void => {
    if (list.tracks.length >= MAX_TRACKS) return;
    list.tracks.push(track);
    list.names.push(names = []);
  };
  const addNames = (more: string[]): void => {
    for (const name of more) if (names.length < MAX_TRACKS) names.push(name);
  };
  for (const value of values) {
    if (isLineNames(value)) addNames(value.args.map(({ text }) => text));
    else if (isCall(value, "repeat")) {
      const [times, comma, ...rest] = value.args;
      const repeated = nested || comma?.word !== "," ? undefined : trackList(rest, scope, true);
      if (!repeated) return undefined;
      if ((times.word === "auto-fill" || times.word === "auto-fit") && !list.autoRepeat) {
        list.autoRepeat = { kind: times.word, at: list.tracks.length, list: repeated, namesAfter: names = [] };
        continue;
      }
      const count = read.count(times, scope);
      if (!count) return undefined;
      for (let round = 0; round < count && list.tracks.length < MAX_TRACKS; round++) {
        repeated.names.forEach((own, index) => {
          addNames(own);
          if (index < repeated.tracks.length) add(repeated.tracks[index]);
        });
      }
    } else {
      const track = trackSize(value, scope);
      if (!track) return undefined;
      add(track);
    }
  }
  return list.tracks.length || list.autoRepeat ? list : undefined;
}

function isLineNames({ type, name }: Value): boolean {
  return type === "block" && name === "[";
}

function areas(values: Values, scope: Scope): string[][] | undefined {
  const rows = read.several(read.string)(values, scope)
    ?.map((row) => row.match(/\.+|[^\s.]+/g)?.map((name) => name[0] === "." ? "" : name) ?? []);
  if (!rows?.every((row) => row.length && row.length === rows[0].length)) return undefined;
  if (Math.max(rows.length, rows[0].length) > MAX_TRACKS) return undefined;
  // An area is a rectangle if it has one top left corner, and no inner corner.
  const corners = new Set<string>();
  const isSound = (name: string, x: number, y: number): boolean => {
    const [above, before, diagonal] = [rows[y - 1]?.[x], rows[y][x - 1], rows[y - 1]?.[x - 1]];
    if (above && above === before && name !== above) return false;
    if (!name) return true;
    if (name !== above && name !== before) return !corners.has(name) && Boolean(corners.add(name));
    return (name === diagonal) === (name === above && name === before);
  };
  return rows.every((row, y) => row.every((name, x) => isSound(name, x, y))) ? rows : undefined;
}

field("grid-template-rows", "gridTemplateRows", or("none", trackList));
field("grid-template-columns", "gridTemplateColumns", or("none", trackList));
field("grid-template-areas", "gridTemplateAreas", or("none", areas));
field("grid-auto-rows", "gridAutoRows", read.several(trackSize));
field("grid-auto-columns", "gridAutoColumns", read.several(trackSize));
field("grid-auto-flow", "gridAutoFlow", (values, scope) => {
  const words = read.several(word("row column dense"))(values, scope);
  return words && { column: words.includes("column"), dense: words.includes("dense") };
});

const TEMPLATE = ["grid-template-rows", "grid-template-columns", "grid-template-areas"];
const GRID = [...TEMPLATE, "grid-auto-rows", "grid-auto-columns", "grid-auto-flow"];

function template(values: Values, scope: Scope): unknown[] | undefined {
  if (soleWord(values) === "none") return [];
  const [rows, columns, extra] = split(values, "/"), strings = rows.filter(({ type }) => type === "string");
  if (extra) return undefined;
  if (!strings.length) return columns && parseEach(TEMPLATE, [rows, columns], scope);
  const sizes = rows.flatMap((value, index) => {
    if (value.type !== "string") return [value];
    const next = rows[index + 1];
    return !next || next.type === "string" || isLineNames(next) ? [identifier("auto")] : [];
  });
  return parseEach(TEMPLATE, [sizes, columns, strings], scope);
}
shorthand("grid-template", TEMPLATE, template);
shorthand("grid", GRID, (values, scope) => {
  const halves = split(values, "/"),
    flowing = halves.findIndex((half) => half.some(({ word }) => word === "auto-flow"));
  if (flowing < 0 || halves.length !== 2) return template(values, scope);
  const sizes = halves[flowing].filter(({ word }) => word !== "auto-flow" && word !== "dense");
  const parts: (Values | undefined)[] = [];
  parts[1 - flowing] = halves[1 - flowing];
  if (sizes.length) parts[TEMPLATE.length + flowing] = sizes;
  parts[GRID.length - 1] = [identifier(flowing ? "column" : "row"), ...values.filter(({ word }) => word === "dense")];
  return parseEach(GRID, parts, scope);
});

const gridLine: Parser<GridLine> = or("auto", (values, scope) => {
  const line: GridLine = { span: false };
  for (const value of values) {
    const count = read.integer(value, scope);
    if (value.word === "span" && !line.span) line.span = true;
    else if (count && !line.count) line.count = Math.max(-MAX_TRACKS, Math.min(MAX_TRACKS, count));
    else if (value.type === "ident" && value.word !== "auto" && !line.name) line.name = value.text;
    else return undefined;
  }
  return (line.count || line.name) && !(line.span && line.count! < 0) ? line : undefined;
});
field("grid-row-start", "gridRowStart", gridLine);
field("grid-row-end", "gridRowEnd", gridLine);
field("grid-column-start", "gridColumnStart", gridLine);
field("grid-column-end", "gridColumnEnd", gridLine);

/** A line that is left out repeats a bare name from the other end. */
function placement(name: string, parts: string[]): void {
  shorthand(name, parts, (values, scope) => {
    const lines = each(split(values, "/"), (part) => gridLine(part, scope));
    if (!lines || lines.length > parts.length) return undefined;
    for (let index = lines.length; index < parts.length; index++) {
      const other = lines[Math.max(0, index - 2)];
      lines.push(other && !other.span && !other.count ? other : null);
    }
    return lines;
  });
}
placement("grid-row", ["grid-row-start", "grid-row-end"]);
placement("grid-column", ["grid-column-start", "grid-column-end"]);
placement("grid-area", ["grid-row-start", "grid-column-start", "grid-row-end", "grid-column-end"]);
