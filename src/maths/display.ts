// A formula on lines of its own: centred, numbered at the right, and shrunk or broken where it is too wide.
import type { Replaced } from "../model/replaced.ts";
import { sum } from "../model/sums.ts";
import type { Style } from "../style/style.ts";
import { contextOf } from "./context.ts";
import { upright } from "./fractions.ts";
import { opened } from "./inline.ts";
import type { MathNode } from "./node.ts";
import { MathBox } from "./math-box.ts";
import { joined, type RowItem, rowItems } from "./row.ts";
import { contextFor, fitted, forcedLines, type Formula, NARROWEST, perStyle, topLevel } from "./setting.ts";
import { LABEL_GAP, type TableRow, tableRows } from "./table.ts";

/** A line that would shrink further is broken, if it can be. */
const LEAST_UNBROKEN = 0.9;
/** In ems: above and below a line, and before the lines that a broken one goes on to. */
const LEADING = 0.2, INDENT = 2;
/** A line breaks at its last relation if that leaves it this full. */
const FULL_ENOUGH = 0.5;
/** In ems. A space as wide as `\quad` parts two formulas. */
const PARTING_SPACE = 0.95;
/** Of an even share of a broken formula, what each line may take. */
const UNEVENNESS = 1.3;

interface Row extends TableRow {
  /** Set when it may be broken. */
  items?: RowItem[];
}

/** One for each row, so that a page may end between them. */
export function displayRows(formula: Formula, styleOf: () => Style): Replaced[] {
  const nodes = topLevel(formula.root), table = nodes.length === 1 && nodes[0].tag === "mtable" ? nodes[0] : undefined;
  const lone = table && loneEquation(table), lines = table && !lone ? undefined : forcedLines(lone?.nodes ?? nodes);
  const laidOut = perStyle((style) => {
    const context = contextOf(formula.root, contextFor(formula, style));
    const rows: Row[] = lines?.map((line, i) => {
      const items = rowItems(opened(line), context), isLast = i === lines.length - 1;
      return {
        box: leaded(joined(items)),
        items,
        label: lone && isLast ? joined(rowItems([lone.label], context)) : undefined,
      };
    }) ?? tableRows(table!, contextOf(table!, context));
    const widest = rows.reduce((most, { box }) => Math.max(most, box.width), 0);
    const labels = rows.reduce((most, { label }) => Math.max(most, label ? label.width + LABEL_GAP : 0), 0);
    return { context, rows, widest, labels };
  });
  return Array.from((lines ?? table!.children).keys(), (i): Replaced => ({
    widths() {
      const { context: { around: { em } }, widest, labels } = laidOut(styleOf());
      return { min: Math.min(widest + labels, NARROWEST) * em, max: (widest + labels) * em };
    },
    fit(width, height) {
      const style = styleOf(), { context, rows, widest, labels } = laidOut(style), { em } = context.around;
      const room = Math.max(width, 1) / em, { label, items } = rows[i];
      let { box } = rows[i], needed = widest + labels;
      if (items && needed * LEAST_UNBROKEN > room) {
        box = broken(items, room - labels);
        needed = box.width + labels;
      }
      const scale = Math.min(1, room / Math.max(needed, 0), height / em / Math.max(box.height, 0)),
        whole = room / scale;
      const row = new MathBox(whole).add(box, Math.min((whole - box.width) / 2, whole - labels - box.width));
      if (label) row.add(label, whole - label.width);
      return fitted(row, context, scale, style);
    },
  }));
}

/** A table that is only there to give one formula its number. */
function loneEquation({ children: [row, other] }: MathNode): { label: MathNode; nodes: MathNode[] } | undefined {
  if (other || row?.tag !== "mlabeledtr" || row.children.length !== 2 || row.children[1].tag !== "mtd") {
    return undefined;
  }
  return row.children[1].attributes.mathcolor
    ? undefined
    : { label: row.children[0], nodes: topLevel(row.children[1]) };
}

function leaded(given: MathBox): MathBox {
  const box = upright(given);
  return new MathBox(box.width, Math.max(0, box.ascent) + LEADING, Math.max(0, box.descent) + LEADING).overlay(
    box,
    0,
  );
}

/** Breaks between two formulas, else before relations, or else before other operators. */
function linesIn(items: RowItem[], room: number): MathBox[] {
  const lines: MathBox[] = [];
  for (let start = 0; start < items.length;) {
    const limit = room - (start > 0 ? INDENT : 0);
    let end = start, width = 0, atSpace = 0, atRelation = 0, atOperator = 0;
    for (; end < items.length && (width <= limit || !atOperator); end++) {
      const { kind, gap, box } = items[end], before = items[end - 1]?.kind;
      if (
        end > start &&
        (((kind === "relation" || kind === "binary") && before !== "relation") || before === "punctuation")
      ) {
        atOperator = end;
        if (kind === "relation" && width >= limit * FULL_ENOUGH) atRelation = end;
      }
      if (end > start && width >= limit * FULL_ENOUGH && isParting(items[end - 1].box)) atSpace = atOperator = end;
      width += gap + box.width;
    }
    if (width > limit && atOperator) end = atSpace || atRelation || atOperator;
    lines.push(leaded(joined([{ ...items[start], gap: start > 0 ? INDENT : 0 }, ...items.slice(start + 1, end)])));
    start = end;
  }
  return lines;
}

function isParting({ parts, ink, width }: MathBox): boolean {
  return parts.length === 0 && !ink && width >= PARTING_SPACE;
}

/** In lines of like lengths. Its baseline is that of the last. */
function broken(items: RowItem[], room: number): MathBox {
  const full = linesIn(items, room), share = sum(full.map(({ width }) => width)) / full.length;
  const even = full.at(-1)!.width < share / 2 ? linesIn(items, Math.min(room, share * UNEVENNESS)) : full;
  const lines = even.length === full.length ? even : full;
  const whole = new MathBox(lines.reduce((most, line) => Math.max(most, line.width), 0));
  let y = sum(lines.map(({ height }) => height)) - (lines.at(-1)?.descent ?? 0);
  for (const line of lines) {
    whole.add(line, 0, y - line.ascent);
    y -= line.height;
  }
  return whole;
}
