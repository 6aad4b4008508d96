import { type Bounds, heightOf, unionOf, widthOf } from "./bounds.ts";

/** Up to this many items, looking at each is quicker than a grid. */
const FEW = 96;
const MAX_CELLS_A_SIDE = 128;
/** An item that would fill more cells than this is kept in a list that every query reads. */
const MAX_CELLS_AN_ITEM = 512;

/** Finds the items that touch an area, in time that follows the area and not the page. */
export class SpatialIndex<T extends Bounds> {
  readonly #everywhere: readonly T[];
  readonly #cells: T[][] = [];
  readonly #extent: Bounds;
  readonly #side: number;

  constructor(readonly items: readonly T[]) {
    this.#extent = unionOf(items);
    this.#side = items.length <= FEW ? 0 : Math.min(MAX_CELLS_A_SIDE, Math.ceil(Math.sqrt(items.length / 2)));
    this.#everywhere = this.#side === 0 ? items : items.filter((item) => !this.#place(item));
  }

  touching(area: Bounds): T[] {
    const found: T[] = [];
    for (const item of this.#everywhere) if (touches(item, area)) found.push(item);
    if (this.#side === 0) return found;
    const firstRow = this.#row(area.top), lastRow = this.#row(area.bottom);
    const firstColumn = this.#column(area.left), lastColumn = this.#column(area.right);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = this.#cells[row * this.#side + column];
        if (!cell) continue;
        for (const item of cell) {
          // An item lies in several cells, and is reported from the first that the area shares.
          if (
            touches(item, area) && (row === firstRow || row === this.#row(item.top)) &&
            (column === firstColumn || column === this.#column(item.left))
          ) found.push(item);
        }
      }
    }
    return found;
  }

  #place(item: T): boolean {
    const firstRow = this.#row(item.top), lastRow = this.#row(item.bottom);
    const firstColumn = this.#column(item.left), lastColumn = this.#column(item.right);
    if ((lastRow - firstRow + 1) * (lastColumn - firstColumn + 1) > MAX_CELLS_AN_ITEM) return false;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        (this.#cells[row * this.#side + column] ??= []).push(item);
      }
    }
    return true;
  }

  #row(y: number): number {
    return this.#step((y - this.#extent.top) / heightOf(this.#extent));
  }

  #column(x: number): number {
    return this.#step((x - this.#extent.left) / widthOf(this.#extent));
  }

  #step(share: number): number {
    return share > 0 ? Math.min(this.#side - 1, Math.floor(share * this.#side)) : 0;
  }
}

function touches(a: Bounds, b: Bounds): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}
