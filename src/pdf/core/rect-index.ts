import type { Rect } from "../../model/frames.ts";
import { overlaps } from "./geometry.ts";

const BANDS = 128;

/** Finds the rectangles near a place without trying all of them, by keeping each in the horizontal bands that it crosses. */
export class RectIndex<Item extends Rect> {
  readonly #bands: (Item[] | undefined)[] = new Array(BANDS).fill(undefined);

  /** What lies beyond `height`, or above 0, shares the outermost bands. */
  constructor(private readonly height: number, items: Iterable<Item> = []) {
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    const last = this.#bandOf(item.y + item.height);
    for (let band = this.#bandOf(item.y); band <= last; band++) (this.#bands[band] ??= []).push(item);
  }

  /** In no particular order. */
  overlapping(area: Rect): Item[] {
    const found: Item[] = [], first = this.#bandOf(area.y), last = this.#bandOf(area.y + area.height);
    for (let band = first; band <= last; band++) {
      const items = this.#bands[band];
      if (!items) continue;
      for (const item of items) {
        if (overlaps(item, area) && (band === first || this.#bandOf(item.y) === band)) found.push(item);
      }
    }
    return found;
  }

  #bandOf(y: number): number {
    return Math.min(Math.max(y * BANDS / this.height, 0), BANDS - 1) | 0;
  }
}
