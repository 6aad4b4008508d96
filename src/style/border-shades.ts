// The colours of raised and sunken borders.
import { alphaOf, channelsOf, type Color, colorOf, type Sides } from "../model/style.ts";
import type { Stroke } from "./values.ts";

/** How much darker or lighter the sides of a raised or sunken border are. */
const SHADE = 0.33;
/** A colour that is darker than the first cannot be darkened, nor one that is lighter than the second lightened. */
const NEARLY_BLACK = 0.13, NEARLY_WHITE = 0.92;

/** One side of a sunken or raised border is one colour. Every cell of `<table border>` has four. */
export function asSolid(stroke: Stroke, side: keyof Sides): Stroke {
  const { style, width } = stroke;
  if (style !== "inset" && style !== "outset") return stroke;
  return { width, style: "solid", color: shaded(stroke, (style === "inset") === (side === "top" || side === "left")) };
}

export function shaded({ color, shadedFrom = color }: Stroke, dark: boolean): Color {
  const channels = channelsOf(shadedFrom), value = Math.max(...channels);
  const steps = dark ? (value < NEARLY_BLACK ? 1 : -1) : value < NEARLY_BLACK ? 2 : value > NEARLY_WHITE ? 0 : 1;
  const target = Math.max(0, Math.min(1, value + steps * SHADE));
  return colorOf(channels.map((level) => value > 0 ? level * target / value : target), alphaOf(shadedFrom));
}
