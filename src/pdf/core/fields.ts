import {
  PDFArray,
  PDFBool,
  type PDFContext,
  type PDFDict,
  PDFName,
  PDFNumber,
  type PDFObject,
  PDFRawStream,
} from "pdf-lib";
import {
  asDict,
  catalogOf,
  decodeText,
  dictAt,
  dictsAt,
  ensureDict,
  entriesAt,
  key,
  nameAt,
  numberAt,
  put,
  refFinder,
  textAt,
  textOf,
  valueAt,
} from "./objects.ts";
import { annotationsOf, isBackbone, pagesOf, type PdfPage } from "./pages.ts";
import { decodeStream } from "./streams.ts";

export type FieldType = "text" | "checkbox" | "radio" | "dropdown" | "list" | "signature" | "button";

export interface Widget {
  dict: PDFDict;
  /** Counted from 0. Unset for a widget that no page shows. */
  pageIndex?: number;
}

export interface AcroField {
  /** The full name, its parts joined by dots. */
  name: string;
  type: FieldType;
  flags: number;
  /** Where the value is held. Several, when a file repeats a name. */
  dicts: PDFDict[];
  widgets: Widget[];
}

export interface Option {
  /** What the field stores. */
  value: string;
  /** What it shows. */
  label: string;
}

export const FLAG = {
  readOnly: 1,
  required: 2,
  multiline: 1 << 12,
  password: 1 << 13,
  radio: 1 << 15,
  pushButton: 1 << 16,
  combo: 1 << 17,
  editable: 1 << 18,
  multiple: 1 << 21,
  comb: 1 << 24,
} as const;

export const OFF = key("Off");

/** The annotation flags Hidden and NoView. */
const UNSEEN = 2 | 32;
/** Ends a walk up a chain of parents that loops. */
const MAX_DEPTH = 100;

export function formOf(context: PDFContext): PDFDict | undefined {
  return dictAt(catalogOf(context), "AcroForm");
}

/** Such a form asks viewers to ignore its fields' appearances and draw their own. */
export function leavesDrawingToViewer(context: PDFContext): boolean {
  return valueAt(formOf(context), "NeedAppearances") === PDFBool.True;
}

export function isWidget(annotation: PDFDict): boolean {
  return nameAt(annotation, "Subtype") === "Widget";
}

export function isHidden(widget: PDFDict): boolean {
  return ((numberAt(widget, "F") ?? 0) & UNSEEN) !== 0;
}

/** The dictionary and its ancestors, nearest first. */
function lineageOf(dict: PDFDict): PDFDict[] {
  const lineage = [dict];
  for (
    let at = dictAt(dict, "Parent");
    at && !isBackbone(at) && lineage.length < MAX_DEPTH;
    at = dictAt(at, "Parent")
  ) {
    lineage.push(at);
  }
  return lineage;
}

export function inherited(dict: PDFDict, name: string): PDFObject | undefined {
  return valueAt(lineageOf(dict).find((node) => valueAt(node, name)), name);
}

export function inheritedNumber(dict: PDFDict, name: string): number | undefined {
  const value = inherited(dict, name);
  return value instanceof PDFNumber ? value.asNumber() : undefined;
}

/** The tops of the field tree, with those that only a page's widget leads to: other tools leave such orphans. */
export function rootFields(context: PDFContext, pages: PdfPage[]): PDFDict[] {
  const known = [...dictsAt(formOf(context), "Fields"), ...pages.flatMap(annotationsOf).filter(isWidget)];
  return [...new Set(known.map((dict) => lineageOf(dict).at(-1)!))].filter((root) => !isBackbone(root));
}

/** Makes the form list every root field, and returns these. */
export function adoptOrphans(context: PDFContext, pages: PdfPage[]): PDFDict[] {
  const roots = rootFields(context, pages);
  if (roots.length > 0) put(ensureDict(catalogOf(context), "AcroForm"), "Fields", roots.map(refFinder(context)));
  return roots;
}

/** Every node at or under the roots, parents first. */
export function fieldNodes(roots: PDFDict[]): Set<PDFDict> {
  const nodes = new Set<PDFDict>();
  const visit = (node: PDFDict): void => {
    if (nodes.has(node) || isBackbone(node)) return;
    nodes.add(node);
    dictsAt(node, "Kids").forEach(visit);
  };
  roots.forEach(visit);
  return nodes;
}

