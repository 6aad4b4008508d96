// Decodes a JPEG straight to a smaller size, from the low frequencies of each block alone. That takes a fraction of the
// time of decoding it whole, which is most of what shrinking a file costs.
import type { Plane, Workspace } from "../../../core/codecs/kernels.ts";
import { frameOf } from "./frame.ts";
import { Blocks } from "./planes.ts";
import { neededOf, readScan } from "./scans.ts";

/** Nearer to the full size, an ordinary decoder is as quick. */
export const MAX_SHARE = 6 / 8;

/**
 * Its brightness and, unless it is grey, its blue and red differences, with at least `share` of its pixels a side.
 * `tolerance` is the error that the result's low frequencies may have, in the units of JPEG's steps.
 * Undefined for an unusual kind of JPEG, for a damaged one, and if there is little to gain.
 */
export function reducedJpeg(
  workspace: Workspace,
  bytes: Uint8Array,
  share: number,
  tolerance = 1,
): Plane[] | undefined {
  const frame = share <= MAX_SHARE ? frameOf(bytes, Math.ceil(share * 8) | 0) : undefined;
  if (!frame) return undefined;
  const blocks = new Map(frame.components.map((component) => [component, new Blocks(workspace, component, frame)]));
  const scans = frame.isProgressive ? neededOf(frame.scans, blocks, tolerance / share) : frame.scans;
  if (!scans.every((scan) => readScan(workspace, frame, scan, blocks))) return undefined;
  for (let row = 0; frame.isProgressive && row < frame.rows; row++) {
    for (const each of blocks.values()) each.transform(row, row);
  }
  return [...blocks.values()].map(({ plane }) => plane);
}
