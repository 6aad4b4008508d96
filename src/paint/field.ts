import type { Fragment } from "../layout/fragment.ts";
import type { Frame, Rect } from "../model/frames.ts";
import { translation } from "../model/matrix.ts";
import { PX } from "../style/length.ts";
import { Output } from "./output.ts";

/** In pixels: the arrow of a `select`, and its middle's distance from the right edge. */
const ARROW = { width: 8, height: 4, inset: 9 };

/**
 * The page shows a control's box. What it holds, which is `painted` where the fragment lies, goes into a widget, so that
 * a viewer can replace it. A styled check box is all in its widget, which also has its `unticked` look.
 */
export function paintField(
  output: Output,
  fragment: Fragment,
  x: number,
  y: number,
  painted: Frame[],
  unticked?: Frame[],
): void {
  const { box, border, padding, width, height } = fragment, { field, ticked } = box.extras!;
  let area: Rect = { x, y, width, height };
  if (ticked) {
    output.addDecoration(painted);
    const mark = new Output(output.options, true);
    ticked(width, height).paint(mark, x, y);
    painted = mark.finish();
  } else if (!unticked) {
    // A viewer starts typed text at the widget's edge, and the first line of several at its top.
    const top = border.top + (field!.multiple ? padding.top : 0), left = border.left + padding.left;
    const across = Math.max(PX, width - left - border.right - (field!.type === "text" ? padding.right : 0));
    area = { x: x + left, y: y + top, width: across, height: Math.max(PX, height - top - border.bottom) };
  }
  if (field!.type === "choice" && !field!.multiple && !box.style.backgroundLayers) {
    output.add(arrow(x + width - border.right - ARROW.inset * PX, y + height / 2, field!.color));
  }
  // One that is repeated or cut by a page's end is only a picture of a field.
  if (output.silent || fragment.whole) {
    const shown = (ticked || unticked) && !field!.checked ? unticked ?? [] : painted;
    if (shown.length > 0) output.enter(box);
    return shown.forEach((frame) => output.add(frame));
  }
  output.enter(box);
  const inWidget = (frames: Frame[] = []): Frame[] =>
    frames.length > 0 ? [{ kind: "group", transform: translation(-area.x, -area.y), frames }] : [];
  output.add({ kind: "field", ...area, field: field!, appearance: inWidget(painted), unticked: inWidget(unticked) });
}

function arrow(x: number, y: number, color: number): Frame {
  const dx = ARROW.width * PX / 2, dy = ARROW.height * PX / 2;
  return {
    kind: "path",
    steps: [["move", x - dx, y - dy], ["line", x, y + dy], ["line", x + dx, y - dy]],
    stroke: { width: 1.5 * PX, color },
  };
}
