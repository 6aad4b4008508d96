// Ruby: each base and its annotation form a column, which a line holds as one atomic inline.
import { Box } from "../../boxes/box.ts";
import { deriveStyle } from "../../style/derive.ts";
import type { Style } from "../../style/style.ts";
import { contentWidths } from "../intrinsic.ts";
import { layout } from "../box.ts";
import { Fragment } from "../fragment.ts";
import type { Widths } from "../space.ts";
import { fontOf } from "../../style/font.ts";

/** How much of an East Asian letter's square lies above the baseline. */
const EM_ASCENT = 0.88;
const CENTRED: Partial<Style> = { display: "block", textAlign: "center", textWrap: "nowrap", textIndent: 0 };

/** The boxes keep their own parents, so that tags follow the markup. */
function holder(kind: "lines" | "block", style: Style, children: Box[], parent: Box): Box {
  const box = new Box(kind, style);
  box.children = children;
  box.parent = parent;
  return box;
}

/** The children of a `ruby` box, with a column in place of each annotation and the base before it. */
export function rubyColumns(ruby: Box): Box[] {
  const columns: Box[] = [];
  let base: Box[] = [];
  for (const child of ruby.children) {
    if (child.kind !== "inline" || child.style.display !== "ruby-text") {
      base.push(child);
      continue;
    }
    const rows = [
      holder("lines", deriveStyle(ruby.style, CENTRED), base, ruby),
      holder("lines", deriveStyle(child.style, CENTRED), [child], ruby),
    ];
    columns.push(holder("block", deriveStyle(ruby.style, { display: "ruby" }), rows, ruby));
    base = [];
  }
  return [...columns, ...base];
}

export function isRubyColumn({ kind, style, element }: Box): boolean {
  return kind === "block" && style.display === "ruby" && !element;
}

export function rubyWidths(column: Box): Widths {
  const width = Math.max(...column.children.map((row) => contentWidths(row).max));
  return { min: width, max: width };
}

/** The annotation stands on the base's letters, in the leading as far as that reaches. */
export function layoutRuby(column: Box, pageHeight: number): Fragment {
  const width = rubyWidths(column).max;
  const [base, note] = column.children.map((row) => layout(row, { width, height: undefined, pageHeight }));
  const baseBaseline = base.baseline ?? fontOf(base.box.style).above, noteSize = note.box.style.fontSize;
  const rise = EM_ASCENT * base.box.style.fontSize + (1 - EM_ASCENT) * noteSize;
  const baseline = Math.max(baseBaseline, rise + EM_ASCENT * noteSize);
  const fragment = new Fragment("group", column, width, baseline + base.height - baseBaseline);
  fragment.baseline = fragment.lastBaseline = baseline;
  return fragment.adopt([
    { fragment: base, x: 0, y: baseline - baseBaseline },
    { fragment: note, x: 0, y: baseline - rise - (note.baseline ?? 0) },
  ]);
}
