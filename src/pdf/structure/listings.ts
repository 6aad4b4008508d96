import { widthOf } from "./bounds.ts";
import { shareOf } from "./lists.ts";
import type { Lattice } from "./rulings.ts";
import { freeIn, type Surroundings } from "./tables/surroundings.ts";
import { isFixedPitch, type Line } from "./text/line.ts";

/** In points. A narrower box marks a word or a key. */
const MIN_WIDTH = 150;

/** Fixed-pitch text in a frame or on a shade, on a page of other type: code or its output, whose columns are no table's. */
export function takeListings(lattices: Lattice[], page: Surroundings): Line[][] {
  if (!page.text.items.some(isFixedPitch) || page.text.items.every(isFixedPitch)) return [];
  const boxes = lattices.filter((it) =>
    it.vertical.length === 2 && it.horizontal.length === 2 && widthOf(it) >= MIN_WIDTH
  );
  return boxes.flatMap((box) => {
    const lines = freeIn(box, page);
    if (shareOf(lines, isFixedPitch) <= 0.9) return [];
    for (const line of lines) page.free.delete(line);
    return [lines];
  });
}
