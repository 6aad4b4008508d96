// The sizes of Chromium's scrollbars.
import { definite, PX } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import type { BoxExtras } from "./box.ts";

const USUAL = 15 * PX, THIN = 10 * PX;

export function hasScrollbars({ overflowX, overflowY }: Style): boolean {
  return overflowX === "auto" || overflowX === "scroll" || overflowY === "auto" || overflowY === "scroll";
}

/** `custom` is the style of `::-webkit-scrollbar`, which counts unless `scrollbar-width` is given. */
export function scrollbarsOf({ cascaded }: Style, custom: Style | undefined): BoxExtras["scrollbars"] {
  const given = cascaded!.values.get("scrollbar-width"), stable = cascaded!.values.get("scrollbar-gutter") === "stable";
  if (given === "none" || (!given && custom?.display === "none")) return undefined;
  const sizeOf = (side: "width" | "height"): number => given ? THIN : definite(custom?.[side] ?? "auto", 0) ?? USUAL;
  return { width: sizeOf("width"), height: sizeOf("height"), stable };
}
