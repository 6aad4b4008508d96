import type { Frame } from "../../model/frames.ts";
import { type Label, tallest, widest } from "./lettering.ts";

/** The labels under an upright plot. */
export interface CategoryLabels {
  height: number;
  /** 1 when every label is printed, 2 for every second, and so on. */
  every: number;
  rotated: boolean;
  paint(frames: Frame[], plotLeft: number, top: number): void;
}

export interface CategoryRoom {
  /** The width of one category. */
  slot: number;
  /** The free width left of the plot. */
  margin: number;
  height: number;
}

const GAP = 5, MAX_LINES = 3;
/** The longest that a label runs, when turned or when neighbours give way to it. */
const TURNED_LENGTH = 110, THINNED_WIDTH = 80;

/** Level if they fit, else turned, else as many as have room. */
export function categoryLabels(labels: Label[], room: CategoryRoom): CategoryLabels {
  return level(labels, room) ?? turned(labels, room, 45) ?? turned(labels, room, 90) ?? thinned(labels, room);
}

function level(labels: Label[], { slot, height }: CategoryRoom): CategoryLabels | undefined {
  if (labels.some(({ text }) => text.minWidth > slot - GAP)) return undefined;
  const wrapped = labels.map((label) => label.wrapped(slot - GAP));
  if (wrapped.some(({ lines }) => lines.length > MAX_LINES) || tallest(wrapped) > height) return undefined;
  return {
    height: tallest(wrapped),
    every: 1,
    rotated: false,
    paint: (frames, left, y) =>
      wrapped.forEach((label, index) => label.paint(frames, { x: left + (index + 0.5) * slot, y, across: 0.5 })),
  };
}

function turned(labels: Label[], { slot, margin, height }: CategoryRoom, rotate: number): CategoryLabels | undefined {
  const sin = Math.sin(rotate * Math.PI / 180), cos = Math.cos(rotate * Math.PI / 180);
  const wrapped = labels.map((label) => label.wrapped(Math.min(TURNED_LENGTH, height)));
  const thickness = tallest(wrapped), depth = widest(wrapped) * sin + thickness * cos;
  const overhangs = wrapped.some(({ width }, index) => width * cos + thickness / 2 > margin + (index + 0.5) * slot);
  if (thickness > slot * sin || depth > height || overhangs) return undefined;
  return {
    height: depth,
    every: 1,
    rotated: true,
    paint: (frames, left, top) =>
      wrapped.forEach((label, index) => {
        const y = top + thickness * cos / 2;
        label.paint(frames, { x: left + (index + 0.5) * slot, y, across: 1, down: 0.5, rotate });
      }),
  };
}

function thinned(labels: Label[], { slot, margin }: CategoryRoom): CategoryLabels {
  const plotWidth = slot * labels.length;
  const wrapped = labels.map((label) => label.wrapped(Math.min(Math.max(THINNED_WIDTH, label.width / 4), plotWidth)));
  const width = widest(wrapped), every = Math.ceil((width + 2 * GAP) / slot);
  // Each label stays centred on its category, so one that would cross the chart's edge gives way to the next.
  const first = Math.max(0, Math.ceil((width / 2 - margin) / slot - 0.5));
  const shown = [...wrapped.keys()].filter((index) =>
    index >= first && (index - first) % every === 0 && (index + 0.5) * slot + wrapped[index].width / 2 <= plotWidth
  );
  return {
    height: tallest(shown.map((index) => wrapped[index])),
    every: Math.max(every, 2),
    rotated: false,
    paint: (frames, left, y) =>
      shown.forEach((index) => wrapped[index].paint(frames, { x: left + (index + 0.5) * slot, y, across: 0.5 })),
  };
}
