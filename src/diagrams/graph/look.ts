// The CSS of `style`, `classDef` and `linkStyle`.
import { type Color, TRANSPARENT } from "../../model/style.ts";
import { parseColor } from "../../style/color.ts";
import { PX } from "../../style/length.ts";
import type { DiagramSource } from "../source.ts";

export interface NodeLook {
  fill?: Color;
  stroke?: Color;
  color?: Color;
  strokeWidth?: number;
  dashes?: number[];
  bold?: boolean;
  italic?: boolean;
  size?: number;
  radius?: number;
}

/** Mermaid's text is 16 px, and ours 9.5 pt. */
const POINTS_PER_PIXEL = 9.5 / 16;
const MAX_PIXELS = 100;

export function readLook(css: string, source: DiagramSource): NodeLook {
  const look: NodeLook = {};
  // A comma also stands inside rgb() and between dashes.
  for (const declaration of css.split(/[,;](?= ?[a-z-]+ ?:)/i)) {
    const [, name = "", value = ""] = /^ ?([\w-]+) ?: ?(.*?)(?: ?!important)?[ ,;]*$/.exec(declaration) ?? [];
    const own = lookOf(name.toLowerCase(), value.toLowerCase());
    if (own && !Object.values(own).includes(undefined)) Object.assign(look, own);
    else source.ignore(`the style ${declaration.trim()}`);
  }
  return look;
}

function lookOf(name: string, value: string): NodeLook | undefined {
  switch (name) {
    case "fill":
    case "stroke":
    case "color":
      return { [name]: value === "none" || value === "transparent" ? TRANSPARENT : parseColor(value) };
    case "stroke-width":
      return { strokeWidth: lengthOf(value) };
    case "stroke-dasharray": {
      const dashes = value === "none" ? [0] : value.split(/[\\, ]+/).map(lengthOf);
      return dashes.includes(undefined) ? undefined : { dashes: dashes.some(Boolean) ? dashes as number[] : [] };
    }
    case "font-weight":
      return { bold: value.startsWith("bold") || Number(value) >= 600 };
    case "font-style":
      return { italic: value !== "normal" };
    case "font-size":
      return { size: lengthOf(value) || undefined };
    case "rx":
    case "ry":
      return { radius: lengthOf(value) };
  }
  return undefined;
}

function lengthOf(value: string): number | undefined {
  const [, number, unit] = /^(\d*\.?\d+)(px|pt)?$/.exec(value) ?? [];
  return Number(number) <= MAX_PIXELS ? Number(number) * POINTS_PER_PIXEL / (unit === "pt" ? PX : 1) : undefined;
}
