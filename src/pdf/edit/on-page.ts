import { encloses } from "../../model/bounds.ts";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import { grown } from "../core/geometry.ts";

/** In points, for boxes that were rounded outward. */
const SLACK = 1;

/** `what` starts the error's sentence. */
export function requireOnPage(box: Rect, { width, height }: { width: number; height: number }, what: string): void {
  if (encloses(grown({ x: 0, y: 0, width, height }, SLACK), box)) return;
  throw new UserError(
    "invalid_argument",
    `${what} does not lie within its page (${Math.round(width)} × ${
      Math.round(height)
    } pt). Give points from the top left.`,
  );
}
