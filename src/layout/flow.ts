import type { Block } from "../model/blocks.ts";
import type { Entry } from "../model/document.ts";
import { UserError } from "../model/errors.ts";
import type { Rect } from "../model/frames.ts";
import type { PageSize } from "../model/page.ts";
import { NOTE_SEPARATOR, roomForNotes, takeWithNotes } from "./footnotes.ts";
import type { Heading } from "./headings.ts";
import { keepsWithNext } from "./measure.ts";
import { type Measured, measureEntry } from "./measured.ts";
import { fits, NOTHING, type Piece, type Split, take } from "./piece.ts";
import { MAX_KEPT } from "./stack.ts";

export const MAX_PAGES = 20_000;
/** Headings that fill more of a page than this no longer hold on to what follows. */
const KEPT_SHARE_OF_PAGE = 1 / 4;
/** Content that starts too near the right margin runs to the page's edge instead. */
const LEAST_WIDTH = 20;

export interface Sheet {
  size: PageSize;
  /** Inside the margins, header and footer. */
  area: Rect;
  notes: readonly Piece[];
}

/** A piece at its place. */
export interface Placed {
  entry: Entry;
  piece: Piece;
  page: number;
  x: number;
  y: number;
  /** Put there by its own coordinates, outside the flow. */
  floating: boolean;
}

/** The whole state between two entries. Saved before each, so that an edit resumes there. */
export interface Cursor {
  page: number;
  y: number;
  /** What the block above asks for below it. */
  gap: number;
  /** `fresh`: only headings are above, so no later page is better. `full`: a page break is pending. */
  fill: "empty" | "fresh" | "used" | "full";
  /** Placed content keeps a page that is otherwise empty. */
  decorated: boolean;
  notes: readonly Piece[];
  noteCount: number;
  runCount: number;
  placedCount: number;
  floatCount: number;
  /** The index of the first entry that lists the headings. */
  firstContents: number;
}

export interface FlowSource {
  entries: readonly Entry[];
  pageSize: PageSize;
  areaOf(size: PageSize): Rect;
  /** The headings that a table of contents in this entry lists. */
  outlineAt(index: number): readonly Heading[];
}

/** Puts entries on pages, one step an entry. */
export class Flow {
  readonly sheets: Sheet[];
  readonly placed: Placed[] = [];
  readonly floats: Placed[] = [];
  /** For each entry, the cursor before it and its measurements. */
  readonly steps: { before: Cursor; measured: Measured }[] = [];
  cursor: Cursor;
  /** The number of each footnote so far. */
  private readonly marks = new Map<Block[], number>();

  constructor(private readonly source: FlowSource) {
    const size = source.pageSize, area = source.areaOf(size);
    this.sheets = [{ size, area, notes: [] }];
    this.cursor = {
      ...topOf(0, area),
      noteCount: 0,
      runCount: 0,
      placedCount: 0,
      floatCount: 0,
      firstContents: Infinity,
    };
    this.resumeAt(0);
  }

  /** Lays out again from an entry on, and from the headings just above that hold on to it. */
  resumeAt(changed: number): void {
    const { entries } = this.source;
    let start = changed;
    while (start > 0 && changed - start < MAX_KEPT && keepsWithNext(entries[start - 1].block)) start--;
    if (start < this.steps.length) this.rewindTo(start);
    for (let index = start; index < entries.length; index++) this.step(index);
  }

  placementsOf(index: number): Placed[] {
    return this.placed.slice(this.steps[index].before.placedCount, this.steps[index + 1]?.before.placedCount);
  }

  private get sheet(): Sheet {
    return this.sheets[this.cursor.page];
  }

  private rewindTo(index: number): void {
    const cursor = this.cursor = this.steps[index].before;
    for (const { measured } of this.steps.splice(index)) measured.newNotes.forEach((note) => this.marks.delete(note));
    this.placed.length = cursor.placedCount;
    this.floats.length = cursor.floatCount;
    this.sheets.length = cursor.page + 1;
    this.sheets[cursor.page] = { ...this.sheet, notes: cursor.notes };
  }

  private step(index: number): void {
    const entry = this.source.entries[index], before = this.cursor;
    const measured = this.measure(index, before.noteCount);
    this.steps.push({ before, measured });
    for (const note of measured.newNotes) this.marks.set(note, measured.marks.get(note)!);
    const cursor = this.cursor = { ...before, noteCount: before.noteCount + measured.newNotes.length };
    cursor.runCount += measured.runCount;
    if (measured.outline) cursor.firstContents = Math.min(cursor.firstContents, index);

    if (entry.block.kind === "page_break") this.breakPage(entry, entry.block.size);
    else if (floats(entry)) this.float(entry, measured);
    else this.pour(index, measured);
    cursor.placedCount = this.placed.length;
    cursor.floatCount = this.floats.length;
  }

