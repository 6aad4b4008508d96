import type { PDFContext, PDFDict, PDFRef } from "pdf-lib";
import type { Frame } from "../../../model/frames.ts";
import type { Warning } from "../../../model/warning.ts";
import { OverlayWriter } from "../../write/overlay.ts";
import { missingGlyphWarnings, withNewlines } from "../lettering.ts";
import { dictAt, put, remove, streamAt, textAt } from "../../core/objects.ts";
import { listed, quoted } from "../../core/wording.ts";
import { appearanceOf, markOf } from "./appearance.ts";
import { comb, type FieldText, listBox, multiline, singleLine } from "./field-text.ts";
import {
  type AcroField,
  FLAG,
  formOf,
  isHidden,
  isToggle,
  leavesDrawingToViewer,
  maxLengthOf,
  OFF,
  onStateOf,
  optionsOf,
  valuesOf,
  type Widget,
} from "../../core/fields.ts";
import { lookOf, type WidgetLook } from "./look.ts";
import { displayOf } from "./formats.ts";

const NEGATIVE_COLOR = 0xff0000;

/**
 * Draws the changed fields, and any that the form left to the viewer. The file then tells viewers to use these
 * drawings: left to themselves they use the form's font, and show other scripts as blanks.
 */
export function redrawFields(
  context: PDFContext,
  fields: AcroField[],
  changed: Set<AcroField>,
  flattening = false,
): Warning[] {
  const redrawsAll = leavesDrawingToViewer(context);
  const overlay = new OverlayWriter(context);
  const warnings: Warning[] = [];
  const misfits = { shrunk: new Set<string>(), overflows: new Set<string>() };
  for (const field of fields.filter(({ type }) => type !== "signature")) {
    const missing: number[] = [];
    for (const widget of field.widgets) {
      const look = lookOf(widget.dict);
      if (!look) continue;
      const draw = (frames: Frame[]): PDFRef => appearanceOf(context, overlay, look, frames);
      if (isToggle(field)) {
        completeToggle(field, widget, look, draw);
        continue;
      }
      const isStale = changed.has(field) || redrawsAll;
      const isDrawn = streamAt(dictAt(widget.dict, "AP"), "N");
      if (field.type === "button" && isDrawn) continue;
      const text = textFor(field, widget.dict, look);
      const fit = isHidden(widget.dict) ? "fits" : text.fit;
      if (fit === "overflows") misfits.overflows.add(quoted(field.name));
      // In a live field, text that is cut off can still be scrolled to.
      if (isDrawn && !isStale && !(flattening && fit === "shrunk")) continue;
      put(widget.dict, "AP", { N: draw(text.frames) });
      missing.push(...text.missing);
      if (fit === "shrunk") misfits.shrunk.add(quoted(field.name));
    }
    warnings.push(...missingGlyphWarnings(missing, `the field ${quoted(field.name)}`));
  }
  overlay.finish();
  remove(formOf(context), "NeedAppearances");
  return [...warnings, ...misfitWarnings([...misfits.shrunk], [...misfits.overflows])];
}

function misfitWarnings(shrunk: string[], overflowing: string[]): Warning[] {
  return ([
    ["text_shrunk", shrunk, "Set smaller than the form asks, so that it fits"],
    ["text_overflow", overflowing, "Too long to show in full, though the field holds all of it"],
  ] as const).filter(([, names]) => names.length > 0)
    .map(([code, names, problem]) => ({ code, message: `${problem}: ${listed(names)}. Shorten the value.` }));
}

/** Keeps the form's own marks, and supplies one only where there is none. */
function completeToggle(field: AcroField, widget: Widget, look: WidgetLook, draw: (frames: Frame[]) => PDFRef): void {
  const on = onStateOf(widget);
  if (dictAt(dictAt(widget.dict, "AP"), "N")?.has(on)) return;
  const states = widget.dict.context.obj({ Off: draw([]) });
  states.set(on, draw(markOf(look, field.type === "radio")));
  put(widget.dict, "AP", { N: states });
  put(widget.dict, "AS", valuesOf(field)[0] === optionsOf(field)[field.widgets.indexOf(widget)].value ? on : OFF);
}

function textFor(field: AcroField, widget: PDFDict, look: WidgetLook): FieldText {
  if (field.type === "button") {
    return singleLine(textAt(dictAt(widget, "MK"), "CA") ?? "", { ...look, align: "center" });
  }
  const values = valuesOf(field), options = optionsOf(field);
  if (field.type === "list") {
    const selected = [...options.keys()].filter((index) => values.includes(options[index].value));
    return listBox(options.map(({ label }) => label), selected, look);
  }
  if (values.length === 0) return { frames: [], missing: [], fit: "fits" };
  let text = withNewlines(options.find(({ value }) => value === values[0])?.label ?? values[0]);
  if (field.type === "dropdown") return singleLine(text, look);
  const display = displayOf(field, text);
  text = display.text;
  if (display.red) look = { ...look, style: { ...look.style, color: NEGATIVE_COLOR } };
  if (field.flags & FLAG.password) text = "•".repeat([...text].length);
  if (field.flags & FLAG.multiline) return multiline(text, look);
  const cellCount = field.flags & FLAG.comb && maxLengthOf(field);
  return cellCount ? comb(text, look, cellCount) : singleLine(text.replaceAll("\n", " "), look);
}
