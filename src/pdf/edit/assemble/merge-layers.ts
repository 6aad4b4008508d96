import type { PDFDict, PDFObject } from "pdf-lib";
import { exactTextString } from "../../write/strings.ts";
import { dictAt, entriesAt, type Literal, nameAt, valueAt } from "../../core/objects.ts";

/** The optional content of several catalogs as one, with each layer shown or hidden as it was. */
export function mergedLayers(catalogs: PDFDict[]): Literal {
  const all = catalogs.flatMap((catalog) => dictAt(catalog, "OCProperties") ?? []);
  if (all.length < 2) return all[0];
  const gather = (name: string): PDFObject[] => all.flatMap((properties) => entriesAt(dictAt(properties, "D"), name));
  return {
    OCGs: all.flatMap((properties) => entriesAt(properties, "OCGs")),
    Configs: all.flatMap((properties) => entriesAt(properties, "Configs")),
    D: {
      Name: valueAt(dictAt(all[0], "D"), "Name") ?? exactTextString("Default"),
      OFF: all.flatMap(hiddenLayers),
      Order: gather("Order"),
      RBGroups: gather("RBGroups"),
      Locked: gather("Locked"),
      AS: gather("AS"),
    },
  };
}

function hiddenLayers(properties: PDFDict): PDFObject[] {
  const view = dictAt(properties, "D");
  if (nameAt(view, "BaseState") !== "OFF") return entriesAt(view, "OFF");
  const shown = new Set(entriesAt(view, "ON"));
  return entriesAt(properties, "OCGs").filter((layer) => !shown.has(layer));
}
