import { PDFArray, type PDFContext, type PDFDict, PDFName, type PDFObject } from "pdf-lib";
import type { Warning } from "../../../model/warning.ts";
import {
  asDict,
  catalogOf,
  dictAt,
  dictsAt,
  entriesAt,
  itemsAt,
  key,
  nameAt,
  put,
  refFinder,
  textAt,
  valueAt,
} from "../../core/objects.ts";
import type { PdfPage } from "../../core/pages.ts";
import { structureUnder } from "../../core/tags.ts";
import { treeKey, treeKeyString } from "../../core/trees.ts";
import { listed } from "../../core/wording.ts";
import { DistinctNames } from "./distinct.ts";
import { indexTree, isElement, kidsOf } from "./tag-tree.ts";

/** Puts the inputs' structure trees under one Document element. */
export function mergeTags(context: PDFContext, catalogs: PDFDict[], pages: PdfPage[]): Warning[] {
  const catalog = catalogOf(context), refOf = refFinder(context);
  const tagged = catalogs.filter((each) => dictAt(each, "StructTreeRoot"));
  if (tagged.length === 0 || catalogs.length === 1) return [];
  const root = context.obj({ Type: "StructTreeRoot" }), ids = new DistinctNames();
  const [roles, classes] = [context.obj({}), context.obj({})], tops: PDFDict[] = [], namespaces: PDFObject[] = [];
  for (const part of tagged) {
    const own = dictAt(part, "StructTreeRoot")!, elements = [...structureUnder(own)].filter(isElement);
    adoptMap(roles, dictAt(own, "RoleMap"), elements.filter((element) => !valueAt(element, "NS")), "S");
    adoptMap(classes, dictAt(own, "ClassMap"), elements, "C");
    renameIds(elements, ids);
    namespaces.push(...entriesAt(own, "Namespaces"));
    for (const top of kidsOf(own).filter(isElement)) {
      if (!valueAt(top, "Lang") && textAt(part, "Lang") !== textAt(catalog, "Lang")) {
        put(top, "Lang", valueAt(part, "Lang"));
      }
      tops.push(top);
    }
  }
  const NS = tops.find((top) => nameAt(top, "S") === "Document")?.get(key("NS"));
  put(root, "K", [context.register(context.obj({ Type: "StructElem", S: "Document", NS, K: tops.map(refOf) }))]);
  if (roles.keys().length > 0) put(root, "RoleMap", roles);
  if (classes.keys().length > 0) put(root, "ClassMap", classes);
  if (namespaces.length > 0) put(root, "Namespaces", namespaces);
  put(catalog, "StructTreeRoot", context.register(root));
  put(catalog, "MarkInfo", valueAt(tagged[0], "MarkInfo"));
  indexTree(context, root, pages);

  const untagged = catalogs.flatMap((each, index) => tagged.includes(each) ? [] : `${index + 1}`);
  if (untagged.length === 0) return [];
  const message =
    `Input ${listed(untagged)} has no tags and the others have, so a screen reader may pass over its pages. ` +
    "If that matters, merge a tagged copy of it.";
  return [{ code: "partly_tagged", message }];
}

/** Adds an input's roles or classes. One that an earlier input defines otherwise gets a new name, in its elements too. */
function adoptMap(merged: PDFDict, own: PDFDict | undefined, elements: PDFDict[], entry: "S" | "C"): void {
  const renamed = new Map<PDFObject | undefined, PDFName>();
  const differs = (name: PDFName, value: PDFObject): boolean =>
    merged.has(name) && String(merged.lookup(name)) !== String(merged.context.lookup(value));
  for (const [name, value] of own?.entries() ?? []) {
    let free = name;
    for (let suffix = 2; differs(free, value) || (free !== name && own!.has(free)); suffix++) {
      free = PDFName.of(`${name.asString().slice(1)}_${suffix}`);
    }
    if (free !== name) renamed.set(name, free);
  }
  const rename = (value: PDFObject | undefined): PDFObject | undefined => renamed.get(value) ?? value;
  for (const [name, value] of own?.entries() ?? []) merged.set(renamed.get(name) ?? name, rename(value)!);
  for (const element of renamed.size > 0 ? elements : []) {
    const value = valueAt(element, entry);
    put(element, entry, value instanceof PDFArray ? value.asArray().map(rename) : rename(value));
  }
}

/** Table cells name their headers by these. */
function renameIds(elements: PDFDict[], ids: DistinctNames): void {
  const rename = ids.forInput(elements.flatMap((element) => treeKey(valueAt(element, "ID")) ?? []));
  const renamed = (id: PDFObject | undefined): PDFObject | undefined => {
    const name = treeKey(id);
    return name === undefined ? undefined : treeKeyString(rename(name));
  };
  for (const element of elements) put(element, "ID", renamed(valueAt(element, "ID")));
  for (const attributes of new Set(elements.flatMap((each) => asDict(valueAt(each, "A")) ?? dictsAt(each, "A")))) {
    if (valueAt(attributes, "Headers")) put(attributes, "Headers", itemsAt(attributes, "Headers").map(renamed));
  }
}
