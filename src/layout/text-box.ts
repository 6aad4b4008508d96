// `text-box`: takes the leading off a block's first and last lines. CSS Inline Layout, section 6.
import { type Box, declared } from "../boxes/box.ts";
import { CAP_HEIGHT, fontOf } from "../style/font.ts";
import { type FormattedContent, moveDown } from "./space.ts";

/** `top` is the content box's, from the border box's corner. */
export function trimTextBox(box: Box, content: FormattedContent, top: number): void {
  const trim = declared<string>(box, "text-box-trim");
  if (!trim || content.baseline === undefined || content.lastBaseline === undefined) return;
  const { style } = box, font = fontOf(style);
  const [over, under] = style.cascaded!.inherited.get("text-box-edge") as string[] | null ?? [];
  if (trim !== "trim-start") content.height = content.lastBaseline - top + (under === "alphabetic" ? 0 : font.descent);
  if (trim === "trim-end") return;
  const above = over === "cap" ? CAP_HEIGHT * style.fontSize : over === "ex" ? font.xHeight : font.ascent;
  const excess = content.baseline - top - above;
  moveDown(content, -excess);
  content.height -= excess;
}
