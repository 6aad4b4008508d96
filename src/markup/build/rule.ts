import type { Block } from "../../model/blocks.ts";
import { bordersOf, type Style } from "../css/style.ts";
import { boxAround, isNarrowed } from "./box.ts";

/** Authors draw an `hr` with any of its borders, or with a height and a background. */
export function ruleOf(style: Style): Block {
  const { top, bottom } = bordersOf(style) ?? {};
  const painted = style.background === undefined ? undefined : { width: style.height ?? 0.75, color: style.background };
  const border = painted ?? top ?? bottom;
  const blocks: Block[] = border ? [{ kind: "rule", border }] : [];
  if (border && !isNarrowed(style)) return blocks[0];
  const { width, maxWidth, align } = boxAround(blocks, style);
  return { kind: "box", blocks, width, maxWidth, align: style.authored.has("margin-left") ? align : "center" };
}
