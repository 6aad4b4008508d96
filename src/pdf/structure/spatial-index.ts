import { type Bounds, heightOf, unionOf, widthOf } from "./bounds.ts";

/** Up to this many items, looking at each is quicker than a grid. */
const FEW = 48;
/** Lines of text are wide and low, and cells are shaped to suit. */
const CELL_ASPECT = 4;
/** An item that would fill more cells than this is kept in a list that every query reads. */
const MAX_CELLS_AN_ITEM = 512;

/** Finds the items that touch an area, in time that follows the area and not the page. */
export class SpatialIndex<T extends Bounds> {
  readonly #everywhere: readonly T[];
  readonly #cells: (T[] | undefined)[];
  readonly #extent: Bounds;
  readonly #columns: number;
  readonly #rows: number;

  constructor(readonly items: readonly T[]) {
    this.#extent = unionOf(items);
    const cells = items.length / 2, shape = widthOf(this.#extent) / CELL_ASPECT / heightOf(this.#extent) || 1;
    this.#columns = items.length <= FEW ? 0 : Math.ceil(Math.min(cells, Math.sqrt(cells * shape)));
    this.#rows = Math.ceil(cells / (this.#columns || 1));
    this.#cells = new Array(this.#rows * this.#columns).fill(undefined);
    this.#everywhere = this.#columns === 0 ? items : items.filter((item) => !this.#place(item));
  }

  touching(area: Bounds): T[] {
    const found: T[] = [];
    for (const item of this.#everywhere) if (touches(item, area)) found.push(item);
    if (this.#columns === 0) return found;
    const firstRow = this.#row(area.top), lastRow = this.#row(area.bottom);
    const firstColumn = this.#column(area.left), lastColumn = this.#column(area.right);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = this.#cells[row * this.#columns + column];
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
        (this.#cells[row * this.#columns + column] ??= []).push(item);
      }
    }
    return true;
  }

  #row(y: number): number {
    return this.#step((y - this.#extent.top) / heightOf(this.#extent), this.#rows);
  }

  #column(x: number): number {
    return this.#step((x - this.#extent.left) / widthOf(this.#extent), this.#columns);
  }

  #step(share: number, count: number): number {
    return share > 0 ? Math.min(count - 1, Math.floor(share * count)) : 0;
  }
}

function touches(a: Bounds, b: Bounds): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}
