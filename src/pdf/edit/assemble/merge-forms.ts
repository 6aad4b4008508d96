import { type PDFContext, PDFDict, PDFName } from "pdf-lib";
import type { Warning } from "../../../model/warning.ts";
import { exactTextString } from "../../write/strings.ts";
import { adoptOrphans, fieldNodes, formOf } from "../../core/fields.ts";
import {
  dictAt,
  dictsAt,
  ensureDict,
  entriesAt,
  itemsAt,
  type Literal,
  put,
  textAt,
  textOf,
  valueAt,
} from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import { treeKey, treeKeyString } from "../../core/trees.ts";
import { listed, quoted } from "../../core/wording.ts";
import { DistinctNames } from "./distinct.ts";

/** Readies one form after another to stand in the same file. */
export class FormMerger {
  readonly #fieldNames = new DistinctNames();
  readonly #fontNames = new DistinctNames();

  /** Gives the form's fields and fonts names that no earlier form has, and makes it independent of its defaults. */
  prepare(context: PDFContext, pages: PdfPage[]): Warning[] {
    const roots = adoptOrphans(context, pages);
    if (roots.length === 0) return [];
    const form = formOf(context)!;
    for (const root of roots) {
      for (const name of ["DA", "Q"]) if (!valueAt(root, name)) put(root, name, valueAt(form, name));
    }
    const holders = new Set([...fieldNodes(roots), ...pages.flatMap(annotationsOf)]);
    this.#renameFonts(form, holders);
    const renamed = this.#renameFields(roots);
    if (renamed.size === 0) return [];
    const actions = new Set([...holders].flatMap((holder) => dictAt(holder, "A") ?? []));
    for (const action of actions) renameInAction(action, renamed);
    const scripted = [...holders].some((holder) => dictAt(holder, "AA"));
    const message = "Renamed form fields whose names an earlier input uses: " +
      listed([...renamed].map(([from, to]) => `${quoted(from)} is now ${quoted(to)}`)) +
      `${scripted ? ". The form's scripts still use the old names" : ""}. Use the new names in fill_form.`;
    return [{ code: "fields_renamed", message }];
  }

  #renameFields(roots: PDFDict[]): Map<string, string> {
    const named = new Set(roots);
    for (const node of named) {
      if (textAt(node, "T") === undefined) dictsAt(node, "Kids").forEach((kid) => named.add(kid));
    }
    const rename = this.#fieldNames.forInput([...named].flatMap((node) => textAt(node, "T") ?? []));
    const renamed = new Map<string, string>();
    for (const node of named) {
      const name = textAt(node, "T");
      if (name === undefined || rename(name) === name) continue;
      renamed.set(name, rename(name));
      put(node, "T", exactTextString(rename(name)));
    }
    return renamed;
  }

  /** Two forms may mean different fonts by one name. */
  #renameFonts(form: PDFDict, holders: Set<PDFDict>): void {
    const fonts = dictAt(dictAt(form, "DR"), "Font")?.entries() ?? [];
    const rename = this.#fontNames.forInput(fonts.map(([name]) => name.asString()));
    const distinct = form.context.obj({});
    for (const [name, font] of fonts) distinct.set(PDFName.of(rename(name.asString()).slice(1)), font);
    // A new dictionary, since the pages may share the old one.
    put(form, "DR", { Font: distinct, Encoding: valueAt(dictAt(form, "DR"), "Encoding") });
    for (const holder of [form, ...holders]) {
      const appearance = treeKey(valueAt(holder, "DA"));
      if (appearance) put(holder, "DA", treeKeyString(appearance.replace(/\/[^\s/]+(?=\s+\S+\s+Tf)/g, rename)));
    }
  }
}

/** Reset, submit and hide actions may list fields by name. */
function renameInAction(action: PDFDict, renamed: Map<string, string>): void {
  const follow = (name: string): Literal => exactTextString(name.replace(/^[^.]*/, (top) => renamed.get(top) ?? top));
  for (const list of ["Fields", "T"]) {
    const single = textAt(action, list);
    const entries = entriesAt(action, list);
    if (single !== undefined) put(action, list, follow(single));
    else if (entries.length > 0) {
      put(action, list, itemsAt(action, list).map((item, at) => textOf(item) ? follow(textOf(item)!) : entries[at]));
    }
  }
}

/** One form of the prepared forms in these catalogs. */
export function mergedForm(catalogs: PDFDict[]): Literal {
  const forms = catalogs.flatMap((catalog) => dictAt(catalog, "AcroForm") ?? [])
    .filter((form) => entriesAt(form, "Fields").length > 0);
  if (forms.length < 2) return forms[0];
  const merged = forms[0].clone();
  const fonts = forms.flatMap((form) => dictAt(dictAt(form, "DR"), "Font")?.entries() ?? []);
  put(ensureDict(merged, "DR"), "Font", PDFDict.fromMapWithContext(new Map(fonts), merged.context));
  for (const list of ["Fields", "CO"]) {
    const entries = forms.flatMap((form) => entriesAt(form, list));
    put(merged, list, entries.length > 0 ? entries : undefined);
  }
  return merged;
}
