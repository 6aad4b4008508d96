// What a source comes to: a box tree, cut into the top-level blocks that tools can list and replace.
import type { Element } from "../markup/html/elements.ts";
import type { Bookmark } from "../model/frames.ts";
import type { PageSetup, PageSize } from "../model/page.ts";
import type { Warning } from "../model/warning.ts";
import type { Cascade } from "../style/cascade.ts";
import type { Container } from "../style/cascaded.ts";
import type { Box } from "./box.ts";

export interface Content {
  /** The outermost wrapper. Unset when the parts stand alone. */
  root?: Wrapper;
  parts: Part[];
  /** From `<title>`. */
  title?: string;
  /** From front matter. */
  metadata?: { author?: string; language?: string };
  /** Set when it has `@page` rules. */
  page?: PageRules;
  /** Set when its styles rest on sizes that only layout can confirm. */
  assumed?: Assumed;
  /** About how many bytes it keeps, before layout. */
  weight: number;
}

export interface Assumed {
  /** The page inside its margins. */
  area: PageSize;
  containers: ReadonlyMap<Element, Container>;
}

/** `html`, `body` or a plain container, which does not count as a level. Its box is a pattern for copies. */
export interface Wrapper {
  box: Box;
  /** A part by its index, a wrapper, or a box with nothing to show, which stays whatever is removed. */
  children: (number | Wrapper | Box)[];
}

export interface PageRules {
  cascade: Cascade;
  /** The document's page, once the plain `@page` is applied as far as it may be. */
  setup: PageSetup;
  ownSize: boolean;
  ownMargins: boolean;
}

export interface Part {
  box: Box;
  /** Unset when it has none of these. */
  marks?: Landmarks;
  warnings?: Warning[];
}

/** What other blocks, or the pages, need to know of a part. */
export interface Landmarks {
  /** Those in table cells label a cell and not a section, and so are not `listed`. */
  headings: Heading[];
  noteMarks: NoteMark[];
  /** The names that it gives, and those that its links point at. */
  anchors: string[];
  targets: string[];
  /** Its tables of contents, which are filled once the headings are known. */
  contents: Box[];
  references: Reference[];
}

export interface Heading extends Bookmark {
  listed: boolean;
}

export interface Note {
  box: Box;
  /** The text box of the number that hangs beside it. */
  number: Box;
  /** The marks in its own text. */
  marks: NoteMark[];
}

export interface NoteMark {
  box: Box;
  number: Box;
  note: Note;
}

/** Text that depends on the pages. */
export interface Reference {
  box: Box;
  textOn(page: PageFacts): string;
  /** The anchor that tells which page it stands on. */
  anchor: string;
}

export interface PageFacts {
  number: number;
  count: number;
  pageOf(anchor: string): number | undefined;
  /** The title of the first section that starts on the page, or else of the one that goes on. */
  section(): string;
  /** The value of a named string on this page. */
  string(name: string, which: "first" | "start" | "last" | "first-except"): string;
}

export function noLandmarks(): Landmarks {
  return { headings: [], noteMarks: [], anchors: [], targets: [], contents: [], references: [] };
}

/** Changes a text box, and forgets the layout around it if that made a difference. */
export function setText(box: Box, text: string): boolean {
  if (box.text === text) return false;
  box.text = text;
  box.changed();
  return true;
}
