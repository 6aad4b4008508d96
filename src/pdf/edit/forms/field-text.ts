import type { Frame } from "../../../model/frames.ts";
import { type AddedLettering, letter } from "../lettering.ts";
import type { WidgetLook } from "./look.ts";

/** What goes in a widget's box. */
export interface FieldText {
  frames: Frame[];
  missing: number[];
  /** `shrunk`: smaller than the form asks. `overflows`: cut off even at the smallest size. */
  fit: "fits" | "shrunk" | "overflows";
}

const SMALLEST_SIZE = 4;
/** Where the form leaves the size open. */
const LARGEST_AUTO_SIZE = 12;
const SPACING = 1.15;
const PADDING = 2;
const SHRINK_STEP = 0.94;
const SELECTION_COLOR = 0x99c1da;

/** The form's size or, if a line of this text would then be higher than `room`, the largest at which it is not. */
function startingSize(text: string, look: WidgetLook, spacing: number, room: number): number {
  const { height } = letter(text.replaceAll("\n", " "), { ...look.style, size: 1 }, spacing);
  return Math.min(look.style.size || LARGEST_AUTO_SIZE, room / height);
}

/** The first size from `start` downwards at which the text fits. An `excess` above 1 is too large by that factor. */
function fitted<T>(
  look: WidgetLook,
  start: number,
  set: (size: number) => T,
  excess: (text: T) => number,
): [T, FieldText["fit"]] {
  for (let size = start;;) {
    const text = set(size);
    const over = excess(text);
    if (over <= 1.001) return [text, size < start && look.style.size ? "shrunk" : "fits"];
    if (!(size > SMALLEST_SIZE)) return [text, "overflows"];
    size = Math.max(SMALLEST_SIZE, size * Math.min(SHRINK_STEP, 1 / Math.sqrt(over)));
  }
}

function innerWidth(look: WidgetLook): number {
  return Math.max(1, look.width - 2 * (look.inset + PADDING));
}

export function singleLine(text: string, look: WidgetLook): FieldText {
  const [line, fit] = fitted(
    look,
    startingSize(text, look, 1, look.height),
    (size) => letter(text, { ...look.style, size }, 1),
    ({ width }) => width / innerWidth(look),
  );
  const align = fit === "overflows" ? undefined : look.align;
  const frames = line.frames(look.inset + PADDING, (look.height - line.height) / 2, innerWidth(look), align);
  return { frames, missing: line.missing, fit };
}

export function multiline(text: string, look: WidgetLook): FieldText {
  const room = Math.max(1, look.height - 2 * look.inset);
  const [lines, fit] = fitted(
    look,
    startingSize(text, look, SPACING, room),
    (size) => letter(text, { ...look.style, size }, SPACING, innerWidth(look)),
    ({ height }) => height / room,
  );
  const top = look.inset + Math.max(0, Math.min(PADDING, (room - lines.height) / 2));
  return { frames: lines.frames(look.inset + PADDING, top, innerWidth(look), look.align), missing: lines.missing, fit };
}

/** One character in the middle of each of `cellCount` equal cells. */
export function comb(text: string, look: WidgetLook, cellCount: number): FieldText {
  const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  const cell = look.width / cellCount;
  const [letters, fit] = fitted(
    look,
    startingSize(text, look, 1, look.height),
    (size) => characters.map((character) => letter(character, { ...look.style, size }, 1)),
    (set) => set.reduce((most, { width }) => Math.max(most, width / cell), 0),
  );
  const spare = cellCount - letters.length;
  const first = look.align === "right" ? spare : look.align === "center" ? Math.floor(spare / 2) : 0;
  const frames = letters.flatMap((one, index) =>
    one.frames((first + index) * cell, (look.height - one.height) / 2, cell, "center")
  );
  return { frames, missing: letters.flatMap((one) => one.missing), fit: spare < 0 ? "overflows" : fit };
}

/** The options that fit, scrolled so that the selected ones show. */
export function listBox(labels: string[], selected: number[], look: WidgetLook): FieldText {
  const style = { ...look.style, size: look.style.size || LARGEST_AUTO_SIZE };
  const rowHeight = style.size * SPACING;
  const rowCount = Math.max(1, Math.floor((look.height - 2 * look.inset) / rowHeight));
  const last = selected.at(-1) ?? 0;
  const first = Math.min(selected[0] ?? 0, Math.max(0, last - rowCount + 1));
  const rows: AddedLettering[] = labels.slice(first, first + rowCount).map((label) => letter(label, style, SPACING));
  const frames = rows.flatMap((row, index): Frame[] => {
    const box = {
      x: look.inset,
      y: look.inset + index * rowHeight,
      width: look.width - 2 * look.inset,
      height: rowHeight,
    };
    const text = row.frames(box.x + PADDING, box.y + (rowHeight - row.height) / 2, innerWidth(look), look.align);
    return selected.includes(first + index) ? [{ kind: "rect", ...box, color: SELECTION_COLOR }, ...text] : text;
  });
  const isCut = selected.some((index) => !(rows[index - first]?.width <= innerWidth(look) + PADDING));
  return { frames, missing: rows.flatMap((row) => row.missing), fit: isCut ? "overflows" : "fits" };
}
