// Text for stamps and fields, set by the same code as a composed document's.
import type { Frame } from "../../model/frames.ts";
import type { Align, TextStyle } from "../../model/style.ts";
import { missingGlyphWarning, type Warning } from "../../model/warning.ts";
import { typeset } from "../../text/typeset.ts";

export interface AddedLettering {
  /** The widest line's. */
  width: number;
  height: number;
  /** The first line's, from the top. */
  baseline: number;
  /** Code points that no font has. */
  missing: number[];
  /** The text in a box whose top left corner is (x, y). With no alignment, a line starts on its script's side. */
  frames(x: number, y: number, boxWidth: number, align?: Align): Frame[];
}

/** How far below the middle of a line its baseline lies, in ems. */
const BASELINE_DROP = 0.32;

/** `spacing` is a line's height in ems; scripts that need more get more. */
export function letter(text: string, style: TextStyle, spacing: number, wrapWidth = Infinity): AddedLettering {
  const set = typeset([{ text, style }]);
  const above = style.size * (spacing / 2 + BASELINE_DROP), below = style.size * spacing - above;
  let height = 0, width = 0;
  const lines = set.lines(wrapWidth).map((line) => {
    const baseline = height + Math.max(above, line.ascent);
    height = baseline + Math.max(below, line.descent);
    width = Math.max(width, line.width);
    return { line, baseline };
  });
  const frames: AddedLettering["frames"] = (x, y, boxWidth, align) =>
    lines.flatMap(({ line, baseline }) => {
      const side = align ?? (line.direction === "rtl" ? "right" : "left");
      const left = x + (boxWidth - line.width) * (side === "right" ? 1 : side === "center" ? 0.5 : 0);
      return set.runs(line).flatMap(({ run, x }): Frame[] =>
        run ? [{ kind: "text", x: left + x, y: y + baseline, run, color: style.color }] : []
      );
    });
  return { width, height, baseline: lines[0]?.baseline ?? above, missing: set.missing, frames };
}

/** Fonts that one of our further families is, or has the widths of. */
const TWINS: [RegExp, string][] = [
  [/calibri|carlito/i, "carlito"],
  [/georgia|gelasio/i, "gelasio"],
  [/^Inter(?![a-z])/, "inter"],
  [/^SourceSerif/, "source serif"],
];
const MONOSPACE = /cour|cousine|mono(?!type)|consol/i;
const SANS_SERIF = /sans|arial|helv|verdana|tahoma|segoe|gothic|grotes|^(CM|SF)SS/i;
const SERIF =
  /times|tinos|^Ti(Ro|Bo|It|BI)|serif|garamond|minion|cambria|roman|NimbusRom|palat|antiqua|baskerv|century|caslon|charter|libertine|^(CM|SF)(R|BX|TI)/i;

/** The built-in family that looks most like a font of that name. `serifed` is what the font says of itself. */
export function nearestFamily(name: string, serifed = false): string {
  const twin = TWINS.find(([pattern]) => pattern.test(name));
  if (twin) return twin[1];
  if (MONOSPACE.test(name)) return "courier";
  return !SANS_SERIF.test(name) && (serifed || SERIF.test(name)) ? "times" : "helvetica";
}

export function missingGlyphWarnings(missing: number[], where: string): Warning[] {
  if (missing.length === 0) return [];
  const warning = missingGlyphWarning(missing);
  return [{ ...warning, message: `In ${where}: ${warning.message}` }];
}

/** Text as typed on any system, with one kind of line end. */
export function withNewlines(text: string): string {
  return text.replace(/\r\n?|[\u2028\u2029]/g, "\n");
}
