// A table of contents. Its page numbers are drawn last, in room that is fixed, so that they never move the text.
import { Box } from "../../boxes/box.ts";
import type { Heading } from "../../boxes/content.ts";
import type { Replaced } from "../../model/replaced.ts";
import { Attached } from "../../model/attached.ts";
import type { Tag } from "../../model/frames.ts";
import { PALETTE } from "../../model/theme.ts";
import { deriveStyle, ZERO_SIDES } from "../../style/derive.ts";
import { restyled } from "../../style/restyle.ts";
import type { Style } from "../../style/style.ts";
import { shapeLine, typeset } from "../../text/typeset.ts";
import type { Fragment } from "../fragment.ts";
import { strutOf, textStyleOf } from "../../style/font.ts";
import { paintLabel } from "../../graphics/label.ts";
import type { Placed } from "./paginator.ts";

const LEVELS_LISTED = 3;
/** In ems. */
const LEVEL_INDENT = 1.3, NUMBER_ROOM = 3.5, LINE_ADVANCE = 1.5, SECTION_GAP = 0.4, LEADER_GAP = 0.5;
/** A heading that runs longer is cut short here, with an ellipsis; it stands whole in its place. */
const LONGEST_TITLE = /^(.{200}).+/su;
const LEADER = { width: 0.7, color: PALETTE.strongRule, style: "dotted" } as const;

interface Listing {
  headings: Heading[];
  top: number;
  nested: boolean;
  /** For the entries that lead a section, and for the others. */
  styles: [Style, Style];
  own: Style;
}

const listings = new Attached<Box, Listing>();

/** Lists these headings, keeping the entries that it already has. */
export function fillContents(box: Box, outline: readonly Heading[], pageHeight: number): void {
  const top = outline.reduce((least, { level }) => Math.min(least, level), Infinity);
  const headings = outline.filter(({ level }) => level < top + LEVELS_LISTED),
    nested = headings.some(({ level }) => level > top);
  const known = listings.get(box), own = known?.own ?? box.style, styles = known?.styles ?? entryStyles(own);
  const reusable = known?.top === top && known.nested === nested ? known.headings : [];
  if (known?.headings.length === headings.length && headings.every((heading, i) => heading === reusable[i])) return;

  const entries = headings.map((heading, i) => {
    if (heading === reusable[i]) return box.children[i];
    const depth = heading.level - top, entry = new Box("replaced", styles[nested && depth === 0 ? 0 : 1]);
    entry.replaced = { fit: drawEntry(heading, entry.style, depth) };
    entry.order = box.order + (i + 1) / (i + 2);
    return entry;
  });
  // Long contents end their page, so that a further heading seldom moves what follows them.
  box.style = headings.length * LINE_ADVANCE * own.fontSize > pageHeight ? restyled(own, { breakAfter: "page" }) : own;
  box.adopt(entries).changed();
  listings.set(box, { headings, top, nested, styles, own });
}

/**
 * The most that these further headings add to long contents, without listing them. Infinite where they would change
 * the entries above them, or where the contents do not end their page.
 */
export function growthOfContents(box: Box, added: readonly Heading[], width: number): number {
  const { top, nested, styles, own } = listings.get(box)!;
  if (box.style === own || added.some(({ level }) => level < top || (level > top && !nested))) return Infinity;
  return added.filter(({ level }) => level < top + LEVELS_LISTED).reduce((sum, heading) => {
    const { height } = drawEntry(heading, styles[0], heading.level - top)!(width, Infinity);
    return sum + height + (nested ? SECTION_GAP * own.fontSize : 0);
  }, 0);
}

/** The width of the contents, and the room below their last entry. */
export function roomAfterContents(box: Box, placed: readonly Placed[]): { width: number; height: number } {
  const ancestors = new Set<Box>();
  for (let at: Box | undefined = box; at; at = at.parent) ancestors.add(at);
  const find = (fragment: Fragment, y: number): { width: number; bottom: number } | undefined =>
    fragment.box === box
      ? { width: fragment.width, bottom: y + fragment.height }
      : fragment.children.values().filter((child) => ancestors.has(child.fragment.box))
        .map((child) => find(child.fragment, y + child.y)).find(Boolean);
  for (const { fragment, y, area, scale } of placed.toReversed()) {
    const found = find(fragment, y);
    if (found) return { width: found.width, height: scale === 1 ? area.y + area.height - found.bottom : 0 };
  }
  return { width: 0, height: 0 };
}

function entryStyles(parent: Style): [Style, Style] {
  const shared: Partial<Style> = { display: "block", lineHeight: { factor: LINE_ADVANCE } };
  const margin = { ...ZERO_SIDES, top: SECTION_GAP * parent.fontSize };
  return [deriveStyle(parent, { ...shared, fontWeight: 700, margin }), deriveStyle(parent, shared)];
}

function drawEntry({ title, anchor }: Heading, style: Style, depth: number): Replaced["fit"] {
  const { fontSize: size, color } = style, font = textStyleOf(style), indent = depth * LEVEL_INDENT * size;
  const text = typeset([{ text: title.replace(LONGEST_TITLE, "$1…"), style: font }]), strut = strutOf(style);
  const itemTag: Tag = { role: "TOCI", refersTo: anchor };
  return (width) => {
    const lines = text.lines(width - indent - NUMBER_ROOM * size), height = lines.length * strut.height;
    /** The left edge of something `from` points in from the side where the title starts. */
    const leftOf = (from: number, length: number): number => text.direction === "rtl" ? width - from - length : from;
    return {
      width,
      height,
      paint(canvas, x, y) {
        const baselineOf = (line: number): number => y + line * strut.height + strut.baseline;
        canvas.begin(itemTag);
        canvas.begin({ role: "Reference", refersTo: anchor });
        canvas.begin({ role: "Link" });
        lines.forEach((line, i) =>
          paintLabel(canvas, { runs: text.runs(line) }, x + leftOf(indent, line.width), baselineOf(i), color)
        );
        // The space keeps the title and the number apart for whatever reads the tags.
        const number = shapeLine(` ${canvas.pageOf(anchor) ?? ""}`, font), last = baselineOf(lines.length - 1);
        paintLabel(canvas, number, x + leftOf(width - number.width, number.width), last, color);
        canvas.add({ kind: "link", x, y, width, height, target: `#${anchor}`, description: title });
        canvas.end();
        canvas.end();
        canvas.end();
        const from = indent + lines.at(-1)!.width + LEADER_GAP * size,
          length = width - from - number.width - LEADER_GAP * size;
        const left = x + leftOf(from, length);
        if (length > 0) {
          canvas.add({ kind: "path", steps: [["move", left, last], ["line", left + length, last]], stroke: LEADER });
        }
      },
    };
  };
}
