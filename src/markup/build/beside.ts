import type { Span } from "../../model/blocks.ts";
import { isInline, type Style } from "../css/style.ts";
import { type Element, isBlank, isElement, type Node, textOf } from "../html/elements.ts";
import { withoutUnset } from "./box.ts";
import type { Flow } from "./flow.ts";
import { standsBeside } from "./inline-boxes.ts";
import { addRow, elementMember, type Item, looseMembers, type RowMember, spacer } from "./row.ts";
import type { Walker } from "./walker.ts";

/** A place among an element's children, and that element's style. */
interface Position {
  nodes: Node[];
  index: number;
  parent: Style;
}

/** Text does not flow around a float. About this many characters stand beside it, and the rest go below. */
const TEXT_BESIDE_FLOAT = 400;
/** In ems: the word space that parts inline boxes. */
const WORD_SPACE = 0.28;
const JUSTIFY = { left: undefined, justify: undefined, center: "center", right: "end" } as const;

/** Adds one row, from the float or inline block at the position. Returns the index of the first node after it. */
export function addBeside(position: Position, flow: Flow, walker: Walker): number {
  const first = walker.styleOf(position.nodes[position.index] as Element, position.parent);
  if (first.clear) flow.endLine();
  return (first.float ? addFloats : addInlineBlocks)(position, textBefore(flow), flow, walker);
}

/** The last line of the text so far, which shares the row. Earlier lines become a paragraph above it. */
function textBefore(flow: Flow): RowMember[] {
  if (flow.line.atLineStart) flow.endLine();
  const spans = flow.line.take();
  const index = spans.findLastIndex(({ text }) => text.includes("\n"));
  const last: Span[] = spans.splice(index + 1);
  if (index >= 0) {
    const { text, style } = spans[index];
    const cut = text.lastIndexOf("\n");
    spans[index] = { text: text.slice(0, cut), style };
    last.unshift({ text: text.slice(cut + 1), style });
    flow.add(flow.blockOf(spans));
  }
  return last.length ? [{ box: { kind: "box", blocks: [flow.blockOf(last)] } }] : [];
}

function addInlineBlocks({ nodes, index, parent }: Position, members: RowMember[], flow: Flow, walker: Walker): number {
  const loose: Node[] = [];
  for (; index < nodes.length; index++) {
    const node = nodes[index];
    const style = isElement(node) ? walker.styleOf(node, parent) : undefined;
    if (style?.display === "none") continue;
    if (style && (style.float || !isInline(style))) break;
    if (isElement(node) && node.tag === "br") {
      index++;
      break;
    }
    if (!style || !standsBeside(node as Element, style, walker)) loose.push(node);
    else {
      members.push(...looseMembers(loose.splice(0), parent, flow, walker));
      members.push(elementMember(node as Element, style, flow, walker));
    }
  }
  members.push(...looseMembers(loose, parent, flow, walker));
  const hasText = members.some(({ style }) => !style);
  const shares = members.some(({ box, style }) => typeof box.width === "object" || style?.grow);
  const row = {
    items: members.map(({ box, style }) => ({ box, grow: box.width ? undefined : style?.grow })),
    gap: shares ? 0 : parent.text.size * WORD_SPACE,
    justify: JUSTIFY[flow.style.align ?? "left"],
    verticalAlign: members.find(({ style }) => style?.verticalAlign)?.style?.verticalAlign ?? textAlignment(members),
    direction: parent.direction,
    wrap: !hasText && !members.some(({ style }) => style?.grow) || undefined,
  };
  addRow(withoutUnset(row), members, flow);
  return index;
}

/** A blank to write on sits at the foot of its label; anything else starts level with it. */
function textAlignment(members: RowMember[]): "top" | "bottom" {
  return members.some(({ box }) => !box.blocks.length) ? "bottom" : "top";
}

function addFloats({ nodes, index, parent }: Position, before: RowMember[], flow: Flow, walker: Walker): number {
  const floats: RowMember[] = [];
  const following: Node[] = [];
  let length = 0;
  for (; index < nodes.length; index++) {
    const node = nodes[index];
    const style = isElement(node) ? walker.styleOf(node, parent) : undefined;
    if (style?.display === "none" || (isBlank(node) && !following.length)) continue;
    if (floats.length && (style?.clear || (style?.float && following.length))) break;
    if (style?.float) {
      floats.push(elementMember(node as Element, style, flow, walker));
      continue;
    }
    const isLabel = floats.every(({ box, style }) =>
      !style?.width && box.blocks.length < 2 && box.blocks[0]?.kind === "paragraph"
    );
    if (isElement(node) && node.tag === "br" && isLabel) {
      index++;
      break;
    }
    length += textOf(node).length;
    if (style && !isInline(style)) {
      const full = following.length ? isLabel || length > TEXT_BESIDE_FLOAT : before.length > 0;
      if (full || floats.length > 1 || /^(table|hr)$/.test((node as Element).tag)) break;
    }
    following.push(node);
  }

  const text = [...before, ...looseMembers(following, parent, flow, walker)];
  const side = (name: string): Item[] =>
    floats.filter(({ style }) => style!.float === name).map(({ box }) => ({ box }));
  const middle = text.map(({ box }, at): Item =>
    at < text.length - 1 ? { box } : { box: { ...unindented(box), width: 0 }, grow: 1 }
  );
  const right = side("right").reverse();
  const row = {
    items: [...side("left"), ...text.length || !right.length ? middle : [spacer()], ...right],
    gap: text.length ? parent.text.size / 2 : 0,
    verticalAlign: "top" as const,
    wrap: !text.length || undefined,
  };
  addRow(withoutUnset(row), floats, flow);
  return index;
}

/** A block's margin that made room for the float would now count twice. */
function unindented(box: RowMember["box"]): RowMember["box"] {
  const blocks = box.blocks.map((block) => block.kind === "box" ? { ...block, marginLeft: 0, marginRight: 0 } : block);
  return { ...box, blocks };
}
