// The lines at the top and the foot of a page. One page cannot tell whether they are a running header or its text.
import type { Rect } from "../../model/frames.ts";
import { glyphBox, type PageContent } from "../content/page-content.ts";
import { unionOf } from "../core/geometry.ts";
import type { Block } from "../structure/blocks/block.ts";
import { runsOf } from "../structure/lists.ts";
import type { Line } from "../structure/text/line.ts";

export interface Margin {
  edge: "top" | "foot";
  alignment: "left" | "centre" | "right";
  /** How many rows of text stand between it and that edge. */
  row: number;
  /** From that edge, in points. */
  depth: number;
  /** It reads as a header or a footer, whether or not it repeats. */
  isSetApart: boolean;
  /** It is one of several lines of a paragraph. */
  isProse: boolean;
}

const MAX_ROWS = 5;
/** As a share of the page. */
const MAX_DEPTH = 0.3;
/** As a share of the page's width. Its margins may differ. */
const CENTRED = 0.05;
/** In ems. */
const PARTING_GAP = 2;

/** The parts of each line that lies in a margin. */
export type Margins = Map<Line, { margin: Margin; part: Line }[]>;

export function marginsOf(blocks: Block[], { width, height: pageHeight }: PageContent): Margins {
  const margins: Margins = new Map();
  const placed = blocks.flatMap(({ kind, lines, table }) => {
    const isSetApart = kind === "header" || kind === "footer", isProse = !isSetApart && !table && lines.length > 2;
    // Word processors lay out a header as a table of a row or two.
    return (table && table.rowCount > 2 ? [lines[0], lines.at(-1)!] : lines).filter(Boolean)
      .map((line) => ({ line, isSetApart, isProse, isBody: !!table && table.rowCount > 2, box: shownBoxOf(line) }))
      .filter(({ line }) => isSetApart || line.run.dy === 0);
  }).sort((a, b) => a.box.y - b.box.y);
  const rows = runsOf(placed, ({ box }, last) => box.y > last.box.y + last.box.height / 2);
  rows.forEach((members, at) => {
    for (const { line, box, isSetApart, isProse, isBody } of members) {
      const below = rows.length - 1 - at, isTop = box.y < pageHeight / 2;
      const row = isSetApart ? 0 : isTop ? at : below, depth = isTop ? box.y : pageHeight - box.y;
      const isNearEdge = isSetApart || (row < MAX_ROWS && depth < pageHeight * MAX_DEPTH);
      if (!isNearEdge || isBody) continue;
      const margin = { edge: isTop ? "top" : "foot", row, depth, isSetApart, isProse } as const;
      const parts = partsOf(line).map((part) => ({ part, margin: { ...margin, alignment: alignmentOf(part, width) } }));
      margins.set(line, parts);
    }
  });
  return margins;
}

function alignmentOf(part: Line, pageWidth: number): Margin["alignment"] {
  const { x, width } = shownBoxOf(part), offset = (x + width / 2) / pageWidth - 0.5;
  return Math.abs(offset) < CENTRED ? "centre" : offset < 0 ? "left" : "right";
}

function shownBoxOf({ words }: Line): Rect {
  return unionOf(glyphBox(words[0].glyphs[0]), glyphBox(words.at(-1)!.glyphs.at(-1)!));
}

/** A header's left, middle and right parts, of which one may repeat while another names the section. */
function partsOf(line: Line): Line[] {
  return runsOf(
    line.words,
    (word, last) => Math.max(word.left - last.right, last.left - word.right) > word.size * PARTING_GAP,
  )
    .map((words) => ({ ...line, words, text: words.map(({ text }) => text).join(" ") }));
}
