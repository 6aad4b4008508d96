import type { Frame } from "../../model/frames.ts";
import { PALETTE } from "../../model/theme.ts";
import { type Label, tallest, widest } from "./lettering.ts";

/** The labels under an upright plot. */
export interface CategoryLabels {
  /** The width left of the plot, which slanted labels may have widened. */
  margin: number;
  height: number;
  printed: number;
  rotated: boolean;
  /** From the chart's left edge. */
  paint(frames: Frame[], x: number, top: number): void;
}

export interface CategoryRoom {
  /** The whole chart's, and the part of it that lies left of the plot. */
  width: number;
  margin: number;
  height: number;
}

const GAP = 5, FEW_LINES = 3, TICK_LENGTH = 3;
/** The longest that a label runs, when turned or when neighbours give way to it. */
const TURNED_LENGTH = 110, THINNED_WIDTH = 80;
/** The first slanted labels reach leftwards. The plot gives up these shares of the width for them, in turn. */
const SLANT_INDENTS = [0, 0.04, 0.08, 0.12];

/** Level if they fit, else turned, else as many as have room. */
export function categoryLabels(labels: Label[], room: CategoryRoom): CategoryLabels {
  let fitting = level(labels, room, FEW_LINES);
  for (const share of SLANT_INDENTS) {
    fitting ??= turned(labels, { ...room, margin: room.margin + share * room.width }, 45);
  }
  return fitting ?? level(labels, room, Infinity) ?? turned(labels, room, 90) ?? thinned(labels, room);
}

function level(labels: Label[], { width, margin, height }: CategoryRoom, most: number): CategoryLabels | undefined {
  const slot = (width - margin) / labels.length;
  if (labels.some(({ text }) => text.minWidth > slot - GAP)) return undefined;
  const wrapped = labels.map((label) => label.wrapped(slot - GAP));
  if (wrapped.some(({ lines }) => lines.length > most) || tallest(wrapped) > height) return undefined;
  return {
    margin,
    height: tallest(wrapped),
    printed: labels.length,
    rotated: false,
    paint: (frames, x, y) =>
      wrapped.forEach((label, index) => label.paint(frames, { x: x + margin + (index + 0.5) * slot, y, across: 0.5 })),
  };
}

function turned(labels: Label[], { width, margin, height }: CategoryRoom, rotate: number): CategoryLabels | undefined {
  const sin = Math.sin(rotate * Math.PI / 180), cos = Math.cos(rotate * Math.PI / 180);
  const slot = (width - margin) / labels.length;
  if (tallest(labels) > slot * sin) return undefined;
  const wrapped = labels.map((label) => label.wrapped(Math.min(TURNED_LENGTH, height)));
  const thickness = tallest(wrapped), depth = widest(wrapped) * sin + thickness * cos;
  const middleOf = (index: number): number => margin + (index + 0.5) * slot;
  const overhangs = wrapped.some((label, index) => label.width * cos + thickness * sin / 2 > middleOf(index));
  if (thickness > slot * sin || depth > height || overhangs) return undefined;
  return {
    margin,
    height: depth,
    printed: labels.length,
    rotated: true,
    paint: (frames, x, top) =>
      wrapped.forEach((label, index) => {
        label.paint(frames, { x: x + middleOf(index), y: top + thickness * cos / 2, across: 1, down: 0.5, rotate });
      }),
  };
}

/** Evenly spaced labels, each with a tick that shows which category it names. */
function thinned(labels: Label[], { width, margin }: CategoryRoom): CategoryLabels {
  const slot = (width - margin) / labels.length, middleOf = (index: number): number => margin + (index + 0.5) * slot;
  const longest = Math.min(Math.max(THINNED_WIDTH, widest(labels) / 4), (width - margin) / 2);
  const wrapped = labels.map((label) => label.wrapped(longest));
  const half = widest(wrapped) / 2, every = Math.ceil(2 * (half + GAP) / slot);
  const inside = [...wrapped.keys()].filter((index) => middleOf(index) >= half && middleOf(index) + half <= width);
  const shown = inside.filter((_, position) => position % every === 0);
  return {
    margin,
    height: tallest(shown.map((index) => wrapped[index])),
    printed: shown.length,
    rotated: false,
    paint(frames, left, y) {
      for (const index of shown) {
        const x = left + middleOf(index), color = PALETTE.strongRule;
        frames.push({ kind: "rect", x: x - 0.25, y: y - 2 * TICK_LENGTH, width: 0.5, height: TICK_LENGTH, color });
        wrapped[index].paint(frames, { x, y, across: 0.5 });
      }
    },
  };
}
