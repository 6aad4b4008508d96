import type { Box, Columns } from "../../model/blocks.ts";
import { marginOf, type Style } from "../css/style.ts";
import type { Element, Node } from "../html/elements.ts";
import { Flow } from "./flow.ts";
import type { Walker } from "./walker.ts";

export type Row = Omit<Columns, "kind">;
export type Item = Columns["items"][number];

/** A box that stands in a row, with its element's style; text between elements has none. */
export interface RowMember {
  box: Box;
  style?: Style;
}

/** Takes up the room that the other items leave. */
export function spacer(): Item {
  return { box: { kind: "box", blocks: [] }, grow: 1 };
}

export function elementMember(element: Element, style: Style, flow: Flow, walker: Walker): RowMember {
  return { box: walker.item(element, style, flow), style };
}

/** Nodes that share one box; none if they show nothing. */
export function looseMembers(nodes: Node[], parent: Style, flow: Flow, walker: Walker): RowMember[] {
  const inner = new Flow(flow.style, { compact: flow.options.compact });
  walker.nodes(nodes, parent, inner);
  const blocks = inner.finishInside();
  return blocks.length ? [{ box: { kind: "box", blocks } }] : [];
}

/** Adds a row, with its members' vertical margins as its own: the smallest above, the largest below. */
export function addRow(row: Row, members: RowMember[], flow: Flow): void {
  const styles = members.map(({ style }) => style).filter((style) => style !== undefined);
  const most = (side: "top" | "bottom", sign: number): Style =>
    styles.reduce((best, style) => sign * marginOf(style, side) > sign * marginOf(best, side) ? style : best);
  if (styles.length) flow.margin(most("top", -1), "top");
  flow.add({ kind: "columns", ...row });
  if (styles.length) flow.margin(most("bottom", 1), "bottom");
}
