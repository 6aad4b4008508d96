// What a call gave. A document stores these, and not their boxes, so that it outlives a change of engine.
import type { Design } from "./design.ts";
import type { Barcode, Chart } from "./graphics.ts";
import type { Image } from "./image.ts";
import type { PageSetup, PageSize } from "./page.ts";
import type { Align, TextStyle } from "./style.ts";

export type Source = SourceData & {
  /** Unique in its document. A copy that was read back from a store is known by this. */
  id: string;
  /** The font that was in force, which a replacement takes. */
  font: TextStyle;
  /** An estimate of the bytes that it holds once it is laid out. */
  weight: number;
};

export type SourceData =
  | MarkupSource
  | { kind: "text"; text: string; style: TextStyle; align?: Align; lineSpacing: number }
  | { kind: "table"; rows: string[][]; titles: string[]; options: TableOptions }
  | { kind: "image"; image: Image; width?: number; height?: number; align?: Align; alt?: string }
  | { kind: "chart"; chart: Chart }
  | { kind: "barcode"; barcode: Barcode; align?: Align }
  | { kind: "page"; size: PageSize };

export interface MarkupSource {
  kind: "html" | "markdown";
  text: string;
  /** For a filled template: what the slots in `text` stand for. */
  values?: string[];
  startsPage?: boolean;
  /** The document's. */
  design?: Design;
  /** With a design: whether it was added at the document's start, and so may hold the title. */
  opens?: boolean;
  /** What it read, so that it reads the same again when the files have changed or gone. */
  files: Map<string, StoredFile>;
  /** The document's page before this call, and which parts of that `@page` may change. */
  page: PageSetup & {
    ownSize: boolean;
    ownMargins: boolean;
    /** The margins were left to the document's first markup, whose `@page` this one may repeat. */
    followsMarkup?: boolean;
  };
  /** Set when the call asked for a table. They apply to the outermost tables. */
  tableOptions?: TableOptions;
}

export type StoredFile = { image: Image } | { bytes: Uint8Array; path?: string } | { code: string; message: string };

export interface TableOptions {
  columns?: { width?: number; align?: Exclude<Align, "justify"> }[];
  /** How many of the last rows are totals. */
  footerRows?: number;
}
