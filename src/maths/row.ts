// Things side by side: the spaces around operators, and brackets as tall as what they hold.
import { type Context, lengthOf, MU } from "./context.ts";
import { layoutNode } from "./layout.ts";
import { coreOf, isSpaceLike, type MathNode } from "./node.ts";
import { classOf, growsTall, type OperatorClass } from "./operators.ts";
import { MathBox } from "./math-box.ts";
import type { StretchTarget } from "./stretch.ts";

export interface RowItem {
  box: MathBox;
  /** The space before it. */
  gap: number;
  /** Unset for an operand. A sign, as in −1, is ordinary. */
  kind: OperatorClass | undefined;
}

const THIN = 3 * MU, MEDIUM = 4 * MU, THICK = 5 * MU;
const APPLY_FUNCTION = "\u2061";

/** `stretch` is for a row that is itself an embellished operator. */
export function layoutRow(nodes: MathNode[], context: Context, stretch?: StretchTarget): MathBox {
  if (nodes.length === 1) return layoutNode(nodes[0], context, stretch);
  return joined(rowItems(nodes, context, stretch));
}

export function joined(items: RowItem[]): MathBox {
  const row = new MathBox();
  let shown: MathBox | undefined, count = 0;
  for (let i = 0; i < items.length; i++) {
    const { box, gap } = items[i];
    row.add(box, row.width + gap).width += gap + box.width;
    if (box.width !== 0 && count++ === 0) shown = box;
  }
  const last: RowItem | undefined = items[items.length - 1];
  if (last && !last.box.large) row.italic = last.box.italic;
  if (last?.kind === "close") row.closer = last.box.glyph;
  if (count === 1 && row.width === shown!.width) {
    ({ glyph: row.glyph, accent: row.accent, italic: row.italic, large: row.large } = shown!);
  }
  return row;
}

/** The last item may be an empty one that holds the space after an operator. */
export function rowItems(nodes: MathNode[], context: Context, given?: StretchTarget): RowItem[] {
  const cores = nodes.map(coreOf), boxes = layoutAll(nodes, cores, context, given), items: RowItem[] = [];
  const first = nodes.findIndex((node) => !isSpaceLike(node));
  const last = nodes.findLastIndex((node) => !isSpaceLike(node));
  // The row around an embellished operator spaces it.
  const embellished = first === last;
  let before: OperatorClass | undefined = "open", owed = 0;
  for (let i = 0; i < nodes.length; i++) {
    const core = embellished ? undefined : cores[i], box = boxes[i], previous = i > 0 ? boxes[i - 1] : undefined;
    const kind: OperatorClass | undefined = core && kindOf(core, before, i === first, i === last);
    let left = 0, right = 0;
    if (core) {
      const usual = usualSpace(kind!, context) * context.size;
      const touches = kind === "punctuation" || (kind === "large" && before === "open");
      left = lengthOf(core.attributes.lspace, context) ?? (touches ? 0 : usual);
      right = lengthOf(core.attributes.rspace, context) ?? usual;
      if (core.text === APPLY_FUNCTION && isBareArgument(nodes[i + 1])) right = THIN * context.size;
    }
    let gap = left < 0 || owed < 0 ? left + owed : Math.max(left, owed);
    if (kind === "relation" && before === "relation" && nodes[i - 1] === cores[i - 1]) gap = 0;
    if (i > 0 && context.level === 0 && standApart(nodes, i, before, kind)) {
      gap = Math.max(gap, THIN * context.size);
    }
    if (previous && !previous.large && !(box.glyph && box.italic > 0 && nodes[i].tag === "mi")) {
      gap += previous.italic;
    }
    items.push({ box, gap, kind });
    owed = right;
    if (nodes[i].tag !== "mspace") {
      before = nodes[i].text === APPLY_FUNCTION || isFunctionName(nodes[i]) ? "open" : kind;
    }
  }
  if (owed !== 0) items.push({ box: new MathBox(), gap: owed, kind: undefined });
  return items;
}

function layoutAll(
  nodes: MathNode[],
  cores: (MathNode | undefined)[],
  context: Context,
  given?: StretchTarget,
): MathBox[] {
  const reach = { ascent: 0, descent: 0 };
  const rigid = nodes.map((node, i) => {
    if (cores[i] && (given || growsTall(cores[i]))) return undefined;
    const box = layoutNode(node, context);
    reach.ascent = Math.max(reach.ascent, box.ascent);
    reach.descent = Math.max(reach.descent, box.descent);
    return box;
  });
  return rigid.map((box, i) => box ?? layoutNode(nodes[i], context, given ?? reach));
}

function kindOf(core: MathNode, before: OperatorClass | undefined, first: boolean, last: boolean): OperatorClass {
  const kind = classOf(core), { form, fence, separator } = core.attributes;
  if (separator === "true") return "punctuation";
  if (fence === "true" || kind === "bar") {
    return form === "prefix" || (!form && first) ? "open" : kind === "open" && !form ? kind : "close";
  }
  if (kind !== "binary" || form === "infix") return kind;
  const follows = before === undefined || before === "close" || before === "ordinary";
  return follows && form !== "postfix" && !last ? kind : "ordinary";
}

/** Scripts are set tight, as in TeX. */
function usualSpace(kind: OperatorClass, { level }: Context): number {
  if (kind === "large") return THIN;
  if (level > 0) return 0;
  return kind === "relation" ? THICK : kind === "binary" ? MEDIUM : kind === "punctuation" ? THIN : 0;
}

/** TeX puts a thin space before a function's name, and around `\left…\right`. */
function standApart(
  nodes: MathNode[],
  at: number,
  before: OperatorClass | undefined,
  kind: OperatorClass | undefined,
): boolean {
  const left = nodes[at - 1], right = nodes[at];
  if (kind || left.tag === "mspace" || right.tag === "mspace") return false;
  if (before === "open") return (left.text === APPLY_FUNCTION || isFunctionName(left)) && isInner(right);
  if (before && before !== "close" && before !== "ordinary") return false;
  // Temml has put the space into some names.
  if (isFunctionName(right)) return right.children[0].tag !== "mspace";
  return isInner(left) || isInner(right) || nodes[at + 1]?.text === APPLY_FUNCTION;
}

/** With or without scripts. */
function isInner({ tag, children }: MathNode): boolean {
  if (children.length === 0) return false;
  return tag.startsWith("msu") ? isInner(children[0]) : tag === "mrow" && children[0].attributes.stretchy === "true";
}

function isFunctionName({ children }: MathNode): boolean {
  return children.length > 0 && children.findLast(({ tag }) => tag !== "mspace")?.text === APPLY_FUNCTION;
}

/** Whether a function's argument has neither brackets nor a space of its own. */
function isBareArgument(node: MathNode | undefined): boolean {
  while (node?.children.length && node.tag !== "mfrac") node = node.children[0];
  return node !== undefined && node.tag !== "mspace" && node.tag !== "mo";
}