export function fieldsOf(context: PDFContext, pages: PdfPage[] = pagesOf(context)): AcroField[] {
  const pageIndices = new Map<PDFDict, number>();
  pages.forEach((page, index) => annotationsOf(page).filter(isWidget).forEach((dict) => pageIndices.set(dict, index)));
  const fields = new Map<string, AcroField>();
  for (const leaf of new Set([...fieldNodes(rootFields(context, pages)), ...pageIndices.keys()])) {
    if (entriesAt(leaf, "Kids").length > 0) continue;
    const named = lineageOf(leaf).filter((node) => textAt(node, "T") !== undefined);
    const flags = inheritedNumber(leaf, "Ff") ?? 0;
    const type = typeOf(leaf, flags);
    if (!type || named.length === 0) continue;
    const name = named.map((node) => textAt(node, "T")).reverse().join(".");
    const field = fields.get(name) ?? { name, type, flags, dicts: [], widgets: [] };
    fields.set(name, field);
    if (field.dicts.at(-1) !== named[0]) field.dicts.push(named[0]);
    if (valueAt(leaf, "Rect")) field.widgets.push({ dict: leaf, pageIndex: pageIndices.get(leaf) });
  }
  return [...fields.values()];
}

function typeOf(dict: PDFDict, flags: number): FieldType | undefined {
  const types: Record<string, FieldType> = {
    Tx: "text",
    Sig: "signature",
    Ch: flags & FLAG.combo ? "dropdown" : "list",
    Btn: flags & FLAG.pushButton ? "button" : flags & FLAG.radio ? "radio" : "checkbox",
  };
  return types[String(inherited(dict, "FT")).slice(1)];
}

export function isToggle(field: AcroField): boolean {
  return field.type === "checkbox" || field.type === "radio";
}

/** An attribute that some producers put on the widget and others on the field. */
export function attributeOf(field: AcroField, name: string): PDFObject | undefined {
  return inherited(field.dicts[0], name) ?? valueAt(field.widgets[0]?.dict, name);
}

export function maxLengthOf(field: AcroField): number | undefined {
  const length = attributeOf(field, "MaxLen");
  return length instanceof PDFNumber && length.asNumber() > 0 ? length.asNumber() : undefined;
}

/** The name of the appearance that a check box or radio button shows when it is on. */
export function onStateOf(widget: Widget): PDFName {
  const appearances = dictAt(widget.dict, "AP");
  const states = [dictAt(appearances, "N"), dictAt(appearances, "D")].flatMap((dict) => dict?.keys() ?? []);
  return [...states, valueAt(widget.dict, "AS")].filter((state) => state instanceof PDFName)
    .find((state) => state !== OFF) ?? key("Yes");
}

/** A choice's options; for check boxes and radio buttons, one for each widget. */
export function optionsOf(field: AcroField): Option[] {
  const listed = attributeOf(field, "Opt");
  const { context } = field.dicts[0];
  const options = (listed instanceof PDFArray ? listed.asArray() : []).map((entry) => {
    const item = context.lookup(entry);
    const [value = "", label = value] = (item instanceof PDFArray ? item.asArray() : [item])
      .map((part) => textOf(context.lookup(part)));
    return { value, label };
  });
  if (!isToggle(field)) return options;
  // Buttons that can be chosen apart may export the same value, and are then told apart by a number.
  const statesByValue = new Map<string, string[]>();
  return field.widgets.map((widget, index) => {
    const state = textOf(onStateOf(widget))!, exported = options[index]?.value ?? state;
    const states = statesByValue.get(exported) ?? [];
    statesByValue.set(exported, states);
    const rank = states.indexOf(state) + 1 || states.push(state), value = rank > 1 ? `${exported} (${rank})` : exported;
    return { value, label: value };
  });
}

/** What the field holds: nothing, one text, or several for a list. */
export function valuesOf(field: AcroField): string[] {
  const stored = attributeOf(field, "V");
  if (isToggle(field)) {
    const on = field.widgets.findIndex((widget) =>
      textOf(onStateOf(widget)) === textOf(stored ?? valueAt(widget.dict, "AS"))
    );
    return on < 0 ? [] : [optionsOf(field)[on].value];
  }
  if (stored instanceof PDFRawStream) return [decodeText(decodeStream(stored) ?? new Uint8Array())];
  return (stored instanceof PDFArray ? stored.asArray() : [stored])
    .map((item) => textOf(field.dicts[0].context.lookup(item)) ?? "").filter(Boolean);
}

/** The signature that a signature field holds. */
export function signatureOf(field: AcroField): PDFDict | undefined {
  return field.type === "signature" ? asDict(attributeOf(field, "V")) : undefined;
}
