// Embedding levels for inline content: CSS Writing Modes, section 2.
import type { Box } from "../../boxes/box.ts";
import type { Direction } from "../../model/style.ts";
import type { Style } from "../../style/style.ts";
import {
  dominantDirection,
  dominantLevels,
  LEVEL_BITS,
  levelsByParagraph,
  mayRunRightToLeft,
} from "../../text/bidi.ts";
import type { InlineContent, InlineMark } from "./content.ts";

const EMBED = { ltr: "\u202a", rtl: "\u202b" }, OVERRIDE = { ltr: "\u202d", rtl: "\u202e" };
const ISOLATE = { ltr: "\u2066", rtl: "\u2067" }, FIRST_STRONG_ISOLATE = "\u2068";
const POP = "\u202c", POP_ISOLATE = "\u2069";

/** The control characters that stand for each value of `unicode-bidi`. */
function controlsOf({ unicodeBidi, direction }: Style): [open: string, close: string] {
  switch (unicodeBidi) {
    case "normal":
      return ["", ""];
    case "embed":
      return [EMBED[direction], POP];
    case "bidi-override":
      return [OVERRIDE[direction], POP];
    case "isolate":
      return [ISOLATE[direction], POP_ISOLATE];
    case "isolate-override":
      return [FIRST_STRONG_ISOLATE + OVERRIDE[direction], POP + POP_ISOLATE];
    case "plaintext":
      return [FIRST_STRONG_ISOLATE, POP_ISOLATE];
  }
}

export function isCode(box: Box): boolean {
  return !box.style.browser && (box.role === "Code" || (!box.element && box.parent?.role === "Code"));
}

/** An anonymous block follows the element whose text it holds. */
function blockStyleOf(box: Box): Style {
  return !box.element && box.style.unicodeBidi === "normal" && box.parent ? box.parent.style : box.style;
}

/** Undefined where each paragraph's own text decides. */
function baseDirection(box: Box): Direction | undefined {
  const { browser, direction, directionGiven } = box.style;
  if (blockStyleOf(box).unicodeBidi === "plaintext") return undefined;
  return browser || directionGiven || direction === "rtl" || isCode(box) ? direction : undefined;
}

export function levelsOf({ box, marks }: InlineContent, text: string): Uint8Array | undefined {
  const direction = baseDirection(box), block = blockStyleOf(box);
  const overrides = block.unicodeBidi.endsWith("override");
  let controlled = overrides, turns = direction === "rtl" || mayRunRightToLeft(text);
  for (const { kind, box: { style } } of marks) {
    if (kind !== "open" || style.unicodeBidi === "normal") continue;
    controlled = true;
    turns ||= style.direction === "rtl";
  }
  if (!turns) return undefined;
  if (!controlled) {
    return direction || box.style.browser ? levelsByParagraph(text, () => direction) : dominantLevels(text);
  }

  // The controls go into a copy of the text. A forced break ends them all, so they are opened again after it.
  const open = overrides ? [OVERRIDE[block.direction]] : [], places = new Uint32Array(text.length);
  let copy = open.join(""), at = 0;
  const copyTo = (end: number): void => {
    for (; at < end; at++) {
      places[at] = copy.length;
      copy += text[at] === "\n" ? "\n" + open.join("") : text[at];
    }
  };
  const isolating: [mark: InlineMark, place: number][] = [];
  for (const mark of marks) {
    const { kind, offset, box: { style } } = mark;
    if (kind !== "open" && kind !== "close") continue;
    copyTo(offset);
    const [opening, closing] = controlsOf(style);
    if (kind === "open") open.push(opening);
    else open.pop();
    if (closing.endsWith(POP_ISOLATE)) isolating.push([mark, copy.length + (kind === "open" ? 0 : closing.length - 1)]);
    copy += kind === "open" ? opening : closing;
  }
  copyTo(text.length);
  const levels = levelsByParagraph(
    copy,
    (own) => direction ?? (box.style.browser ? undefined : dominantDirection(own)),
  );
  for (const [mark, place] of isolating) mark.level = levels[place] & LEVEL_BITS;
  return Uint8Array.from(places, (place) => levels[place]);
}
