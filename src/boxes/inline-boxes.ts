import type { Element } from "../markup/html/elements.ts";
import { deriveStyle, NO_STROKE } from "../style/derive.ts";
import { CAP_HEIGHT, strutOf } from "../style/font.ts";
import { percentage } from "../style/length.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { Box, isAbsolute, isFloat, textBox } from "./box.ts";
import { isCollapsible, isInFlowBlock, withTables } from "./containers.ts";

/** Opening punctuation, a letter or digit with its marks, and the punctuation that follows it. */
const FIRST_LETTER = /^(\s*)([\p{Ps}\p{Pi}\p{Pf}\p{Pe}\p{Po}]*[\p{L}\p{N}\p{S}]\p{M}*[\p{Pe}\p{Pi}\p{Pf}\p{Po}]*)/u;

const MOST_DROPPED_LINES = 20;

/** An inline box; or, where it holds blocks, its pieces on either side of each and the blocks themselves. */
export function inlineBoxes(style: Style, given: Box[], element?: Element): Box[] {
  const children = withTables(style, given);
  if (!children.some(isInFlowBlock)) return [new Box("inline", style, element).adopt(children)];
  const pieces: Box[] = [];
  for (let start = 0, end = 0; start < children.length; start = end) {
    while (end < children.length && !isInFlowBlock(children[end])) end++;
    const run = children.slice(start, end);
    if (run.length === 0) pieces.push(underEffectsOf(style, children[end++]));
    else if (!run.every(isCollapsible)) {
      const piece = new Box("inline", cutStyle(style, start === 0, end === children.length), element).adopt(run);
      piece.order = run[0].order - 0.5;
      pieces.push(piece);
    }
  }
  return pieces;
}

/** A block inside an inline box still moves and fades with it. */
function underEffectsOf(inline: Style, block: Box): Box {
  const { position, inset, zIndex, opacity, filter } = inline;
  if (position === "static" && opacity === 1 && !filter) return block;
  const box = new Box("block", deriveStyle(inline, { display: "block", position, inset, zIndex, opacity, filter }));
  box.order = block.order - 0.5;
  return box.adopt([block]);
}

function cutStyle(style: Style, first: boolean, last: boolean): Style {
  const [keepsLeft, keepsRight] = style.direction === "rtl" ? [last, first] : [first, last];
  const without = <T>(sides: { left: T; right: T; top: T; bottom: T }, none: T): typeof sides => (
    { ...sides, left: keepsLeft ? sides.left : none, right: keepsRight ? sides.right : none }
  );
  return restyled(style, {
    margin: without(style.margin, 0),
    padding: without(style.padding, 0),
    border: without(style.border, NO_STROKE),
  });
}

/** Gives the first letter of a block's first line a box of its own. True once the search is over. */
export function splitFirstLetter(box: Box, styleIn: (parent: Style) => Style): boolean {
  for (const [index, child] of box.children.entries()) {
    if (isFloat(child) || isAbsolute(child) || isCollapsible(child)) continue;
    if (child.kind !== "text") {
      const entered = child.kind === "inline" ||
        ((child.kind === "block" || child.kind === "lines") && isInFlowBlock(child));
      if (!entered || splitFirstLetter(child, styleIn)) return true;
      continue;
    }
    const [matched, space, text] = FIRST_LETTER.exec(child.text) ?? [];
    if (!matched) return true;
    const style = asDropCap(styleIn(child.style), child.style), letter = textBox(text, style);
    const own = new Box(style.float === "none" ? "inline" : "lines", style).adopt([letter]);
    letter.order = own.order = child.order - 0.25;
    child.text = child.text.slice(matched.length);
    box.adopt(
      box.children.toSpliced(
        index,
        0,
        ...space && style.float === "none" ? [textBox(space, child.style)] : roomAbove(style, child.style),
        own,
      ),
    );
    return true;
  }
  return false;
}

/** A drop cap that is taller than it is sunk moves its paragraph down, as an empty float across the top does. */
function roomAbove({ initialLetter, float }: Style, paragraph: Style): Box[] {
  const lines = initialLetter ? Math.min(initialLetter.size, MOST_DROPPED_LINES) - initialLetter.sink : 0;
  if (lines <= 0) return [];
  const height = lines * strutOf(paragraph).height;
  return [new Box("block", deriveStyle(paragraph, { display: "block", float, width: percentage(100), height }))];
}

/** `initial-letter` floats a letter whose capitals reach from those of the first line to the baseline of the last. */
function asDropCap(style: Style, paragraph: Style): Style {
  const { size = 1, sink = 1 } = style.initialLetter ?? {}, strut = strutOf(paragraph);
  const [tall, lines] = [size, sink].map((count) => Math.min(count, MOST_DROPPED_LINES));
  if (tall <= 1 || style.float !== "none") return style;
  const fontSize = (tall - 1) * strut.height / CAP_HEIGHT + paragraph.fontSize;
  const sized = restyled(style, { fontSize, lineHeight: lines * strut.height });
  const top = (lines - 1) * strut.height + strut.baseline - strutOf(sized).baseline;
  const float = style.direction === "rtl" ? "right" : "left";
  return restyled(sized, { display: "block", float, margin: { ...style.margin, top, bottom: -top } });
}
