// Paints collapsed borders, each centred on its grid line.
import type { Drawing } from "../../model/canvas.ts";
import type { Frame, Rect } from "../../model/frames.ts";
import { ruleFrames } from "../../graphics/rule.ts";
import type { Stroke } from "../../style/values.ts";
import { EPSILON } from "../space.ts";
import type { GridBorders } from "./grid.ts";
import type { Rows } from "./rows.ts";
import type { ShownRow } from "./shown.ts";

interface RuleSegment extends Rect {
  stroke: Stroke;
}

function isSame(a: Stroke | undefined, b: Stroke | undefined): boolean {
  return a === b || (a?.width === b?.width && a?.style === b?.style && a?.color === b?.color);
}

const widthAt = (line: GridBorders, at: number): number => line[at]?.width ?? 0;

/** Under a repeated header its own rule stands, and so does that above a repeated footer. */
const repeats = (upper: ShownRow, lower: ShownRow): boolean => upper.repeated && !lower.repeated;

/** From the top left of the table's border box. */
export function collapsedRules(rows: Rows, shown: ShownRow[]): Drawing {
  return {
    paint(canvas, x, y): void {
      const add = (frame: Frame): void => canvas.add(frame);
      // Where two borders meet, the wider shows.
      for (const rule of findRules(rows, shown).sort((a, b) => a.stroke.width - b.stroke.width)) {
        rule.x += x;
        rule.y += y;
        ruleFrames(rule, rule.stroke).forEach(add);
      }
    },
  };
}

function findRules({ grid, across }: Rows, shown: ShownRow[]): RuleSegment[] {
  const { columns, widths } = across.group, uprights: RuleSegment[] = [], levels: RuleSegment[] = [];
  const edges = [0];
  for (const width of widths) edges.push(edges.at(-1)! + width);
  const xOf = (at: number): number => across.left + (grid.rtl ? across.rowWidth - edges[at] : edges[at]);
  const lineAt = (at: number): number => at < columns.length ? columns[at] : columns[at - 1] + 1;

  const beside = (line: GridBorders, at: number): number =>
    Math.max(at > 0 ? widthAt(line, columns[at - 1]) : 0, at < columns.length ? widthAt(line, columns[at]) : 0) / 2;
  const reachAt = (at: number, first: GridBorders, second: GridBorders): number =>
    Math.max(widthAt(first, lineAt(at)), widthAt(second, lineAt(at))) / 2;

  const addLevel = (line: GridBorders, y: number, first: GridBorders, second: GridBorders): void => {
    for (let from = 0, to = 1; from < columns.length; from = to++) {
      const stroke = line[columns[from]];
      while (to < columns.length && isSame(line[columns[to]], stroke)) to++;
      if (!stroke?.width) continue;
      const near = grid.rtl ? to : from, far = grid.rtl ? from : to, x = xOf(near) - reachAt(near, first, second);
      const width = xOf(far) + reachAt(far, first, second) - x;
      levels.push({ x, y: y - stroke.width / 2, width, height: stroke.width, stroke });
    }
  };

  const open = new Array<RuleSegment | undefined>(edges.length), bands = shown.filter(({ ghost }) => !ghost);
  bands.forEach(({ row, top, height }, i) => {
    const { above, below, upright } = grid.shapes[row].lines!, previous = bands[i - 1], next = bands[i + 1];
    if (!previous || !repeats(previous, bands[i])) {
      addLevel(above, top, upright, previous ? grid.shapes[previous.row].lines!.upright : upright);
    }
    if (!next || repeats(bands[i], next)) addLevel(below, top + height, upright, upright);

    for (let at = 0; at < edges.length; at++) {
      const stroke = upright[lineAt(at)], last = open[at];
      if (!stroke?.width) continue;
      const bottom = top + height + beside(below, at);
      if (last && isSame(last.stroke, stroke) && last.y + last.height >= top - EPSILON) last.height = bottom - last.y;
      else {
        const y = top - beside(above, at), x = xOf(at) - stroke.width / 2;
        uprights.push(open[at] = { x, y, width: stroke.width, height: bottom - y, stroke });
      }
    }
  });
  return uprights.concat(levels);
}
