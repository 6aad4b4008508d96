import type { Box } from "../../model/blocks.ts";
import { resolveLength } from "../../model/style.ts";
import { isInline, type Style, type Track } from "../css/style.ts";
import { NOMINAL_WIDTH } from "../css/values.ts";
import { type Element, isBlank, isElement, type Node } from "../html/elements.ts";
import { withoutUnset } from "./box.ts";
import type { Flow } from "./flow.ts";
import { addRow, elementMember, type Item, looseMembers, type Row, type RowMember, spacer } from "./row.ts";
import type { Walker } from "./walker.ts";

const CROSS_ALIGN = { top: "left", middle: "center", bottom: "right" } as const;

export function addFlex(element: Element, style: Style, flow: Flow, walker: Walker): void {
  if (style.flexDirection.startsWith("column")) return addStack(element, style, flow, walker);
  if (addSoleChild(element, style, flow, walker)) return;
  const members = membersOf(element, style, flow, walker);
  if (!members.length) return;
  const items = members.flatMap(({ box, style: own }): Item[] => {
    // An item that would start from nothing starts from its least width, so that a row of them wraps.
    const basis = style.wrap && own?.basis === 0 ? own.minWidth ?? 0 : own?.basis;
    const item = { box: basis === undefined ? box : { ...box, width: basis }, grow: own?.grow };
    return [...own?.margin.left === "auto" ? [spacer()] : [], item, ...own?.margin.right === "auto" ? [spacer()] : []];
  });
  const reversed = style.flexDirection === "row-reverse";
  const row = {
    items,
    gap: style.columnGap,
    justify: style.justify,
    verticalAlign: style.alignItems,
    direction: reversed === (style.direction === "rtl") ? undefined : "rtl" as const,
    wrap: style.wrap || undefined,
  };
  const height = innerHeight(style);
  addRow(height && style.alignItems ? ofHeight(withoutUnset(row), height) : withoutUnset(row), members, flow);
}

/** A row that only centres one sheet of content is that content, which can then break across pages as usual. */
function addSoleChild(element: Element, style: Style, flow: Flow, walker: Walker): boolean {
  const [child, ...others] = walker.childrenOf(element).filter((node) => !isBlank(node));
  if (others.length || !child || !isElement(child) || style.height) return false;
  const own = walker.styleOf(child, style);
  const fills = own.width || own.maxWidth || own.grow || element.tag === "body";
  if (!fills || own.display === "none" || isInline(own)) return false;
  const { left, right } = own.margin;
  const centred = style.justify === "center" || style.justify === "space-around";
  const margin = {
    ...own.margin,
    left: centred || style.justify === "end" ? "auto" : left,
    right: centred ? "auto" : right,
  };
  walker.block(child, { ...own, margin }, flow);
  return true;
}

function innerHeight({ height, padding, borderBox }: Style): number {
  return Math.max(0, (height ?? 0) - (borderBox ? padding.top + padding.bottom : 0));
}

/** The row beside an empty box of that height, against which it is aligned. */
function ofHeight(row: Row, minHeight: number): Row {
  const content: Box = { kind: "box", blocks: [{ kind: "columns", ...row }], width: 0 };
  return {
    items: [{ box: { kind: "box", blocks: [], minHeight } }, { box: content, grow: 1 }],
    verticalAlign: row.verticalAlign,
  };
}

export function addGrid(element: Element, style: Style, flow: Flow, walker: Walker): void {
  const tracks = style.gridColumns ?? [];
  if (tracks.length < 2) return addStack(element, style, flow, walker);
  const rows: { member: RowMember; tracks: Track[] }[][] = [];
  let column = Infinity;
  for (const member of membersOf(element, style, flow, walker)) {
    const span = Math.min(member.style?.gridSpan ?? 1, tracks.length);
    if (column + span > tracks.length) {
      rows.push([]);
      column = 0;
    }
    rows.at(-1)!.push({ member, tracks: tracks.slice(column, column += span) });
  }
  rows.forEach((cells, index) => {
    const unused = tracks.slice(cells.reduce((count, cell) => count + cell.tracks.length, 0));
    const items = [...cells, ...unused.map((track) => ({ member: spacer(), tracks: [track] }))]
      .map(({ member, tracks }) => gridItem(member, tracks, style, rows.length > 1));
    if (index) flow.margin(gapAbove(style), "top");
    const row = { items, gap: style.columnGap, verticalAlign: style.alignItems, direction: style.direction };
    addRow(withoutUnset(row), cells.map(({ member }) => member), flow);
  });
}

/** Rows are laid out one by one, so where there are several, an `auto` column takes a share to keep them in line. */
function gridItem({ box }: RowMember, tracks: Track[], grid: Style, severalRows: boolean): Item {
  const [first] = tracks;
  if (tracks.length === 1 && "width" in first) return { box: { ...box, width: first.width } };
  const hasShares = grid.gridColumns!.some((track) => "grow" in track && track.grow > 0);
  const autoShare = !hasShares ? 1 : severalRows ? 0.4 : 0;
  let [width, grow] = [grid.columnGap * (tracks.length - 1), 0];
  for (const track of tracks) {
    if ("grow" in track) grow += track.grow || autoShare;
    else width += resolveLength(track.width, NOMINAL_WIDTH);
  }
  if (grow) return { box: { ...box, width: 0 }, grow };
  return { box: tracks.length > 1 ? { ...box, width } : box };
}

/** Children one below the other, `gap` apart. */
function addStack(element: Element, style: Style, flow: Flow, walker: Walker): void {
  if (style.flexDirection === "column-reverse") walker.parts.notices.ignore("flex-direction: column-reverse");
  if (style.height && style.justify?.startsWith("space")) {
    walker.parts.notices.ignore(`justify-content: ${style.justify} in a column`);
  }
  const align = style.display === "flex" && style.alignItems ? CROSS_ALIGN[style.alignItems] : undefined;
  let count = 0;
  for (const child of walker.childrenOf(element)) {
    if (!isElement(child)) {
      flow.line.text(child, style);
      continue;
    }
    const own = walker.styleOf(child, style);
    if (own.display === "none" || child.tag === "br") continue;
    flow.endLine();
    if (count++) flow.margin(gapAbove(style), "top");
    if (!align || (align === "left" && !isInline(own))) walker.block(child, own, flow);
    else {
      const box = walker.item(child, own, flow);
      flow.margin(own, "top");
      flow.add({ ...box, width: box.width ?? "fit", align });
      flow.margin(own, "bottom");
    }
  }
}

function gapAbove(container: Style): Style {
  return { ...container, margin: { ...container.margin, top: container.rowGap } };
}

/** Each child element is a member, and so is each run of text between them. */
function membersOf(element: Element, style: Style, flow: Flow, walker: Walker): RowMember[] {
  const members: RowMember[] = [];
  const loose: Node[] = [];
  for (const child of walker.childrenOf(element)) {
    if (!isElement(child) || child.tag === "br") {
      loose.push(child);
      continue;
    }
    const own = walker.styleOf(child, style);
    if (own.display === "none") continue;
    members.push(...looseMembers(loose.splice(0), style, flow, walker), elementMember(child, own, flow, walker));
  }
  return [...members, ...looseMembers(loose, style, flow, walker)];
}
