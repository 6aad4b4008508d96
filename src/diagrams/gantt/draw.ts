// Draws a Gantt chart: names in a column, so that none depends on the length of its bar.
import { tallest, widest } from "../../graphics/charts/lettering.ts";
import { polygonPath, rectPath } from "../../model/path.ts";
import { mixed } from "../../model/ramp.ts";
import { sum } from "../../model/sums.ts";
import { DASHES, pen, rounded, type Sketch, SMALL_SIZE } from "../sketch.ts";
import { DAY } from "./dates.ts";
import type { Gantt, GanttTask } from "./read.ts";
import { minorTicksOf, ticksOf } from "./ticks.ts";

const LEAST_WIDTH = 320, MOST_WIDTH = 900, NAME_SHARE = 0.32;
const BAR = 10, ROW_PAD = 5, INDENT = 8, GAP = 10, AXIS_SIZE = 7.5, LEAST_BAR = 1.5, LEAST_DAY = 0.8;
const MINOR_TICK = 3;
const CRITICAL = 0xc9372c;

export function drawGantt(sketch: Sketch, gantt: Gantt, room: number): void {
  const { colors } = sketch, { tasks } = gantt, width = Math.min(Math.max(room, LEAST_WIDTH), MOST_WIDTH) - 2;
  const lettering = { size: SMALL_SIZE, wrap: width * NAME_SHARE };
  const rows = tasks.flatMap((task, index) => {
    const { section } = task, indent = section ? INDENT : 0;
    const row = { task, indent, name: sketch.label(task.label, lettering) };
    if (!section || section === tasks[index - 1]?.section) return [row];
    return [{ task: undefined, indent: 0, name: sketch.label(section.label, { ...lettering, bold: true }) }, row];
  }).map((row) => ({ ...row, height: row.name.height + ROW_PAD }));
  const first = Math.min(...tasks.map(({ start }) => start)), latest = Math.max(...tasks.map(({ end }) => end));
  const last = latest > first ? latest : first + DAY, height = sum(rows.map((row) => row.height));
  const ticks = ticksOf(gantt, first, last).map(({ time, text }) => ({
    time,
    label: sketch.label(text, { size: AXIS_SIZE, color: colors.line }),
  }));
  const labels = ticks.map(({ label }) => label), tickWidth = widest(labels);
  const left = widest(rows.map(({ name }) => name)) + INDENT + 2 * GAP;
  const span = Math.max(width - left - Math.max(GAP, tickWidth / 2), LEAST_WIDTH / 2);
  const xOf = (time: number): number => left + (time - first) / (last - first) * span,
    right = Math.max(width, left + span);

  if (gantt.isExcluded && xOf(first + DAY) - left >= LEAST_DAY) {
    for (let day = Math.floor(first / DAY) * DAY; day < last; day += DAY) {
      if (!gantt.isExcluded(day)) continue;
      const x = xOf(Math.max(day, first));
      while (day + DAY < last && gantt.isExcluded(day + DAY)) day += DAY;
      sketch.path(
        rectPath({ x, y: 0, width: xOf(Math.min(day + DAY, last)) - x, height }),
        mixed(colors.rule, colors.paper, 0.75),
      );
    }
  }
  const pitch = ticks.length > 1 ? xOf(ticks[1].time) - xOf(ticks[0].time) : Infinity;
  const every = Math.max(1, Math.ceil((tickWidth + GAP / 2) / pitch)),
    faint = pen(mixed(colors.rule, colors.paper, 0.4), undefined, 0.5);
  for (const time of minorTicksOf(gantt, ticks, first, last, span)) {
    sketch.line([xOf(time), 0, xOf(time), MINOR_TICK], pen(colors.rule));
  }
  ticks.forEach(({ time, label }, index) => {
    const x = xOf(time);
    sketch.line([x, 0, x, height], faint);
    if (index % every > 0) return;
    sketch.line([x, -3, x, 0], pen(colors.line));
    sketch.write(label, { x, y: -4 - tallest(labels), down: 0 });
  });
  let y = 0;
  for (const { task, name, indent, height: own } of rows) {
    if (!task || y === 0) sketch.line([0, y, right, y], pen(colors.rule));
    sketch.write(name, { x: indent, y: y + own / 2, across: 0 });
    if (task?.tags.has("vert")) sketch.line([xOf(task.start), 0, xOf(task.start), height], pen(colors.line, DASHES));
    if (task) drawTask(sketch, task, xOf(task.start), xOf(task.end), y + own / 2);
    y += own;
  }
  sketch.line([0, height, right, height], pen(colors.rule));
}

function drawTask(sketch: Sketch, { tags }: GanttTask, left: number, right: number, y: number): void {
  const { colors } = sketch, own = tags.has("crit") ? CRITICAL : colors.accent, isDone = tags.has("done");
  const fill = isDone ? colors.rule : tags.has("active") ? mixed(own, colors.paper, 0.65) : own;
  const stroke = pen(isDone && !tags.has("crit") ? mixed(colors.line, colors.paper, 0.45) : own);
  const x = tags.has("vert") ? left : (left + right) / 2, reach = BAR * 0.55;
  const steps = tags.has("milestone") || tags.has("vert")
    ? polygonPath([x, y - reach, x + reach, y, x, y + reach, x - reach, y])
    : rounded({ x: left, y: y - BAR / 2, width: Math.max(right - left, LEAST_BAR), height: BAR }, 2);
  sketch.path(steps, fill, stroke);
}
