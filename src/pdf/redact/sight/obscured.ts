// What OCR would not get from the page as it is rendered, and so has to see by itself.
import type { Rect } from "../../../model/frames.ts";
import { areaOf, centreOf, contains, intersectionOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { type Coat, PAPER } from "../../content/visibility.ts";
import { greyOf } from "../../ocr/bitmap.ts";
import type { CanvasSetting, DrawnPicture } from "../canvas-reader.ts";
import type { PathBounds } from "./lettering.ts";

/** An image is looked at by itself if this share of it is cut off, or if a patch this wide is painted over. */
const [MIN_HIDDEN_SHARE, MIN_PATCH_SIDE] = [0.08, 5];
/** Of 255 levels of grey. OCR may overlook ink that is no further from its ground. */
const FAINT = 48;
/** A map or a chart has many colours. Those after so many share one look. */
const MAX_COLORS = 3;

export function isBuried({ shown, bounds, veiled }: DrawnPicture, coats: RectIndex<Coat>): boolean {
  if (!shown || veiled || areaOf(shown) < (1 - MIN_HIDDEN_SHARE) * areaOf(bounds)) return true;
  return isPatched(shown, coats, MIN_PATCH_SIDE);
}

/** Sets of paths to trace: the hidden ones, and those of each colour that somewhere does not stand out. */
export function obscuredLettering(
  pieces: PathBounds[],
  coats: RectIndex<Coat>,
  { onBlack }: CanvasSetting,
  height: number,
): PathBounds[][] {
  const isHidden = (piece: PathBounds): boolean =>
    !piece.shown || isPatched(piece, coats, Math.min(piece.width, piece.height) / 2, ({ opaque }) => opaque);
  const { hidden = [], shown = [] } = Object.groupBy(pieces, (piece) => isHidden(piece) ? "hidden" : "shown");
  const places = new RectIndex(height, shown);
  const isUnclear = (piece: PathBounds): boolean =>
    blendsIn(piece, coats, onBlack ? 0 : PAPER) || places.overlapping(piece).some(({ color }) => color !== piece.color);
  const colors = [...Map.groupBy(shown, ({ color }) => color).values()].filter((group) => group.some(isUnclear))
    .sort((a, b) => b.length - a.length);
  return [hidden, ...colors.slice(0, MAX_COLORS), colors.slice(MAX_COLORS).flat()].filter(({ length }) => length > 0);
}

/** Any colour may, on a picture or a gradient. A stamp is looked at on paper, so its white letters do too. */
function blendsIn(piece: PathBounds, coats: RectIndex<Coat>, paper: number): boolean {
  const under = coats.overlapping(piece)
    .filter((coat) => coat.order < piece.order && coat.depicts !== "outline" && contains(coat, centreOf(piece)))
    .sort((a, b) => a.order - b.order).at(-1);
  const ground = under ? under.color : paper;
  if (piece.color === undefined || ground === undefined) return true;
  const [one, other] = [piece.color, ground].map((color) => greyOf(color >> 16, color >> 8 & 0xff, color & 0xff));
  return Math.abs(one - other) <= FAINT;
}

/** Whether one of the coats is painted over at least a square of that side. */
function isPatched(
  item: Rect & { order: number },
  coats: RectIndex<Coat>,
  side: number,
  hides = (_: Coat) => true,
): boolean {
  return coats.overlapping(item).some((coat) => {
    const patch = coat.order > item.order && hides(coat) ? intersectionOf(coat, item) : undefined;
    return patch && Math.min(patch.width, patch.height) >= side;
  });
}
