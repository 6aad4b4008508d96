import { Attached } from "../model/attached.ts";
import type { Contents } from "../model/blocks.ts";
import type { Tag } from "../model/frames.ts";
import type { TextStyle } from "../model/style.ts";
import { PALETTE } from "../model/theme.ts";
import { shapeLine, typeset } from "../text/typeset.ts";
import type { Heading } from "./headings.ts";
import { paintLabel } from "./label.ts";
import { baselineIn } from "./paragraph.ts";
import { type Piece, rigid, tagged } from "./piece.ts";
import type { Space } from "./scope.ts";
import { spaced, stack, type StackItem } from "./stack.ts";

const LEVELS_LISTED = 3;
/** In ems. The number's room is fixed, so that page numbers cannot change the height of what lists them. */
const LEVEL_INDENT = 1.3, NUMBER_ROOM = 3.5, LINE_ADVANCE = 1.5, SECTION_GAP = 0.4, LEADER_GAP = 0.5;
/** A heading that runs longer is cut short here, with an ellipsis; it stands whole in its place. */
const LONGEST_TITLE = /^(.{200}).+/su;
const LEADER = { width: 0.7, color: PALETTE.strongRule, style: "dotted" } as const;

/** Contents are measured again with every new heading, so their earlier lines are kept. */
const measuredLines = new Attached<
  Contents,
  WeakMap<Heading, { depth: number; leads: boolean; width: number; item: StackItem }>
>();

export function measureContents(contents: Contents, space: Space): Piece {
  const { style } = contents, known = measuredLines.get(contents) ?? new WeakMap();
  measuredLines.set(contents, known);
  space.scope.usedOutline = true;
  const headings = space.scope.surroundings.outline();
  const top = headings.reduce((least, { level }) => Math.min(least, level), Infinity);
  const listed = headings.filter(({ level }) => level < top + LEVELS_LISTED);
  const nested = listed.some(({ level }) => level > top);
  const entries = listed.map((heading) => {
    const depth = heading.level - top, leads = nested && depth === 0;
    const entry = known.get(heading);
    if (entry?.depth === depth && entry.leads === leads && entry.width === space.width) return entry.item;
    const piece = measureEntry(heading, leads ? { ...style, bold: true } : style, depth, space.width);
    const item = spaced(piece, leads ? SECTION_GAP * style.size : 0);
    known.set(heading, { depth, leads, width: space.width, item });
    return item;
  });
  return entries.length > 0 ? tagged(stack(entries), { role: "TOC" }) : stack([]);
}

function measureEntry({ title, anchor }: Heading, style: TextStyle, depth: number, width: number): Piece {
  const { size, color } = style, indent = depth * LEVEL_INDENT * size, advance = LINE_ADVANCE * size;
  const text = typeset([{ text: title.replace(LONGEST_TITLE, "$1…"), style }]);
  const lines = text.lines(width - indent - NUMBER_ROOM * size);
  const height = lines.length * advance;
  const itemTag: Tag = { role: "TOCI", refersTo: anchor };
  /** The left edge of something `from` points in from the side where the title starts. */
  const leftOf = (from: number, length: number): number => text.direction === "rtl" ? width - from - length : from;

  return rigid(height, (canvas, x, y) => {
    if (canvas.options.probing) return;
    const baselineOf = (line: number): number => y + line * advance + baselineIn(advance, size);
    canvas.begin(itemTag);
    canvas.begin({ role: "Reference", refersTo: anchor });
    canvas.begin({ role: "Link" });
    lines.forEach((line, i) => {
      paintLabel(canvas, { runs: text.runs(line) }, x + leftOf(indent, line.width), baselineOf(i), color);
    });
    // The space keeps the title and the number apart for whatever reads the tags.
    const number = shapeLine(` ${canvas.options.pageOf?.(anchor) ?? ""}`, style), last = baselineOf(lines.length - 1);
    paintLabel(canvas, number, x + leftOf(width - number.width, number.width), last, color);
    canvas.link({ x, y, width, height }, `#${anchor}`, title);
    canvas.end();
    canvas.end();
    canvas.end();
    const from = indent + lines.at(-1)!.width + LEADER_GAP * size,
      length = width - from - number.width - LEADER_GAP * size;
    if (length > 0) canvas.rule(x + leftOf(from, length), last, x + leftOf(from, length) + length, last, LEADER);
  });
}