  private measure(index: number, notesBefore: number): Measured {
    const entry = this.source.entries[index], floating = floats(entry);
    const { size, area } = this.sheets[entry.placement?.page ?? -1] ?? this.sheet;
    const x = entry.placement?.x ?? area.x, toMargin = area.x + area.width - x;
    const room = toMargin >= LEAST_WIDTH ? toMargin : Math.max(LEAST_WIDTH, size.width - x);
    return measureEntry(entry, {
      width: floating ? entry.width ?? room : Math.min(entry.width ?? room, room),
      pageHeight: floating ? size.height : area.height,
      paged: !floating,
      noteWidth: area.width,
      notesBefore,
      runsBefore: this.cursor.runCount,
      earlierMark: (note) => this.marks.get(note),
      outline: () => this.source.outlineAt(index),
    });
  }

  private breakPage(entry: Entry, size?: PageSize): void {
    const { cursor } = this;
    if (size) this.newPage(size);
    else if (cursor.fill !== "empty" || cursor.decorated) cursor.fill = "full";
    this.placed.push({ entry, piece: NOTHING, page: cursor.page, x: this.sheet.area.x, y: cursor.y, floating: false });
  }

  private float(entry: Entry, { piece }: Measured): void {
    const { cursor } = this, { x, y, page: given } = entry.placement!;
    if (given === undefined && cursor.fill === "full") this.newPage();
    const page = given ?? cursor.page;
    if (page === cursor.page) cursor.decorated = true;
    const placed = { entry, piece, page, x: x ?? this.sheet.area.x, y: y!, floating: true };
    this.placed.push(placed);
    this.floats.push(placed);
  }

  private pour(index: number, measured: Measured): void {
    const { cursor } = this, entry = this.source.entries[index];
    if (cursor.fill === "full" || (cursor.fill === "used" && this.strands(index, measured))) this.newPage();
    for (let rest: Piece | undefined = measured.piece; rest;) {
      const { area } = this.sheet, empty = cursor.fill === "empty";
      const y = empty ? cursor.y : cursor.y + Math.max(cursor.gap, measured.before), room = area.y + area.height - y;
      const taken = takeWithNotes(rest, room, cursor.fill !== "used", cursor.notes, measured.newNotes.length > 0);
      if (!taken || (!empty && !fits(taken.head, room))) {
        this.newPage();
        continue;
      }
      this.placed.push({
        entry,
        piece: taken.head,
        page: cursor.page,
        x: entry.placement?.x ?? area.x,
        y,
        floating: false,
      });
      this.setNotes(taken.notes);
      cursor.y = y + taken.head.height;
      cursor.gap = measured.after;
      const onlyHeadings = measured.keep && cursor.fill !== "used" &&
        cursor.y - area.y <= area.height * KEPT_SHARE_OF_PAGE;
      cursor.fill = rest.height === Infinity ? "full" : onlyHeadings ? "fresh" : "used";
      rest = taken.tail;
      if (taken.spilledNotes) this.spill(taken.spilledNotes);
      else if (rest) this.newPage();
    }
  }

  /** Whether this entry keeps with the next, and would be left at the foot of the page without it. */
  private strands(index: number, measured: Measured): boolean {
    const { cursor, source: { entries } } = this, { area } = this.sheet;
    let { y, gap, noteCount } = cursor, current = measured;
    for (let kept = 0;; kept++) {
      y += Math.max(gap, current.before);
      const next = entries[index + kept + 1];
      const holds = kept < MAX_KEPT && current.keep && current.piece.height <= area.height * KEPT_SHARE_OF_PAGE &&
        next !== undefined && !floats(next) && next.block.kind !== "page_break";
      if (!holds) {
        const room = area.y + area.height - y;
        return kept > 0 && !takeWithNotes(current.piece, room, false, cursor.notes, current.newNotes.length > 0);
      }
      y += current.piece.height;
      gap = current.after;
      current = this.measure(index + kept + 1, noteCount);
      noteCount += current.newNotes.length;
    }
  }

  /** Notes too long for their page go on at the foot of the next. */
  private spill(notes: Piece): void {
    for (let rest: Piece | undefined = notes; rest;) {
      this.newPage();
      const { height } = this.sheet.area;
      const parts: Split = take(rest, height - NOTE_SEPARATOR, true)!;
      this.setNotes([parts.head]);
      if (roomForNotes([parts.head]) > height / 2) this.cursor.fill = "used";
      this.cursor.decorated = true;
      rest = parts.tail;
    }
  }

  private setNotes(notes: readonly Piece[]): void {
    if (notes === this.cursor.notes) return;
    this.cursor.notes = notes;
    this.sheets[this.cursor.page] = { ...this.sheet, notes };
  }

  private newPage(size = this.sheet.size): void {
    if (this.sheets.length >= MAX_PAGES) {
      throw new UserError(
        "limit_exceeded",
        `The document would pass ${MAX_PAGES} pages. Split it into several documents.`,
      );
    }
    const area = size === this.sheet.size ? this.sheet.area : this.source.areaOf(size);
    Object.assign(this.cursor, topOf(this.sheets.length, area));
    this.sheets.push({ size, area, notes: this.cursor.notes });
  }
}

function floats(entry: Entry): boolean {
  return entry.placement?.y !== undefined;
}

function topOf(page: number, area: Rect): Pick<Cursor, "page" | "y" | "gap" | "fill" | "decorated" | "notes"> {
  return { page, y: area.y, gap: 0, fill: "empty", decorated: false, notes: [] };
}
