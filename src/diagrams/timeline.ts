// Reads and draws `timeline`: periods along a line, each with its events.
import { tallest, widest } from "../graphics/charts/lettering.ts";
import { ellipsePath } from "../model/path.ts";
import { sum } from "../model/sums.ts";
import { plainText } from "./label-text.ts";
import { type Diagram, pen, rounded, type Sketch, SMALL_SIZE } from "./sketch.ts";
import { checkLimit, type DiagramSource, fault, uncommented } from "./source.ts";

interface Period {
  name: string;
  events: string[];
  /** Set on the first period of a section. */
  section?: string;
}

/** The width of a period's column. With less room than the first, the line runs down the page. */
const COLUMN_WIDTHS = [78, 130];
const GAP = 8, PAD = 5, DOT = 3.2, AXIS_WIDTH = 1.4, NAME_WRAP = 120, EVENT_WRAP = 280;

export function readTimeline(source: DiagramSource): Diagram {
  const periods: Period[] = [];
  let section: string | undefined, count = 0;
  const checkSectionUsed = (): void => {
    if (section !== undefined) source.ignore(`the section "${section}", which is empty`);
  };
  source.each((typed, line) => {
    const text = uncommented(typed);
    if (!text || source.readTitle(text)) return;
    if (line === source.header && /^(LR|TD)$/.test(text)) return source.ignore(`the direction ${text}`);
    if (text.startsWith("section ")) {
      checkSectionUsed();
      section = text.slice("section ".length);
      return;
    }
    // The colon of a time such as 09:30 parts nothing.
    const [name, ...events] = text.split(/:(?: |$)| :/).map((part) => part.trim());
    checkLimit(count += 1 + events.length, "events");
    if (name) {
      periods.push({ name, events: [], section });
      section = undefined;
    }
    (periods.at(-1) ?? fault("an event needs a period before it")).events.push(...events.filter(Boolean));
  }, true);
  checkSectionUsed();
  if (periods.length === 0) fault("it has nothing to draw");
  const spoken = periods.map(({ section, name, events }) =>
    plainText(`${section ? `${section}. ` : ""}${[name, events.join(", ")].filter(Boolean).join(": ")}`)
  );
  return {
    description: `Timeline. ${spoken.join(". ")}.`,
    stretches: true,
    draw(sketch, width): void {
      const column = Math.min(width / periods.length, COLUMN_WIDTHS[1]);
      if (column < COLUMN_WIDTHS[0] || !drawAcross(sketch, periods, column)) drawDown(sketch, periods);
    },
  };
}

/** False, with nothing drawn, if a word is wider than its column. */
function drawAcross(sketch: Sketch, periods: Period[], column: number): boolean {
  const { accent, tint, rule } = sketch.colors, width = column - GAP, wrap = width - 2 * PAD;
  const names = periods.map(({ name }) => sketch.label(name, { bold: true, color: accent, wrap }));
  const sections = periods.map(({ section = "" }) => sketch.label(section, { bold: true, size: SMALL_SIZE, wrap }));
  const events = periods.map(({ events }) => events.map((text) => sketch.label(text, { size: SMALL_SIZE, wrap })));
  if (widest([...names, ...sections, ...events.flat()]) > width) return false;
  const sectionLine = -tallest(names) - 2 * GAP;
  let inSection = false;
  sketch.line([0, 0, periods.length * column - GAP, 0], pen(rule, undefined, AXIS_WIDTH));
  periods.forEach(({ section }, at) => {
    const left = at * column, x = left + width / 2;
    if (section !== undefined) sketch.write(sections[at], { x: left, y: sectionLine - 2, across: 0, down: 1 });
    inSection ||= section !== undefined;
    if (inSection) {
      sketch.line([section === undefined ? left - GAP : left, sectionLine, left + width, sectionLine], pen(accent));
    }
    sketch.write(names[at], { x, y: -GAP, down: 1 });
    if (events[at].length > 0) sketch.line([x, 0, x, 1.5 * GAP], pen(rule));
    sketch.path(ellipsePath(x, 0, DOT, DOT), accent);
    let y = 1.5 * GAP;
    for (const event of events[at]) {
      sketch.path(rounded({ x: left, y, width, height: event.height + 2 * PAD }, 3), tint);
      sketch.write(event, { x, y: y + PAD, down: 0 });
      y += event.height + 2 * PAD + GAP / 2;
    }
  });
  return true;
}

function drawDown(sketch: Sketch, periods: Period[]): void {
  const { accent, rule } = sketch.colors, side = 1.5 * GAP, dots: number[] = [];
  let y = 0;
  for (const { section, name, events } of periods) {
    if (section !== undefined) {
      const title = sketch.label(section, { bold: true, wrap: EVENT_WRAP });
      sketch.write(title, { x: side, y, across: 0, down: 0 });
      y += title.height + GAP / 2;
    }
    const label = sketch.label(name, { bold: true, color: accent, wrap: NAME_WRAP });
    const lines = events.map((text) => sketch.label(text, { wrap: EVENT_WRAP })),
      heights = lines.map(({ height }) => height);
    sketch.write(label, { x: -side, y, across: 1, down: 0 });
    dots.push(y + label.height / label.lines.length / 2);
    lines.forEach((line, at) => sketch.write(line, { x: side, y: y + sum(heights.slice(0, at)), across: 0, down: 0 }));
    y += Math.max(label.height, sum(heights)) + GAP;
  }
  sketch.line([0, 0, 0, y - GAP], pen(rule, undefined, AXIS_WIDTH));
  for (const at of dots) sketch.path(ellipsePath(0, at, DOT, DOT), accent);
}
