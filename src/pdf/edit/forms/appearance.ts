import type { PDFContext, PDFRef } from "pdf-lib";
import type { Frame, PathStep } from "../../../model/frames.ts";
import { rotation } from "../../../model/matrix.ts";
import type { OverlayWriter } from "../../write/overlay.ts";
import type { WidgetLook } from "./look.ts";

/** A widget's appearance stream: its background and border, and these frames over them. */
export function appearanceOf(context: PDFContext, overlay: OverlayWriter, look: WidgetLook, frames: Frame[]): PDFRef {
  const { width, height } = look;
  const Value = frames.length > 0 ? overlay.draw({ width, height, frames }) : undefined;
  // A viewer in which someone edits the field replaces what lies between BMC and EMC.
  return context.register(context.stream(`q\n${look.decoration}Q\n/Tx BMC\n${Value ? "q /Value Do Q\n" : ""}EMC`, {
    Type: "XObject",
    Subtype: "Form",
    BBox: [0, 0, width, height],
    Matrix: [...rotation(look.turn)],
    Resources: { XObject: { Value } },
  }));
}

/** The mark of a check box or radio button whose form brings none. Drawn as a path, so that it needs no font. */
export function markOf(look: WidgetLook, isRadio: boolean): Frame[] {
  const side = Math.max(1, Math.min(look.width, look.height) - 2 * look.inset);
  const at = (x: number, y: number): [number, number] => [look.width / 2 + x * side, look.height / 2 + y * side];
  const { color } = look.style;
  if (!isRadio) {
    const steps: PathStep[] = [["move", ...at(-0.3, 0)], ["line", ...at(-0.08, 0.25)], ["line", ...at(0.32, -0.28)]];
    return [{ kind: "path", steps, stroke: { width: side / 8, color } }];
  }
  const radius = 0.28, handle = radius * 0.5523;
  const quarters = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(([x, y]): PathStep => [
    "curve",
    ...at(x * radius - y * handle, y * radius + x * handle),
    ...at(x * handle - y * radius, y * handle + x * radius),
    ...at(-y * radius, x * radius),
  ]);
  return [{ kind: "path", steps: [["move", ...at(radius, 0)], ...quarters], fill: color }];
}
