import type { Block, Box, Decoration } from "../../model/blocks.ts";
import type { Align, Length } from "../../model/style.ts";
import { bordersOf, marginOf, SIDES, type Style } from "../css/style.ts";

/** Where a flex column puts its content in a box that is taller. */
const STACK_ALIGN = {
  "start": undefined,
  "center": "middle",
  "end": "bottom",
  "space-around": "middle",
  "space-between": undefined,
} as const;

export function isDecorated(style: Style): boolean {
  return style.background !== undefined || bordersOf(style) !== undefined;
}

/** Whether the element takes less than its parent's whole width. */
export function isNarrowed(style: Style): boolean {
  const limits = (length: Style["width"]): boolean =>
    length !== undefined && (typeof length !== "object" || length.percent < 100);
  return limits(style.width) || limits(style.maxWidth) ||
    marginOf(style, "left") + marginOf(style, "right") + style.padding.left + style.padding.right > 0;
}

export function needsBox(style: Style): boolean {
  return isDecorated(style) || isNarrowed(style) || style.keepTogether || style.height !== undefined ||
    style.padding.top + style.padding.bottom > 0;
}

/** The ends of a box that its content's margins cannot pass through. */
export function closedEnds(style: Style): { top: boolean; bottom: boolean } {
  const isClosed = (side: "top" | "bottom"): boolean =>
    style.padding[side] > 0 || bordersOf(style)?.[side] !== undefined;
  return { top: isClosed("top"), bottom: isClosed("bottom") };
}

/** Where `auto` margins put something narrower than its parent. */
export function alignmentOf({ margin, direction }: Style): Align | undefined {
  if (margin.left === "auto") return margin.right === "auto" ? "center" : "right";
  return margin.right === "auto" ? "left" : direction === "rtl" ? "right" : undefined;
}

export function decorationOf(style: Style): Decoration & { radius?: number } {
  const { padding, background, radius } = style;
  return {
    padding: SIDES.some((side) => padding[side]) ? padding : undefined,
    border: bordersOf(style),
    background,
    radius: radius > 0 ? radius : undefined,
  };
}

export function boxAround(blocks: Block[], style: Style): Box {
  const { padding, height } = style, decoration = decorationOf(style), { border } = decoration;
  const [top, right, bottom, left] = SIDES.map((side) =>
    style.borderBox ? 0 : padding[side] + (border?.[side]?.width ?? 0)
  );
  const outer = <Width extends Length | "fit" | undefined>(width: Width): Width | number =>
    typeof width === "number" ? width + left + right : width;

  return withoutUnset({
    kind: "box",
    blocks,
    ...decoration,
    width: outer(style.width),
    maxWidth: outer(style.maxWidth),
    minHeight: height && height + top + bottom,
    verticalAlign: height && style.display === "flex" && style.flexDirection === "column"
      ? STACK_ALIGN[style.justify ?? "start"]
      : undefined,
    marginLeft: marginOf(style, "left") || undefined,
    marginRight: marginOf(style, "right") || undefined,
    align: alignmentOf(style),
    keepTogether: style.keepTogether || undefined,
  });
}

/** For one of the blocks in a wrapper: the wrapper's width and sides, but not its top and bottom. */
export function inset(block: Block, wrapper: Style): Box {
  const padding = { ...wrapper.padding, top: 0, bottom: 0 };
  return boxAround([block], { ...wrapper, padding, height: undefined, keepTogether: false });
}

export function withoutUnset<Fields extends object>(fields: Fields): Fields {
  const set = {} as Fields;
  for (const name in fields) if (fields[name] !== undefined) set[name] = fields[name];
  return set;
}
