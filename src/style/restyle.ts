// Changed copies of computed styles, for what is only known after the cascade.
import { deriveStyle } from "./derive.ts";
import type { Style } from "./style.ts";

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
