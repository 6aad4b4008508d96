// Names what later revisions did to a signed one.
import type { PDFContext, PDFDict, PDFObject } from "pdf-lib";
import { formatPageRange } from "../../../model/page-range.ts";
import {
  type AcroField,
  fieldsOf,
  formOf,
  isWidget,
  leavesDrawingToViewer,
  signatureOf,
  valuesOf,
} from "../../core/fields.ts";
import { rectAt } from "../../core/geometry.ts";
import { asDict, catalogOf, dictAt, dictsAt, entriesAt, infoOf, key, nameAt } from "../../core/objects.ts";
import { pagesOf, type PdfPage } from "../../core/pages.ts";
import { listed, quoted } from "../../core/wording.ts";
import { Revisions } from "./revisions.ts";

export interface LaterChange {
  /** From the least to the most that a certifying signature can allow; it never allows `content`. */
  kind: "upkeep" | "signing" | "filling" | "commenting" | "content";
  description: string;
  /** The form fields that it concerns. */
  fields?: string[];
}

interface Revision {
  context: PDFContext;
  pages: PdfPage[];
  /** The page tree above the pages. */
  branches: PDFDict[];
  fields: Map<string, AcroField>;
  /** Every page that shows an annotation. */
  shownOn: Map<PDFDict, { page: PdfPage }[]>;
  /** The dictionaries that are compared one by one: the catalog and the page tree; the annotations and the fields. */
  backbone: PDFObject[];
  overlays: PDFObject[];
}

/** What changes in a field when it is filled. */
const FILLED_KEYS = ["V", "RV", "I", "AP", "AS", "DA", "M"];
const DRAWING_KEYS = ["Contents", "Resources", "Group"].map(key);
const FORM_UPKEEP_KEYS = ["Fields", "SigFlags", "NeedAppearances", "DR", "DA"];
const CATALOG_UPKEEP: Record<string, string | undefined> = {
  DSS: "Added validation data",
  Metadata: "Changed the metadata",
  StructTreeRoot: "Changed the tags",
  Extensions: undefined,
  Version: undefined,
};

export function changesBetween(signedContext: PDFContext, currentContext: PDFContext): LaterChange[] {
  const [signed, current] = [signedContext, currentContext].map(revisionOf);
  const backbone = [...signed.backbone, ...current.backbone];
  const revisions = new Revisions(
    signedContext,
    currentContext,
    new Set([...backbone, ...signed.overlays, ...current.overlays]),
  );
  // What a page draws with is content, whatever else the file lists it as.
  const drawing = new Revisions(signedContext, currentContext, new Set(backbone));
  const changes = [
    ...pageChanges(signed, current, revisions, drawing),
    ...fieldChanges(signed, current, revisions),
    ...defaultChanges(signed, current, revisions),
    ...documentChanges(signedContext, currentContext, revisions),
  ];
  return [...new Map(changes.map((change) => [change.description, change])).values()];
}

function revisionOf(context: PDFContext): Revision {
  const pages = pagesOf(context, { untouched: true }), fields = fieldsOf(context, pages);
  const branches = new Set([dictAt(catalogOf(context), "Pages")!]), leaves = new Set(pages.map(({ dict }) => dict));
  for (const branch of branches) {
    for (const kid of entriesAt(branch, "Kids").map((entry) => asDict(context.lookup(entry)))) {
      if (kid && !leaves.has(kid)) branches.add(kid);
    }
  }
  const shown = pages.flatMap((page) => annotationsOn(page).map((dict) => ({ dict, page })));
  return {
    context,
    pages,
    branches: [...branches],
    fields: new Map(fields.map((field) => [field.name, field])),
    shownOn: Map.groupBy(shown, ({ dict }) => dict),
    backbone: [catalogOf(context), ...branches, ...leaves],
    overlays: [...shown.map(({ dict }) => dict), ...fields.flatMap(dictsOf)],
  };
}

/** Viewers draw each of these, whatever type it says it has. */
function annotationsOn(page: PdfPage): PDFDict[] {
  return dictsAt(page.dict, "Annots");
}

function pageChanges(signed: Revision, current: Revision, revisions: Revisions, drawing: Revisions): LaterChange[] {
  const kept = signed.pages.length === current.pages.length &&
    signed.pages.every(({ ref }, at) => ref === current.pages[at].ref);
  if (!kept) return [{ kind: "content", description: "Added, removed, replaced or reordered pages" }];
  const differ = (before: PDFDict, after: PDFDict): boolean =>
    revisions.changedKeys(before, after, ["Annots", "Tabs"]).length > 0 ||
    DRAWING_KEYS.some((name) => drawing.differ(before.get(name), after.get(name)));
  const inheritAlike = signed.branches.length === current.branches.length &&
    !signed.branches.some((branch, at) => differ(branch, current.branches[at]));
  const where = (test: (before: PdfPage, after: PdfPage) => boolean): string =>
    formatPageRange(signed.pages.flatMap((page, index) => test(page, current.pages[index]) ? index : []));
  const content = where((a, b) => !inheritAlike || differ(a.dict, b.dict));
  const fieldWidgets = [signed, current].map(({ fields }) =>
    new Set([...fields.values()].flatMap((field) => field.widgets.map(({ dict }) => dict)))
  );
  const comments = where((...pages) => {
    // A widget that belongs to no field can show anything, like any other annotation.
    const [before, after] = pages.map((page, side) =>
      annotationsOn(page).filter((dict) => !fieldWidgets[side].has(dict))
    );
    return before.length !== after.length ||
      before.some((dict, at) => revisions.changedKeys(dict, after[at]).length > 0);
  });
  return [
    ...content ? [{ kind: "content", description: `Changed the content of page ${content}` } as const] : [],
    ...comments ? [{ kind: "commenting", description: `Changed comments or links on page ${comments}` } as const] : [],
  ];
}

