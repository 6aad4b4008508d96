import { type Bounds, heightOf, unionOf, widthOf } from "./bounds.ts";

/** Up to this many items, looking at each is quicker than a grid. */
const FEW = 48;
/** Lines of text are wide and low, and cells are shaped to suit. */
const CELL_ASPECT = 4;
/** An item that would fill more cells than this is kept in a list that every query reads. */
const MAX_CELLS_AN_ITEM = 512;

/** Finds the items that touch an area, in time that follows the area and not the page. */
export class SpatialIndex<T extends Bounds> {
  /** Left, top, right and bottom of each item. The lists below hold the items' places. */
  readonly #edges: number[] = [];
  readonly #everywhere: number[] = [];
  readonly #cells: (number[] | undefined)[];
  readonly #extent: Bounds;
  readonly #width: number;
  readonly #height: number;
  readonly #columns: number;
  readonly #rows: number;

  constructor(readonly items: readonly T[]) {
    this.#extent = unionOf(items);
    this.#width = widthOf(this.#extent);
    this.#height = heightOf(this.#extent);
    const cells = items.length / 2, shape = this.#width / CELL_ASPECT / this.#height || 1;
    this.#columns = items.length <= FEW ? 0 : Math.ceil(Math.min(cells, Math.sqrt(cells * shape)));
    this.#rows = Math.ceil(cells / (this.#columns || 1));
    this.#cells = new Array(this.#rows * this.#columns).fill(undefined);
    for (let at = 0; at < items.length; at++) {
      const { left, top, right, bottom } = items[at];
      this.#edges.push(left, top, right, bottom);
      if (this.#columns === 0 || !this.#place(at)) this.#everywhere.push(at);
    }
  }

  touching(area: Bounds): T[] {
    const found: T[] = [];
    // Read once: areas and items come in many shapes, which makes each read of a field costly.
    const { left, top, right, bottom } = area, edges = this.#edges, everywhere = this.#everywhere;
    const touches = (at: number): boolean =>
      edges[at * 4 + 1] <= bottom && top <= edges[at * 4 + 3] && edges[at * 4] <= right && left <= edges[at * 4 + 2];
    for (const at of everywhere) if (touches(at)) found.push(this.items[at]);
    if (this.#columns === 0) return found;
    const firstRow = this.#row(top), lastRow = this.#row(bottom);
    const firstColumn = this.#column(left), lastColumn = this.#column(right);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = this.#cells[row * this.#columns + column];
        if (!cell) continue;
        for (const at of cell) {
          // An item lies in several cells, and is reported from the first that the area shares.
          if (
            touches(at) && (row === firstRow || row === this.#row(edges[at * 4 + 1])) &&
            (column === firstColumn || column === this.#column(edges[at * 4]))
          ) found.push(this.items[at]);
        }
      }
    }
    return found;
  }

  #place(at: number): boolean {
    const edges = this.#edges;
    const firstRow = this.#row(edges[at * 4 + 1]), lastRow = this.#row(edges[at * 4 + 3]);
    const firstColumn = this.#column(edges[at * 4]), lastColumn = this.#column(edges[at * 4 + 2]);
    if ((lastRow - firstRow + 1) * (lastColumn - firstColumn + 1) > MAX_CELLS_AN_ITEM) return false;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        (this.#cells[row * this.#columns + column] ??= []).push(at);
      }
    }
    return true;
  }

  #row(y: number): number {
    return this.#step((y - this.#extent.top) / this.#height, this.#rows);
  }

  #column(x: number): number {
    return this.#step((x - this.#extent.left) / this.#width, this.#columns);
  }

  #step(share: number, count: number): number {
    return share > 0 ? Math.min(count - 1, Math.floor(share * count)) : 0;
  }
}
