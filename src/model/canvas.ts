import type { Frame, Tag } from "./frames.ts";

/** What a drawing paints on. */
export interface Canvas {
  /** Whether `begin` and `end` do anything, so that a drawing can spare itself the tags. */
  readonly tagged: boolean;
  add(frame: Frame): void;
  /** Opens a tag inside the one that is open, which at first is that of the drawing's box. */
  begin(tag: Tag): void;
  end(): void;
  /** The printed number of the page that holds an anchor. */
  pageOf(anchor: string): number | undefined;
}

/** Something that paints itself, such as a chart, an inline SVG or a stretch of plain table rows. */
export interface Drawing {
  /** With its top left corner at (x, y). */
  paint(canvas: Canvas, x: number, y: number): void;
}
