import type { PDFDict } from "pdf-lib";
import type { Align, Color, TextStyle } from "../../../model/style.ts";
import { operands, quarterTurn, rectAt } from "../../core/geometry.ts";
import { dictAt, nameAt, numberAt, numbersAt, textOf, valueAt } from "../../core/objects.ts";
import { formOf, inherited, inheritedNumber } from "../../core/fields.ts";
import { nearestFamily } from "../lettering.ts";

/** How the form's author wants a widget to look. Its size is as the text runs, before `turn`. */
export interface WidgetLook {
  width: number;
  height: number;
  turn: number;
  /** What the border takes from each side. */
  inset: number;
  /** A size of 0 means: whatever fits. */
  style: TextStyle;
  align?: Align;
  /** Operators that paint the background and the border. */
  decoration: string;
}

const ALIGNMENTS: Align[] = ["left", "center", "right"];
const FILL_OPERATORS: Record<number, string> = { 1: "g", 3: "rg", 4: "k" };

/** Undefined for a widget with no area. */
export function lookOf(widget: PDFDict): WidgetLook | undefined {
  const rect = rectAt(widget, "Rect");
  if (!rect) return undefined;
  const traits = dictAt(widget, "MK");
  const turn = quarterTurn(numberAt(traits, "R"));
  const [width, height] = turn % 180 ? [rect.height, rect.width] : [rect.width, rect.height];
  const border = dictAt(widget, "BS");
  const [fill, stroke] = ["BG", "BC"].map((name) => colorOperator(numbersAt(traits, name)));
  const inset = stroke ? numberAt(border, "W") ?? numbersAt(widget, "Border")[2] ?? 1 : 0;
  let decoration = fill ? `${fill} 0 0 ${operands(width, height)} re f\n` : "";
  if (stroke && inset > 0) {
    const dashes = nameAt(border, "S") === "D" ? `[${operands(...numbersAt(border, "D")) || 3}] 0 d ` : "";
    const outline = nameAt(border, "S") === "U"
      ? `${operands(0, inset / 2)} m ${operands(width, inset / 2)} l`
      : `${operands(inset / 2, inset / 2, width - inset, height - inset)} re`;
    decoration += `${stroke.toUpperCase()} ${operands(inset)} w ${dashes}${outline} S\n`;
  }
  const align = ALIGNMENTS[inheritedNumber(widget, "Q") ?? numberAt(formOf(widget.context), "Q") ?? -1];
  return { width, height, turn, inset, style: styleOf(widget), align, decoration };
}

function colorOperator(components: number[]): string | undefined {
  const operator = FILL_OPERATORS[components.length];
  return operator && `${operands(...components)} ${operator}`;
}

/** The form's own font rarely has more than Latin, so the nearest of our families stands in for it. */
function styleOf(widget: PDFDict): TextStyle {
  const form = formOf(widget.context);
  const tokens = (textOf(inherited(widget, "DA") ?? valueAt(form, "DA")) ?? "").replaceAll("/", " /").trim().split(
    /\s+/,
  );
  const fontAt = tokens.lastIndexOf("Tf");
  const resource = tokens[fontAt - 2]?.slice(1) ?? "";
  const font = [widget, form].map((holder) => dictAt(dictAt(dictAt(holder, "DR"), "Font"), resource)).find(Boolean);
  const name = nameAt(font, "BaseFont") ?? resource;
  return {
    family: nearestFamily(name),
    size: Math.abs(Number(tokens[fontAt - 1])) || 0,
    color: colorIn(tokens),
    bold: /bold|^(He|Ti|Co)Bo/i.test(name),
    italic: /italic|oblique/i.test(name),
  };
}

function colorIn(tokens: string[]): Color {
  const at = tokens.findLastIndex((token) => Object.values(FILL_OPERATORS).includes(token));
  const count = { g: 1, rg: 3, k: 4 }[tokens[at]] ?? 0;
  const [a = 0, b = a, c = a, black] = tokens.slice(at - count, at).map((token) => Number(token) || 0);
  return [a, b, c].map((part) => black === undefined ? part : (1 - part) * (1 - black))
    .reduce((color, part) => color << 8 | Math.round(255 * Math.min(1, Math.max(0, part))), 0);
}
