// Optional content (ISO 32000-2, 8.11), as a viewer shows it when it opens the file.
import { PDFArray, type PDFContext, PDFDict, type PDFObject } from "pdf-lib";
import { asDict, dictAt, dictsAt, itemsAt, nameAt, valueAt } from "../core/objects.ts";

const MAX_EXPRESSION_DEPTH = 16;

const hiddenGroups = new WeakMap<PDFContext, Set<PDFDict>>();

/** Whether content that belongs to this group, or to this membership of groups, is switched off. */
export function isLayerOff(layer: PDFDict | undefined): boolean {
  if (!layer) return false;
  const off = hiddenGroupsOf(layer.context);
  const expression = valueAt(layer, "VE");
  if (expression instanceof PDFArray) return !holds(expression, off, 0);
  if (nameAt(layer, "Type") !== "OCMD") return off.has(layer);
  const groups = [dictAt(layer, "OCGs") ?? [], dictsAt(layer, "OCGs")].flat();
  if (groups.length === 0) return false;
  const on = groups.filter((group) => !off.has(group)).length, policy = nameAt(layer, "P");
  if (policy === "AllOn") return on < groups.length;
  return policy === "AnyOff" ? on === groups.length : policy === "AllOff" ? on > 0 : on === 0;
}

function holds(expression: PDFObject | undefined, off: Set<PDFDict>, depth: number): boolean {
  if (expression instanceof PDFDict) return !off.has(expression);
  if (!(expression instanceof PDFArray) || depth > MAX_EXPRESSION_DEPTH) return true;
  const terms = expression.asArray().slice(1).map((_, at) => holds(expression.lookup(at + 1), off, depth + 1));
  const operator = String(expression.lookup(0));
  return operator === "/Not" ? !terms[0] : operator === "/Or" ? terms.includes(true) : !terms.includes(false);
}

function hiddenGroupsOf(context: PDFContext): Set<PDFDict> {
  let off = hiddenGroups.get(context);
  if (off) return off;
  const properties = dictAt(asDict(context.lookup(context.trailerInfo.Root)), "OCProperties");
  const usual = dictAt(properties, "D"), groups = dictsAt(properties, "OCGs");
  hiddenGroups.set(context, off = new Set(nameAt(usual, "BaseState") === "OFF" ? groups : []));
  for (const group of itemsAt(usual, "ON")) off.delete(group as PDFDict);
  for (const group of dictsAt(usual, "OFF")) off.add(group);
  for (const group of groups) if (nameAt(dictAt(dictAt(group, "Usage"), "View"), "ViewState") === "OFF") off.add(group);
  return off;
}
