import type { Block, Column } from "../model/blocks.ts";
import type { Image } from "../model/image.ts";
import type { Orientation, PageSize } from "../model/page.ts";
import type { Sides, TextStyle } from "../model/style.ts";
import type { Warning } from "../model/warning.ts";

export interface MarkupContext {
  /** The body text, from which every default size and gap is scaled. */
  font: TextStyle;
  resolveFamily(name: string): string | undefined;
  /** Rejects with a `UserError` for an image that is missing, forbidden or broken. */
  loadImage(src: string): Promise<Image>;
}

/** One entry for each top-level element; never empty. The first has the `title` and `page` of them all. */
export type Parsed = { block: Block; warnings?: Warning[]; title?: string; page?: PageRequest }[];

/** What `@page` asks for. */
export interface PageRequest {
  size?: PageSize;
  orientation?: Orientation;
  margins: Partial<Sides>;
}

/** What a data file holds: its rows, header first, and any lines that go above them. */
export interface TableData {
  rows: string[][];
  titles: string[];
}

export interface TableOptions {
  columns?: Column[];
  /** How many of the last rows are totals. */
  footerRows?: number;
}
