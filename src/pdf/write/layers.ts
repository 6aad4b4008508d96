import type { Frame, GroupFrame, InkFrame } from "../../model/frames.ts";
import { alphaOf } from "../../model/style.ts";

/**
 * Whether a group must be painted apart and composited as a whole. A layer costs an object in the file and a bitmap in
 * the reader, and is not needed where nothing in the group overlaps.
 */
export function needsLayer({ frames, opacity = 1, blendMode, mask, isolated }: GroupFrame): boolean {
  if (isolated) return true;
  if (opacity === 1 && !blendMode && !mask) return false;
  const ink = frames.filter(isInk);
  if (ink.every((frame) => frame.kind === "text" && typeof frame.color === "number" && !frame.stroke)) return !!mask;
  if (ink.length > 1) return true;
  const [only] = ink;
  if (only.kind === "image") return !!mask;
  if (only.kind !== "rect" && only.kind !== "path") return true;
  if (only.kind === "path" && only.stroke && only.fill !== undefined) return true;
  const paint = only.kind === "rect" ? only.color : only.stroke?.color ?? only.fill;
  // A gradient may bring a mask of its own, and a tile's parts may overlap. MuPDF fades a mask by the alpha in force.
  return typeof paint !== "number" || (!!mask && alphaOf(paint) < 1);
}

export function isInk(frame: Frame): frame is InkFrame {
  const { kind } = frame;
  return kind === "text" || kind === "rect" || kind === "path" || kind === "image" || kind === "group";
}
