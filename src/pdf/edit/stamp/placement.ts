import { chain, type Matrix, rotation, translation } from "../../../model/matrix.ts";
import type { PageSize } from "../../../model/page.ts";
import { boundsOf } from "../../core/geometry.ts";
import type { Anchor, Stamp } from "./stamp.ts";

/** How far an anchored stamp stays from the page's edges: 10 mm, which printers reach. */
const MARGIN = 28.35;
const TOLERANCE = 0.5;

export function isPlaced(stamp: Stamp): boolean {
  return stamp.x !== undefined;
}

export function anchorOf(stamp: Stamp): Anchor {
  return stamp.anchor ?? (isPlaced(stamp) ? "top-left" : "center");
}

function marginOf(page: PageSize): number {
  return Math.min(MARGIN, page.width / 10, page.height / 10);
}

/** The factor, at most 1, by which an anchored stamp must shrink to stay inside the margins. */
export function shrinkToFit(stamp: Stamp, size: PageSize, page: PageSize): number {
  const turned = boundsOf({ x: 0, y: 0, ...size }, rotation(stamp.rotate ?? 0));
  const margins = 2 * marginOf(page);
  return Math.min(1, (page.width - margins) / turned.width, (page.height - margins) / turned.height);
}

/** Takes a box at the origin to its place on the page, whose origin is here its lower left corner. */
export function place(stamp: Stamp, { width, height }: PageSize, page: PageSize): { matrix: Matrix; fits: boolean } {
  const anchor = anchorOf(stamp);
  const across = anchor.endsWith("left") ? 0 : anchor.endsWith("right") ? 1 : 0.5;
  const up = anchor.startsWith("bottom") ? 0 : anchor.startsWith("top") ? 1 : 0.5;
  const box = { x: 0, y: 0, width, height };
  const turn = chain(translation(-across * width, -up * height), rotation(stamp.rotate ?? 0));
  const turned = boundsOf(box, turn);
  const margin = marginOf(page);
  const shift = isPlaced(stamp) ? translation(stamp.x!, page.height - stamp.y!) : translation(
    margin + across * (page.width - 2 * margin - turned.width) - turned.x,
    margin + up * (page.height - 2 * margin - turned.height) - turned.y,
  );
  const final = boundsOf(turned, shift);
  const clearance = Math.min(
    final.x,
    final.y,
    page.width - final.x - final.width,
    page.height - final.y - final.height,
  );
  return { matrix: chain(turn, shift), fits: clearance > -TOLERANCE };
}
