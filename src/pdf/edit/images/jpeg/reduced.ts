// Decodes a JPEG straight to a smaller size, from the low frequencies of each block alone. That takes a fraction of the
// time of decoding it whole, which is most of what shrinking a file costs.
import { decodeBaseline } from "./baseline.ts";
import { frameOf, type Plane } from "./frame.ts";
import { decodeProgressive } from "./progressive.ts";
import { block } from "./transform.ts";

/** Nearer to the full size, an ordinary decoder is as quick. */
export const MAX_SHARE = 6 / 8;

/**
 * Its brightness and, unless it is grey, its blue and red differences, with at least `share` of its pixels a side.
 * `tolerance` is the error that the result's low frequencies may have, in the units of JPEG's steps.
 * Undefined for an unusual kind of JPEG, for a damaged one, and if there is little to gain.
 */
export function reducedJpeg(bytes: Uint8Array, share: number, tolerance = 1): Plane[] | undefined {
  const frame = share <= MAX_SHARE ? frameOf(bytes, Math.ceil(share * 8) | 0) : undefined;
  block.fill(0);
  const isSound = frame && (frame.isProgressive ? decodeProgressive(frame, tolerance / share) : decodeBaseline(frame));
  return isSound ? frame.components.map(({ plane }) => plane) : undefined;
}
