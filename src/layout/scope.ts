import type { Block, Paragraph, Table, VerticalAlign } from "../model/blocks.ts";
import { UserError } from "../model/errors.ts";
import type { Align } from "../model/style.ts";
import { missingGlyphWarning, type Warning } from "../model/warning.ts";
import type { TypesetText } from "../text/typeset.ts";
import type { Extent } from "./extent.ts";
import type { Heading } from "./headings.ts";
import type { Survey } from "./table/survey.ts";

/** What a block may need to know of the rest of its document. */
export interface Surroundings {
  /** The width of the page's text, at which footnotes are set. */
  noteWidth: number;
  notesBefore: number;
  runsBefore: number;
  /** The number of a footnote that an earlier block marks too. */
  earlierMark(note: Block[]): number | undefined;
  /** The headings that a table of contents here lists. */
  outline(): readonly Heading[];
}

const MAX_RUNS = 2_000_000;
const ALONE: Surroundings = {
  noteWidth: 0,
  notesBefore: 0,
  runsBefore: 0,
  earlierMark: () => undefined,
  outline: () => [],
};

/** What measuring one top-level block reads and finds. */
export class Scope {
  readonly warnings: Warning[] = [];
  readonly missing = new Set<number>();
  /** The anchors that it has, and those that its links point at. */
  readonly anchors: string[] = [];
  readonly targets = new Set<string>();
  /** Finding a block's widths and then setting it would otherwise do the same work twice. */
  readonly texts = new Map<Paragraph, TypesetText>();
  readonly extents = new Map<Block, Extent>();
  readonly surveys = new Map<Table, Survey>();
  /** Lines, tabs and stretches of one style, which are what layout spends memory on. */
  runCount = 0;
  /** Set once a table of contents has read the outline. */
  usedOutline = false;

  /** The footnotes that are first marked in this block, and the number of every one that it marks. */
  readonly newNotes: Block[][] = [];
  readonly marks = new Map<Block[], number>();

  constructor(
    readonly blockId = "",
    /** The anchors of the headings in this block. */
    readonly headings: ReadonlyMap<Paragraph, string> = new Map(),
    public surroundings: Surroundings = ALONE,
  ) {}

  /** Lets go of what only measuring needed, and returns the block's warnings. */
  finish(): Warning[] {
    this.surroundings = ALONE;
    this.texts.clear();
    this.extents.clear();
    this.surveys.clear();
    return this.missing.size > 0 ? [...this.warnings, missingGlyphWarning(this.missing)] : this.warnings;
  }

  countRuns(count: number): void {
    this.runCount += count;
    if (this.surroundings.runsBefore + this.runCount <= MAX_RUNS) return;
    throw new UserError(
      "limit_exceeded",
      `The document would hold more than ${MAX_RUNS} lines, tabs and changes of style. Split it into several documents.`,
    );
  }

  addMissing(codePoints: readonly number[]): void {
    for (const codePoint of codePoints) this.missing.add(codePoint);
  }
}

/** The space that a block is measured in. */
export interface Space {
  width: number;
  /** The tallest that anything unbreakable may be. */
  pageHeight: number;
  /** False in cells, notes and placed content, where a forced page break means nothing. */
  paged: boolean;
  /** For blocks with no alignment of their own. */
  align?: Align;
  scope: Scope;
}

/** Where something `spare` points narrower than its space starts. */
export function alignOffset(align: Align | undefined, spare: number): number {
  return align === "right" ? spare : align === "center" ? spare / 2 : 0;
}

/** Where something `spare` points shorter than its row starts. */
export function verticalOffset(align: VerticalAlign | undefined, spare: number): number {
  return align === "bottom" ? spare : align === "middle" ? spare / 2 : 0;
}
