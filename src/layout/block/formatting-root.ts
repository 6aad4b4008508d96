import { type Box, isAbsolute, isFloat } from "../../boxes/box.ts";
import { memoOf } from "../memo.ts";
import { scrolls } from "../sizes.ts";

/** Whether the box keeps its floats and its children's margins to itself. */
export function isFormattingRoot({ kind, style, parent, element }: Box): boolean {
  if (kind !== "block" && kind !== "lines") return true;
  if (parent ? parent.kind === "flex" || parent.kind === "grid" || parent.kind === "columns" : false) return true;
  return (style.display !== "block" && style.display !== "list-item") || style.float !== "none" ||
    style.position === "absolute" || style.position === "fixed" || scrolls(style) ||
    style.alignContent.value !== "normal" || style.columnCount !== "auto" || style.columnWidth !== "auto" ||
    style.columnSpan === "all" || style.lineClamp !== undefined || style.containment !== "none" ||
    (style.browser && element?.tag === "html");
}

/** Whether a float stands among its descendants, in the same formatting context. */
export function hasFloats(box: Box): boolean {
  return memoOf(box).hasFloats ??= box.children.some(bringsFloats);
}

function bringsFloats(child: Box): boolean {
  if (child.kind === "text" || isAbsolute(child)) return false;
  if (isFloat(child)) return true;
  return child.kind === "inline" ? child.children.some(bringsFloats) : !isFormattingRoot(child) && hasFloats(child);
}
