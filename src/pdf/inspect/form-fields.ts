import type { Rect } from "../../model/frames.ts";
import { checkpoint } from "../../workers/task.ts";
import { watched } from "../../workers/watchdog.ts";
import type { Objects } from "../core/load.ts";
import { shownBoxOf } from "../core/shown.ts";
import type { PrintedLabels } from "./labels.ts";
import { textAt, textOf } from "../core/objects.ts";
import {
  type AcroField,
  attributeOf,
  fieldsOf,
  type FieldType,
  FLAG,
  isToggle,
  maxLengthOf,
  optionsOf,
  valuesOf,
  type Widget,
} from "../core/fields.ts";

/** A field as an agent sees it. `fill_form` takes these names and options. */
export interface FormField {
  name: string;
  type: FieldType;
  /** The tool tip or, failing that, the printed words beside it. */
  label?: string;
  value?: string | string[];
  options?: string[];
  /** What the page shows for each option, where that differs. */
  option_labels?: string[];
  page_number?: number;
  box?: Rect;
  max_length?: number;
  multiline?: true;
  multiple?: true;
  read_only?: true;
  required?: true;
}

/** Reads the printed words of a widget's page, the first time that they are asked for. */
type LabelsFor = (widget: Widget) => PrintedLabels | undefined;

export async function listFormFields({ context, pages }: Objects): Promise<FormField[]> {
  const fields = fieldsOf(context, pages), read = new Map<number, PrintedLabels | undefined>();
  const labels = fields.some((field) => !toolTipOf(field) || field.type === "radio")
    ? await import("./labels.ts")
    : undefined;
  await watched();
  const labelsFor: LabelsFor = ({ pageIndex }) => {
    checkpoint();
    if (pageIndex !== undefined && !read.has(pageIndex)) {
      read.set(pageIndex, labels?.printedLabelsOf(pages[pageIndex].dict));
    }
    return read.get(pageIndex!);
  };
  return fields.map((field) => describeField(field, pages, labelsFor));
}

function toolTipOf(field: AcroField): string | undefined {
  const tip = textOf(attributeOf(field, "TU"))?.trim();
  return tip === field.name ? undefined : tip;
}

/** Where each button has a tip of its own, that is surer than the words beside it. */
function buttonTipsOf({ widgets }: AcroField): string[] | undefined {
  const tips = widgets.map(({ dict }) => textAt(dict, "TU")?.trim() ?? "");
  return tips.every(Boolean) && new Set(tips).size === tips.length ? tips : undefined;
}

function describeField(field: AcroField, pages: Objects["pages"], labelsFor: LabelsFor): FormField {
  const { name, type, flags, widgets } = field, widget = widgets.find(({ pageIndex }) => pageIndex !== undefined);
  const listed: FormField = { name, type },
    isGroup = isToggle(field) && new Set(optionsOf(field).map(({ value }) => value)).size > 1;
  const label = toolTipOf(field) ||
    (widget && type !== "button" &&
      labelsFor(widget)?.[isToggle(field) && !isGroup ? "ofOption" : "ofEntry"](widget.dict));
  if (label && label !== name) listed.label = label;
  if (type !== "signature" && type !== "button") {
    const values = valuesOf(field);
    listed.value = values.length > 1 ? values : values[0] ?? (isToggle(field) ? "Off" : "");
    const tips = isGroup ? buttonTipsOf(field) : undefined;
    const printed = (at: number): string | undefined =>
      tips ? tips[at] : isGroup ? labelsFor(widgets[at])?.ofOption(widgets[at].dict) : undefined;
    const options = [...new Map(optionsOf(field).map((option, at) => [option.value, printed(at) ?? option.label]))];
    if (options.length > 0) listed.options = options.map(([value]) => value);
    if (options.some(([value, shown]) => value !== shown)) listed.option_labels = options.map(([, shown]) => shown);
  }
  if (widget) listed.page_number = widget.pageIndex! + 1;
  const box = widget && shownBoxOf(widget.dict, pages[widget.pageIndex!].dict);
  if (box) {
    listed.box = { x: rounded(box.x), y: rounded(box.y), width: rounded(box.width), height: rounded(box.height) };
  }
  if (type === "text" && maxLengthOf(field)) listed.max_length = maxLengthOf(field);
  if (type === "text" && flags & FLAG.multiline) listed.multiline = true;
  if (type === "list" && flags & FLAG.multiple) listed.multiple = true;
  if (flags & FLAG.readOnly) listed.read_only = true;
  if (flags & FLAG.required) listed.required = true;
  return listed;
}

function rounded(length: number): number {
  return Math.round(length * 10) / 10;
}
