// What form fields hold. A file need not draw it: viewers do so themselves where a field has no appearance.
import { Attached } from "../../model/attached.ts";
import type { Rect } from "../../model/frames.ts";
import { type Glyph, glyphBox, type PageContent } from "../content/page-content.ts";
import { type AcroField, fieldsOf, FLAG, isHidden, isToggle, optionsOf, valuesOf } from "../core/fields.ts";
import type { Objects } from "../core/load.ts";
import { nameAt, valueAt } from "../core/objects.ts";
import { shownBoxOf } from "../core/shown.ts";
import { boxOf, edgesOf, holdsCentre } from "../structure/bounds.ts";
import { SpatialIndex } from "../structure/spatial-index.ts";
import { uprightRun } from "../structure/text/upright.ts";

export interface FieldValue {
  name: string;
  text: string;
  box: Rect;
  /** A ticked box or a chosen radio button. */
  isTick: boolean;
}

const TICK = "☑";
const FONT = { name: "", weight: 400, italic: false, monospace: false, ascent: 0.8, descent: 0.2, spaceWidth: 0.25 };
/** In points. */
const MAX_SIZE = 10;
/** In ems. */
const [ADVANCE, LEADING] = [0.5, 1.2];

const known = new Attached<Objects, Map<number, FieldValue[]>>();

/** Those that a viewer shows on the page. */
export function fieldValuesOn(objects: Objects, index: number): FieldValue[] {
  if (!valueAt(objects.pages[index].dict, "Annots")) return [];
  if (!known.get(objects)) known.set(objects, valuesByPage(objects));
  return known.get(objects)!.get(index) ?? [];
}

function valuesByPage({ context, pages }: Objects): Map<number, FieldValue[]> {
  const values = fieldsOf(context, pages).flatMap((field) => {
    const isTick = isToggle(field), text = isTick ? TICK : textOf(field);
    return field.widgets.flatMap(({ dict, pageIndex: index }) => {
      if (!text || index === undefined || isHidden(dict) || (isTick && (nameAt(dict, "AS") ?? "Off") === "Off")) {
        return [];
      }
      const box = shownBoxOf(dict, pages[index].dict) ?? { x: 0, y: 0, width: 0, height: 0 };
      return { index, name: field.name, text, box: boxOf(edgesOf(box)), isTick };
    });
  });
  return Map.groupBy(values, ({ index }) => index);
}

function textOf(field: AcroField): string {
  if (field.type === "signature" || (field.type === "text" && field.flags & FLAG.password)) return "";
  const labels = new Map(optionsOf(field).map(({ value, label }) => [value, label]));
  return valuesOf(field).map((value) => labels.get(value) ?? value).join("\n");
}

/** Adds the values for which the page has no letters, each in its field's box. */
export function withFieldValues(content: PageContent, objects: Objects, index: number): PageContent {
  const values = fieldValuesOn(objects, index).filter(({ box }) => box.width > 0 && box.height > 0);
  if (values.length === 0) return content;
  const drawn = new SpatialIndex(
    content.glyphs.filter(({ run, text }) => run.annotation === "Widget" && text.trim())
      .map((glyph) => edgesOf(glyphBox(glyph))),
  );
  const isDrawn = ({ box }: FieldValue): boolean =>
    drawn.touching(edgesOf(box)).some((it) => holdsCentre(edgesOf(box), it));
  const order = (content.glyphs.at(-1)?.run.order ?? 0) + 1;
  const added = values.filter((value) => !isDrawn(value)).flatMap((value, at) => glyphsOf(value, order + at));
  return { ...content, glyphs: content.glyphs.concat(added) };
}

/** Small enough to keep within the box, and so clear of the words beside it. */
function glyphsOf({ text, box }: FieldValue, order: number): Glyph[] {
  const lines = text.split(/[\r\n]+/).map((line) => [...line.replace(/\s+/g, " ")]);
  const longest = lines.reduce((most, { length }) => Math.max(most, length), 0);
  const ems = 1 + (lines.length - 1) * LEADING;
  const size = Math.min(MAX_SIZE, box.height / ems, box.width / (longest + 1) / ADVANCE);
  const advance = size * ADVANCE;
  const run = { ...uprightRun(FONT, size, order), annotation: "Widget" };
  const top = box.y + (box.height - ems * size) / 2;
  return lines.flatMap((letters, row) =>
    letters.map((text, at) => ({
      text,
      x: box.x + (at + 0.5) * advance,
      y: top + (row * LEADING + FONT.ascent) * size,
      advance,
      run,
      hidden: undefined,
      recognised: false,
      doubtful: false,
    }))
  );
}