const FIELD_CHANGES = {
  "Signed": "signing",
  // A new box can cover anything, as a comment can.
  "Added a visible signature,": "commenting",
  "Added a drawing in the unsigned field": "commenting",
  "Added a time stamp,": "upkeep",
  "Added the empty signature field": "signing",
  "Filled": "filling",
  "Redrew": "filling",
  "Added the field": "content",
  "Removed the field": "content",
  "Altered the field": "content",
} as const;

function fieldChanges(signed: Revision, current: Revision, revisions: Revisions): LaterChange[] {
  const names = new Set([...signed.fields.keys(), ...current.fields.keys()]);
  const byVerb = Map.groupBy(names, (name) => verbFor(name, signed, current, revisions));
  return [...byVerb].flatMap(([verb, fields]) =>
    verb ? { kind: FIELD_CHANGES[verb], description: `${verb} ${listed(fields.map(quoted))}`, fields } : []
  );
}

function verbFor(
  name: string,
  signed: Revision,
  current: Revision,
  revisions: Revisions,
): keyof typeof FIELD_CHANGES | undefined {
  const before = signed.fields.get(name), after = current.fields.get(name);
  if (!after) return "Removed the field";
  const signature = signatureOf(after);
  if (!before) {
    if (after.type !== "signature") return "Added the field";
    if (after.widgets.some(({ dict }) => rectAt(dict, "Rect") && (signature || dictAt(dict, "AP")))) {
      return signature ? "Added a visible signature," : "Added a drawing in the unsigned field";
    }
    if (!signature) return "Added the empty signature field";
    return nameAt(signature, "SubFilter") === "ETSI.RFC3161" ? "Added a time stamp," : "Signed";
  }
  const [old, now] = [before, after].map(dictsOf);
  const moved = placesOf(signed, before) !== placesOf(current, after);
  if (moved || old.length !== now.length) return "Altered the field";
  const keys = old.flatMap((dict, at) => revisions.changedKeys(dict, now[at], isWidget(dict) ? [] : ["Kids"]));
  if (keys.length === 0) return undefined;
  if (before.type === "signature") {
    const onlySigned = signature && !signatureOf(before) &&
      keys.every((key) => [...FILLED_KEYS, "F", "Ff"].includes(key));
    return onlySigned ? "Signed" : "Altered the field";
  }
  if (keys.some((key) => !FILLED_KEYS.includes(key))) return "Altered the field";
  return valuesOf(before).join("\n") === valuesOf(after).join("\n") ? "Redrew" : "Filled";
}

function placesOf({ shownOn }: Revision, { widgets }: AcroField): string {
  return widgets.map(({ dict }) => shownOn.get(dict)?.map(({ page }) => page.ref).join()).join(";");
}

/** Viewers draw the fields by the form's defaults. Fillers add fonts to these, which changes no field. */
function defaultChanges(signed: Revision, current: Revision, revisions: Revisions): LaterChange[] {
  const forms = [signed, current].map(({ context }) => formOf(context));
  const [style, newStyle] = forms.map((form) => form?.get(key("DA")));
  const [fonts, newFonts] = forms.map((form) => dictAt(dictAt(form, "DR"), "Font"));
  const changed = (style && revisions.differ(style, newStyle)) ||
    fonts?.entries().some(([name, font]) => revisions.differ(font, newFonts?.get(name))) ||
    (leavesDrawingToViewer(current.context) && !leavesDrawingToViewer(signed.context));
  const fields = [...signed.fields.values()].filter(({ type }) => type !== "signature").map(({ name }) => name);
  return changed && fields.length > 0
    ? [{ kind: "filling", description: "Changed how the form is drawn", fields }]
    : [];
}

/** A field's own dictionaries, and the ancestors from which it inherits. */
function dictsOf(field: AcroField): PDFDict[] {
  const dicts = new Set([...field.dicts, ...field.widgets.map(({ dict }) => dict)]);
  for (const dict of dicts) dicts.add(dictAt(dict, "Parent") ?? dict);
  return [...dicts];
}

function documentChanges(signed: PDFContext, current: PDFContext, revisions: Revisions): LaterChange[] {
  const keys = revisions.changedKeys(catalogOf(signed), catalogOf(current), ["AcroForm"]);
  keys.push(...revisions.changedKeys(formOf(signed), formOf(current), FORM_UPKEEP_KEYS));
  if (revisions.changedKeys(infoOf(signed), infoOf(current), ["ModDate", "Producer"]).length > 0) keys.push("Metadata");
  return keys.flatMap((name): LaterChange | [] => {
    if (!Object.hasOwn(CATALOG_UPKEEP, name)) {
      return { kind: "content", description: `Changed the file's ${quoted(name)} entry` };
    }
    return CATALOG_UPKEEP[name] ? { kind: "upkeep", description: CATALOG_UPKEEP[name] } : [];
  });
}
