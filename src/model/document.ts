import type { Block, Picture } from "./blocks.ts";
import type { OpenedDocument } from "./opened-document.ts";
import type { PageSize } from "./page.ts";
import type { Sides, TextStyle } from "./style.ts";
import type { Warning } from "./warning.ts";

export type Document = ComposedDocument | OpenedDocument;

export type Conformance = "pdfa-4" | "pdfua-2";

export interface Metadata {
  title?: string;
  author?: string;
  language?: string;
}

/** Plain data. Its layout is a cache that can be rebuilt from this alone. */
export interface ComposedDocument {
  kind: "composed";
  /** Rises with every change. */
  revision: number;
  pageSize: PageSize;
  margins: Sides;
  metadata: Metadata;
  conformance: Conformance[];
  /** The font in force at the end. */
  font: TextStyle;
  furniture: Furniture;
  entries: Entry[];
}

/** One top-level block with its place in the document. Never changed once made. */
export interface Entry {
  /** `b7` for a call that made one block; `b7.1`, `b7.2` and so on for a call that made several. */
  id: string;
  block: Block;
  /** The font that was in force here, which a replacement takes. */
  font: TextStyle;
  /** Narrows a flowing block. */
  width?: number;
  /** With `y`, the block is out of the flow and the cursor stays. With `x` alone, it flows from there. */
  placement?: Placement;
  /** The `<title>` of the HTML that it came from. */
  title?: string;
  /** What parsing found. They stand as long as the entry does. */
  warnings?: Warning[];
}

export interface Placement {
  x?: number;
  y?: number;
  /** Counted from 0. */
  page?: number;
}

/** A header or a footer. The texts may hold `{page}`, `{pages}` and `{title}`. */
export interface Band {
  left?: string;
  center?: string;
  right?: string;
  picture?: Picture;
  style: TextStyle;
}

export interface Furniture {
  header?: Band;
  footer?: Band;
  skipFirstPage?: boolean;
}

export type PageSetup = Pick<ComposedDocument, "pageSize" | "margins">;

export type Change =
  | { kind: "splice"; start: number; deleteCount: number; entries: Entry[]; setup?: PageSetup }
  | { kind: "font"; font: TextStyle }
  | { kind: "furniture"; furniture: Furniture };

/** The only way in which a composed document changes. */
export function applyChange(document: ComposedDocument, change: Change): void {
  if (change.kind === "font") document.font = change.font;
  else if (change.kind === "furniture") document.furniture = change.furniture;
  else {
    spliceIn(document.entries, change.start, change.deleteCount, change.entries);
    Object.assign(document, change.setup);
  }
  document.revision++;
}

/** `Array.splice` for any number of items; its cost follows the tail, not the whole. */
export function spliceIn<T>(list: T[], start: number, deleteCount: number, items: readonly T[]): void {
  const tail = list.splice(start).slice(deleteCount);
  for (const item of items) list.push(item);
  for (const item of tail) list.push(item);
}
