// Changes to styles after the cascade, for what only a whole table shows: which columns hold numbers, which rows totals.
import { deriveStyle } from "../style/derive.ts";
import type { Style } from "../style/style.ts";
import type { Box } from "./box.ts";

export function restyled(style: Style, changes: Partial<Style>): Style {
  return Object.assign(deriveStyle(style, style), changes);
}

/** Makes one changed copy of each style that it is given, so that what was shared stays shared. */
export function restyler(changesOf: (style: Style) => Partial<Style> | undefined): (style: Style) => Style {
  const made = new Map<Style, Style>();
  return (style) => {
    let result = made.get(style);
    if (!result) {
      const changes = changesOf(style);
      made.set(style, result = changes ? restyled(style, changes) : style);
    }
    return result;
  };
}

/** For an inherited property. It stops at a table, which has rules of its own. */
export function restyleTree(box: Box, change: (style: Style) => Style): void {
  box.style = change(box.style);
  box.prepared = box.cache = undefined;
  for (const child of box.children) if (child.kind !== "table") restyleTree(child, change);
}
