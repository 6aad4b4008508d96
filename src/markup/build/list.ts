import type { List, ListItem } from "../../model/blocks.ts";
import { defaultListStyle, markerOf } from "../css/markers.ts";
import type { Style } from "../css/style.ts";
import { createElement, type Element, isBlank, isElement, type Node, textOf } from "../html/elements.ts";
import { shortened } from "../notices.ts";
import { Flow } from "./flow.ts";
import type { Walker } from "./walker.ts";

export function addList(element: Element, style: Style, flow: Flow, walker: Walker): void {
  const children = walker.childrenOf(element);
  const shown = children.filter((child) =>
    isItem(child) && walker.styleOf(child, style).display !== "none"
  ) as Element[];
  const unmarked = (item: Element): boolean => {
    const { listStyle, display } = walker.styleOf(item, style);
    return (listStyle === "none" || display !== "block") && !checkBoxOf(item) && !walker.parts.cascade.markerOf(item);
  };
  if (shown.every(unmarked)) return walker.nodes(children, style, flow);

  const ordered = element.tag === "ol";
  const step = element.attributes.reversed === undefined ? 1 : -1;
  let number = integer(element.attributes.start) ?? (step < 0 ? shown.length : 1);
  const items: ListItem[] = [];
  for (const { item, strays } of groupByItem(children, new Set(shown))) {
    const inner = new Flow(style, { compact: flow.options.compact });
    const entry: ListItem = { marker: "", blocks: [] };
    if (item) {
      const itemStyle = walker.styleOf(item, style), generated = walker.parts.cascade.markerOf(item);
      number = integer(item.attributes.value) ?? number;
      entry.marker = generated
        ? textOf(generated).trim()
        : marker(itemStyle.listStyle, defaultListStyle(ordered, style.listDepth), number, walker);
      number += step;
      const checkBox = checkBoxOf(item);
      if (checkBox) {
        entry.checked = checkBox.attributes.checked !== undefined;
        checkBox.attributes = { type: "hidden" };
      }
      walker.block(item, generated?.tag === "::before" ? unpadded(itemStyle) : itemStyle, inner);
    }
    walker.nodes(strays, style, inner);
    entry.blocks = inner.finish();
    if (item || entry.blocks.length) items.push(entry);
  }
  const last = items.at(-1)?.blocks.at(-1);
  if (last) last.spaceAfter = undefined;
  const firstMarker = walker.parts.cascade.markerOf(shown[0]) ?? createElement("::marker", shown[0]);
  const { family, size, color } = walker.styleOf(firstMarker, walker.styleOf(shown[0], style)).text;
  const list: List = { kind: "list", style: { family, size, color }, ordered, items };
  if (style.direction) list.direction = style.direction;
  flow.add(list);
}

/** The list makes room for a bullet, so the padding that was meant for it goes. */
function unpadded(item: Style): Style {
  return { ...item, padding: { ...item.padding, [item.direction === "rtl" ? "right" : "left"]: 0 } };
}

function isItem(node: Node): node is Element {
  return isElement(node) && node.tag === "li";
}

/** Whatever stands between items, often a nested list, goes with the item before it. */
function groupByItem(children: Node[], items: Set<Node>): { item?: Element; strays: Node[] }[] {
  const groups: { item?: Element; strays: Node[] }[] = [{ strays: [] }];
  for (const child of children) {
    if (items.has(child)) groups.push({ item: child as Element, strays: [] });
    else groups.at(-1)!.strays.push(child);
  }
  return groups;
}

function marker(type: string | undefined, usual: string, number: number, walker: Walker): string {
  const text = markerOf(type ?? usual, number);
  if (text === undefined) walker.parts.notices.ignore(`list-style-type: ${shortened(type!)}`);
  return text ?? markerOf(usual, number)!;
}

/** The check box that opens a task. */
function checkBoxOf(parent: Element): Element | undefined {
  const first = parent.children.find((child) => !isBlank(child));
  if (!first || !isElement(first)) return undefined;
  if (first.tag === "p" || first.tag === "label") return checkBoxOf(first);
  return first.tag === "input" && first.attributes.type?.toLowerCase() === "checkbox" ? first : undefined;
}

function integer(text = ""): number | undefined {
  return /^\s*-?\d{1,9}\s*$/.test(text) ? Number(text) : undefined;
}
