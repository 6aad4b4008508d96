import type { Frame } from "../../model/frames.ts";
import { ellipsePath } from "../../model/path.ts";
import { PALETTE } from "../../model/theme.ts";
import { SWATCH, swatch, SWATCH_GAP } from "./legend.ts";
import { LABEL_SIZE, widest } from "./lettering.ts";
import { arc, inkOn, onCircle, sliceColor, WHITE } from "./marks.ts";
import { NO_VALUE } from "./numbers.ts";
import type { ChartPart, ChartSetting, PlotRoom } from "./part.ts";

const MAX_DIAMETER = 180, LEAST_DIAMETER = 40, KEY_GAP = 28, COLUMN_GAP = 12, ROW_GAP = 4;
/** Narrower than this, the key goes under the pie. */
const SIDE_BY_SIDE_WIDTH = 340;
/** How far out a slice's percentage sits, as a share of the radius. */
const LABEL_DISTANCE = 0.68;
/** A donut's hole, as a share of the radius. */
const HOLE = 0.55;

/** Each slice's share of the whole. */
export function sharesOf(values: readonly (number | null)[]): number[] {
  const total = values.reduce<number>((sum, value) => sum + (value ?? 0), 0);
  return values.map((value) => value ? value / total : 0);
}

function areWhole(shares: number[]): boolean {
  return shares.every((share) => isNear(share * 100, Math.round(share * 100)));
}

function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) < 1e-9;
}

/** A pie with a key that names every slice, so that no label depends on its slice's size. */
export function piePlot(setting: ChartSetting, room: PlotRoom): ChartPart | undefined {
  const { chart, width, rtl } = setting, beside = width >= SIDE_BY_SIDE_WIDTH;
  const largest = Math.min(chart.height ? room.wanted : MAX_DIAMETER, beside ? width * 0.4 : width * 0.7, room.most);
  const key = pieKey(setting, beside ? width - largest - KEY_GAP : width);
  if (!key) return undefined;
  const diameter = beside ? largest : Math.min(largest, room.most - key.height - KEY_GAP / 2);
  const height = beside ? Math.max(diameter, key.height) : diameter + KEY_GAP / 2 + key.height;
  if (diameter < LEAST_DIAMETER || height > room.most) return undefined;
  return {
    height,
    paint(frames, x, y) {
      const radius = diameter / 2;
      if (beside) {
        const left = x + (width - diameter - KEY_GAP - key.width) / 2;
        paintSlices(frames, setting, left + radius + (rtl ? key.width + KEY_GAP : 0), y + height / 2, radius);
        key.paint(frames, rtl ? left : left + diameter + KEY_GAP, y + (height - key.height) / 2);
      } else {
        paintSlices(frames, setting, x + width / 2, y + radius, radius);
        key.paint(frames, x + (width - key.width) / 2, y + height - key.height);
      }
    },
  };
}

function paintSlices(
  frames: Frame[],
  { chart, lettering, numbers }: ChartSetting,
  x: number,
  y: number,
  radius: number,
): void {
  const shares = sharesOf(chart.series[0].values),
    labels: Frame[] = [],
    hole = chart.type === "donut" ? radius * HOLE : 0;
  const slices: Frame[] = [];
  if (!shares.some(Boolean)) slices.push({ kind: "path", steps: arc(x, y, radius, 0, 1), fill: PALETTE.tint });
  let angle = 0;
  shares.forEach((share, index) => {
    const from = angle, fill = sliceColor(chart, index), whole = share === 1;
    angle += share;
    if (angle === from) return;
    const steps = arc(x, y, radius, from, angle);
    if (!whole) steps.push(["line", x, y], ["close"]);
    // An outline would hide a sliver.
    slices.push({ kind: "path", steps, fill, stroke: share > 0.01 ? { width: 1, color: WHITE } : undefined });

    const label = lettering.figure(numbers.percent(share, areWhole(shares)), {
      color: inkOn(fill),
      bold: true,
    });
    const reach = Math.hypot(label.width, label.height) / 2,
      distance = hole ? (radius + hole) / 2 : whole ? 0 : radius * LABEL_DISTANCE;
    const toSides = share >= 0.5 ? Infinity : distance * Math.sin(share * Math.PI);
    if (reach > Math.min(toSides, radius - distance)) return;
    const [labelX, labelY] = onCircle(x, y, distance, from + share / 2);
    label.paint(labels, { x: labelX, y: labelY, across: 0.5, down: 0.5 });
  });
  const ring = { steps: [radius + 1, hole].flatMap((edge) => ellipsePath(x, y, edge, edge)), evenOdd: true };
  frames.push(...hole ? [{ kind: "group", frames: slices, clip: ring } as const] : slices, ...labels);
}

/** A row for each slice: its colour, name, value and share. */
function pieKey(
  { chart, lettering, numbers, rtl }: ChartSetting,
  most: number,
): (ChartPart & { width: number }) | undefined {
  const { values } = chart.series[0], shares = sharesOf(values), size = LABEL_SIZE;
  // Values that are percentages already are not printed twice.
  const areShares = values.every((value, at) =>
    isNear(value ?? 0, shares[at] * 100) && isNear(shares[at] * 1000, Math.round(shares[at] * 1000))
  );
  const amounts = areShares
    ? []
    : numbers.alike(values).map((text) => lettering.figure(text, { size, color: PALETTE.ink }));
  const percents = values.map((value, index) =>
    lettering.figure(value === null ? NO_VALUE : numbers.percent(shares[index], areWhole(shares)), { size })
  );
  const indent = SWATCH + SWATCH_GAP, percentWidth = COLUMN_GAP + widest(percents);
  const figuresWidth = (areShares ? 0 : COLUMN_GAP + widest(amounts)) + percentWidth;
  if (most - indent - figuresWidth < 3 * size) return undefined;
  const names = chart.labels.map((text) => lettering.label(text).wrapped(most - indent - figuresWidth));
  const width = indent + widest(names) + figuresWidth;
  return {
    width,
    height: names.reduce((sum, { height }) => sum + height + ROW_GAP, -ROW_GAP),
    paint(frames, x, y) {
      const at = (offset: number): number => x + (rtl ? width - offset : offset), start = rtl ? 1 : 0;
      names.forEach((name, index) => {
        const middle = y + name.height / 2;
        frames.push(swatch(sliceColor(chart, index), at(rtl ? SWATCH : 0), middle));
        name.paint(frames, { x: at(indent), y, across: start });
        amounts[index]?.paint(frames, { x: at(width - percentWidth), y: middle, across: 1 - start, down: 0.5 });
        percents[index].paint(frames, { x: at(width), y: middle, across: 1 - start, down: 0.5 });
        y += name.height + ROW_GAP;
      });
    },
  };
}
