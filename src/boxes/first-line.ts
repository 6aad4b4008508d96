import { restyler } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { type Box, isAbsolute, isFloat } from "./box.ts";

const PROPERTIES = [
  "color",
  "fontFamily",
  "fontSize",
  "fontWeight",
  "italic",
  "smallCaps",
  "fontFeatures",
  "lineHeight",
  "letterSpacing",
  "wordSpacing",
  "textTransform",
  "textDecorations",
  "textShadow",
] as const;

/** Tells the box that holds a block's first line how `::first-line` changes the text that inherits from the block. */
export function styleFirstLine(block: Box, firstLine: Style): void {
  let holder: Box | undefined = block;
  while (holder?.kind === "block") holder = holder.children.find((child) => !isFloat(child) && !isAbsolute(child));
  if (holder?.kind !== "lines") return;
  const changed = PROPERTIES.filter((name) => firstLine[name] !== block.style[name]);
  const changesOf = (style: Style): Partial<Style> =>
    Object.fromEntries(
      changed.filter((name) => style[name] === block.style[name]).map((name) => [name, firstLine[name]]),
    );
  holder.with({ firstLine: restyler(changesOf) });
}
