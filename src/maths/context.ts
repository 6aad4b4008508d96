// What passes down a formula. Lengths are in ems of the whole formula, so that it can be drawn at any size.
import type { Color, TextStyle } from "../model/style.ts";
import { parseColor } from "../style/color.ts";
import { MATH } from "./font.ts";
import type { MathNode } from "./node.ts";

/** What a formula takes from the text around it. */
export interface FormulaSurroundings {
  text: TextStyle;
  /** Points to the formula's em. */
  em: number;
  /** Gathers the code points that no font has. */
  missing: number[];
}

export interface Context {
  size: number;
  /** How deep it lies in scripts. */
  level: number;
  display: boolean;
  /** Under a bar, where superscripts sit lower. */
  cramped: boolean;
  /** Unset for that of the text. */
  color: Color | undefined;
  variant: string | undefined;
  bold: boolean;
  around: FormulaSurroundings;
}

export const MU = 1 / 18;
/** In ems. They keep a mistyped length from pushing the rest out of sight. */
const MAX_LENGTH = 100, MIN_SIZE = 0.1, MAX_SIZE = 10;
const POINTS: Record<string, number | undefined> = { pt: 1, px: 0.75, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, pc: 12 };
const NAMED_SPACES = ["veryverythin", "verythin", "thin", "medium", "thick", "verythick", "veryverythick"];
const NAMED_SIZES = new Map([["small", 0.8], ["normal", 1], ["big", 1.25]]);

export function rootContext(around: FormulaSurroundings, display: boolean): Context {
  return { size: 1, level: 0, display, cramped: false, color: undefined, variant: undefined, bold: false, around };
}

function scaleOf(level: number): number {
  return level <= 0 ? 1 : level === 1 ? MATH.scriptScale : MATH.scriptScriptScale;
}

/** In text style, `levels` deeper. */
export function smaller(context: Context, levels: number, cramped = context.cramped): Context {
  const level = context.level + levels, size = context.size * scaleOf(level) / scaleOf(context.level);
  const { color, variant, bold, around } = context;
  return { size, level, display: false, cramped, color, variant, bold, around };
}

export function cramp(context: Context): Context {
  return context.cramped ? context : { ...context, cramped: true };
}

/** Applies the attributes that any element may have. */
export function contextOf({ attributes }: MathNode, outer: Context): Context {
  const { displaystyle, scriptlevel, mathsize, mathcolor, mathvariant, fontweight } = attributes;
  if (!(displaystyle || scriptlevel || mathsize || mathcolor || mathvariant || fontweight)) return outer;
  const levels = !scriptlevel || !/^[+-]?\d{1,3}$/.test(scriptlevel)
    ? 0
    : Number(scriptlevel) - (/^\d/.test(scriptlevel) ? outer.level : 0);
  const context = smaller(outer, levels);
  context.display = displaystyle ? displaystyle === "true" : outer.display;
  if (mathsize) {
    const size = lengthOf(mathsize, context, context.size) ?? context.size * (NAMED_SIZES.get(mathsize) ?? 1);
    context.size = Math.max(MIN_SIZE, Math.min(MAX_SIZE, size));
  }
  if (mathcolor) context.color = parseColor(mathcolor) ?? outer.color;
  if (mathvariant) context.variant = mathvariant;
  if (fontweight) context.bold = fontweight === "bold";
  return context;
}

/** A percentage or a bare number is of `whole`. */
export function lengthOf(text: string | undefined, { size, around }: Context, whole = 0): number | undefined {
  if (text === undefined) return undefined;
  const match = /^\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*([a-z]*|%)\s*$/.exec(text);
  if (!match) {
    const steps = NAMED_SPACES.indexOf(text.replace(/^negative|mathspace$/g, "")) + 1;
    return steps ? steps * MU * size * (text.startsWith("negative") ? -1 : 1) : undefined;
  }
  const unit = match[2];
  const scale = unit === "em" || unit === "rem"
    ? size
    : unit === "ex"
    ? size * MATH.xHeight
    : unit === "%"
    ? whole / 100
    : unit === ""
    ? whole
    : POINTS[unit]! / around.em;
  const length = Number(match[1]) * scale;
  return Number.isNaN(length) ? undefined : Math.max(-MAX_LENGTH, Math.min(MAX_LENGTH, length));
}
