import type { Design } from "./design.ts";
import type { Image } from "./image.ts";
import type { OpenedDocument } from "./opened-document.ts";
import type { PageSetup } from "./page.ts";
import type { Source } from "./source.ts";
import type { Attachment, Conformance } from "./standards.ts";
import type { Align, TextStyle } from "./style.ts";
import type { Warning } from "./warning.ts";

export type Document = ComposedDocument | OpenedDocument;

export type { Conformance };

export interface Metadata {
  title?: string;
  author?: string;
  language?: string;
}

/** Plain data. Its layout is a cache that can be rebuilt from this alone. */
export interface ComposedDocument extends PageSetup {
  kind: "composed";
  /** Rises with every change. */
  revision: number;
  metadata: Metadata;
  conformance: Conformance[];
  attachments?: Attachment[];
  design?: Design;
  /** The font in force at the end. */
  font: TextStyle;
  bands: Bands;
  entries: Entry[];
}

/** One top-level block with its place in the document. Never changed once made. */
export interface Entry {
  /** `b7` for a call that made one block; `b7.1`, `b7.2` and so on for a call that made several. */
  id: string;
  source: Source;
  /** Which of the source's top-level blocks it is, from 0. */
  part: number;
  /** For a block that was put among those of an HTML page: it stands in that page's boxes, where this part does. */
  within?: { source: Source; part: number; /** The id that names the whole page. */ id: string };
  /** Narrows a flowing block. */
  width?: number;
  /** With `y`, the block is out of the flow and the cursor stays. With `x` alone, it flows from there. */
  placement?: Placement;
  /** For a block that was migrated from format 1: what was found when its markup, which is gone, was read. */
  warnings?: Warning[];
}

export interface Placement {
  x?: number;
  y?: number;
  /** Counted from 0. */
  page?: number;
}

/** A header or a footer. The texts may hold placeholders, such as `{page}`. */
export interface Band {
  left?: string;
  center?: string;
  right?: string;
  picture?: { image: Image; height: number; align?: Align };
  style: TextStyle;
}

export interface Bands {
  header?: Band;
  footer?: Band;
  skipFirstPage?: boolean;
  /** Set once each has been given, even as empty. A theme's own then gives way. */
  given?: { header?: boolean; footer?: boolean };
  /** What `{date}` prints: the day on which they were set, in the document's language. */
  date?: string;
}

export type Change =
  | { kind: "splice"; start: number; deleteCount: number; entries: Entry[]; setup?: PageSetup }
  | { kind: "font"; font: TextStyle }
  | { kind: "bands"; bands: Bands };

/** The only way in which a composed document changes. */
export function applyChange(document: ComposedDocument, change: Change): void {
  if (change.kind === "font") document.font = change.font;
  else if (change.kind === "bands") document.bands = change.bands;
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
