// Takes one run of blocks from the cursor onto as many pages as it needs.
import { hostOf } from "../../boxes/assemble.ts";
import type { Box } from "../../boxes/box.ts";
import type { Content } from "../../boxes/content.ts";
import { isDecorated } from "../../boxes/parts.ts";
import type { Entry } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import type { PageSize } from "../../model/page.ts";
import { checkpoint } from "../../workers/task.ts";
import { joined, type Margins, NO_MARGINS, sumOf } from "../block/margins.ts";
import { type BreakToken, type Fragment, type OutOfFlow } from "../fragment.ts";
import { avoidsBreakAfter, forcedBetween } from "../fragmentation/break-rules.ts";
import { CutFloats } from "../fragmentation/cut-floats.ts";
import { ifItFits } from "../fragmentation/figures.ts";
import { transferred } from "../fragmentation/transfer.ts";
import { slice } from "../slice.ts";
import { EPSILON } from "../space.ts";
import { NOTE_SEPARATOR, roomForNotes, type SliceWithNotes, sliceWithNotes, type Spill } from "./footnotes.ts";
import { scaleToSavePage } from "./last-page.ts";
import type { FlowPage, PageBox, PageBoxes, PageChoice } from "./page-box.ts";
import { inWholePixels, layoutRoot, type Root, shrunkRoot } from "./root.ts";

export const MAX_PAGES = 20_000;
/** The boxes and words that are fixed, times the pages on which they are set again. */
const MAX_REPEATED = 2_000_000, WORD_LENGTH = 6;
/** Headings that fill more of a page than this no longer hold on to what follows. */
const KEPT_SHARE_OF_PAGE = 1 / 4;
/** Content that starts too near the right margin runs to the page's edge instead. */
const LEAST_WIDTH = 20;
/** As much as two margins, by which a box that was given the paper's height overruns the page's area. */
const SLIVER = 150;
/** A slide that is too full is tried in each of these ways in turn: a scale, and the share that a picture may take. */
export const SLIDE_FITS = [
  [1, 0.74],
  [0.92, 0.76],
  [0.92, 0.66],
  [0.84, 0.66],
  [0.76, 0.66],
  [0.76, 0.52],
  [0.68, 0.58],
];
/** What a chart or an image gives up for a caption that a later call brings. */
const CAPTION_ROOM = 44;
const ON_PAGES = { inColumns: false };

/** The whole state between two steps. */
export interface Cursor {
  /** Of the page, from 0. */
  index: number;
  page: FlowPage;
  choice: PageChoice;
  y: number;
  /** What the block above asks for below it. */
  margins: Margins;
  /** `fresh`: only headings are above, so no later page is better. `full`: a page break is pending. */
  fill: "empty" | "fresh" | "used" | "full";
  /** Pinned content keeps a page that is otherwise empty. */
  decorated: boolean;
  /** The block above stays with the next. */
  keeps: boolean;
  noteCount: number;
  runCount: number;
}

/** What one step has on one page. */
export interface Placed {
  fragment: Fragment;
  page: number;
  /** Of its corner, on the page. */
  x: number;
  y: number;
  scale: number;
  /** The part of the page that it was laid out for. */
  area: Rect;
  fixed: readonly OutOfFlow[];
  /** Put there by its own coordinates, outside the flow. */
  pinned: boolean;
  /** Set when its page was begun for lack of room on the one before. */
  overflowed?: boolean;
}

interface Slide {
  root: Root;
  y: number;
  taken: SliceWithNotes;
}

interface StepBreaks {
  /** It is the start of a template's row. */
  startsPage: boolean;
  /** Its end goes to the next page, with what follows. */
  held: boolean;
  mayHold: boolean;
  /** It is all of a document that may shrink to save its last page. */
  isSheet: boolean;
  /** By page, for slides that several calls have filled: which of `SLIDE_FITS` they share, if any. */
  slideFits: ReadonlyMap<number, { fit: number | undefined }>;
}

export class Paginator {
  readonly cursor: Cursor;

  constructor(
    private readonly pages: FlowPage[],
    private readonly boxes: PageBoxes,
    before: Cursor,
    private readonly isDeck: boolean,
  ) {
    this.cursor = { ...before };
  }

  /** Undefined, with the pages unchanged, if it cannot start on this page and `mayHold` is set. */
  place(entry: Entry, box: Box, content: Content, breaks: StepBreaks): Placed[] | undefined {
    const { cursor } = this, { source } = entry;
    if (entry.placement?.y !== undefined) return [this.#pin(entry, box)];
    cursor.choice = {
      size: cursor.choice.size,
      rules: content.page ?? cursor.choice.rules,
      own: content.page !== undefined,
      name: "",
    };
    if (source.kind !== "page") return this.#flowAroundFloats(entry, box, breaks);
    cursor.choice.size = source.size;
    this.#newPage();
    const { area } = cursor.page.box;
    return [this.#placed(layoutRoot(box, area, false), undefined, area, area.y)];
  }

  #placed(root: Root, fragment: Fragment | undefined, area: Rect, y: number): Placed {
    const { scale, fixed } = root;
    return {
      fragment: fragment ?? root.fragment,
      page: this.cursor.index,
      x: area.x,
      y,
      scale,
      area,
      fixed,
      pinned: false,
    };
  }

  #pin(entry: Entry, box: Box): Placed {
    const { cursor } = this, { y, page: given } = entry.placement!;
    if (given === undefined && cursor.fill === "full") this.#newPage();
    const page = given ?? cursor.index, pageBox = (this.pages[page] ?? cursor.page).box;
    if (page === cursor.index) cursor.decorated = true;
    const room = roomOf(entry, pageBox),
      area = { x: room.x, y: 0, width: entry.width ?? room.width, height: pageBox.size.height };
    return { ...this.#placed(layoutRoot(box, area, false), undefined, area, y!), page, pinned: true };
  }

  #flowAroundFloats(entry: Entry, box: Box, breaks: StepBreaks): Placed[] | undefined {
    const { cursor, pages } = this, start = { ...cursor }, floats = new CutFloats();
    try {
      for (;;) {
        const placed = this.#flow(entry, box, breaks, floats);
        if (placed !== "again") return placed;
        Object.assign(cursor, start, { choice: { ...start.choice, name: "" } });
        pages.length = cursor.index + 1;
        pages[cursor.index] = cursor.page;
      }
    } finally {
      floats.forget();
    }
  }

  #flow(
    entry: Entry,
    box: Box,
    { startsPage, held, mayHold, isSheet, slideFits }: StepBreaks,
    floats: CutFloats,
  ): Placed[] | "again" | undefined {
    const { cursor } = this, placed: Placed[] = [], { browser } = box.style;
    const host = hostOf(entry), { kind } = host, mayShrink = kind === "html" || kind === "markdown";
    const areaOn = (page: PageBox): Rect => {
      const { x, width } = roomOf(entry, page);
      const area = { ...page.area, x, width: Math.min(entry.width ?? width, width) };
      return browser ? inWholePixels(area) : area;
    };
    let savingScale: number | undefined;
    const rootIn = (area: Rect, y = area.y): Root => {
      // Only under our own defaults is a positioned box measured from a page that has other content above.
      const block = { ...area, y: browser ? 0 : area.y - y };
      return savingScale ? shrunkRoot(box, block, savingScale, 1) : layoutRoot(box, block, mayShrink);
    };

    let pageBox = this.#boxAt(cursor.index), area = areaOn(pageBox), root = rootIn(area, cursor.y);
    if (isSheet && !browser) savingScale = scaleToSavePage(box, root, area);
    const forced = forcedBetween(undefined, root.flow, false), isEmpty = cursor.fill === "empty" && !cursor.decorated;
    cursor.choice.name = forced?.page ?? "";
    const otherSize = !isSame(pageBox.size, cursor.page.box.size);
    if (cursor.fill === "full" || ((forced || otherSize || startsPage) && !isEmpty)) this.#newPage();
    else if (cursor.fill === "empty") this.#restyle(this.#boxAt(cursor.index));

    const isDeck = !browser && this.isDeck;
    /** The whole of the slide that starts at `resume`, and where `root` goes on after it. */
    const shrunkSlide = (resume: BreakToken | undefined, above: number, fits: number[][]): Slide | undefined => {
      for (const [scale, pictures] of fits) {
        const small = ifItFits(() => shrunkRoot(box, { ...area, y: 0 }, scale * root.scale, pictures));
        const from = small && resume && transferred(resume, small.fragment);
        if (!small || (resume && !from)) continue;
        const y = Math.max(area.y, cursor.y) + above * small.scale;
        const taken = ifItFits(() => this.#take(small, from, area, area.y + area.height - y, cursor.fill !== "used"));
        if (!taken || isCut(taken)) continue;
        const after = taken.resume && transferred(taken.resume, root.fragment);
        return taken.resume && !after ? undefined : { root: small, y, taken: { ...taken, resume: after } };
      }
      return undefined;
    };

    for (let resume: BreakToken | undefined, moved = false, cut = false;;) {
      checkpoint();
      const fresh = areaOn(pageBox = this.#boxAt(cursor.index)), { fill } = cursor;
      if (fresh.width !== area.width || (!resume && (fresh.height !== area.height || fill === "empty"))) {
        const other = rootIn(fresh, cursor.y), token = resume && transferred(resume, other.fragment);
        if (token || !resume) [root, resume] = [other, token];
        else root = { ...root, scale: Math.min(root.scale, fresh.width / root.fragment.width) };
      }
      area = fresh;
      const above = resume || (fill === "empty" && (!browser || moved)) ? 0 : sumOf(joined(cursor.margins, root.above));
      let y = Math.max(area.y, cursor.y) + above * root.scale;
      let taken = this.#take(root, resume, area, area.y + area.height - y, fill !== "used");
      const fits = isDeck && !cut ? fitsToTry(slideFits.get(cursor.index)?.fit, fill, taken) : undefined;
      const slide = fits && shrunkSlide(resume, above, fits);
      if (slide) ({ taken, y } = slide);
      // Its end is left for the next page, where what it keeps with begins.
      if (held && !slide && taken && !taken.resume && !moved) {
        const height = taken.fragment.height - (kind === "chart" || kind === "image" ? CAPTION_ROOM : 2 * EPSILON);
        const less = this.#take(root, resume, area, height * root.scale + roomForNotes(taken.notes), false);
        if (less || fill === "used") [taken, moved] = [less, true];
      }
      if (!taken) {
        if (mayHold && placed.length === 0 && fill === "used") return undefined;
        this.#newPage();
        moved = true;
        continue;
      }
      // The empty end of a cover that is taller than the page's area makes no page under our own defaults.
      // Nor does the rule that opens a slide.
      const opensSlide = isDeck && fill === "empty" && taken.resume;
      if (!browser && (resume || opensSlide) && taken.forced && isBlank(taken.fragment)) {
        resume = taken.resume;
        continue;
      }
      if (!slide && floats.changesAt(placed.length, root.fragment, taken.resume, area.height / root.scale)) {
        return "again";
      }
      const shown = slide?.root ?? root;
      placed.push({ ...this.#placed(shown, taken.fragment, area, y), overflowed: placed.length > 0 ? cut : moved });
      cut = !taken.forced;
      this.#advance(taken, shown, y, area, kind === "html");
      if (taken.spilled) this.#spill(taken.spilled);
      resume = taken.resume;
      if (resume && this.#isBlankFrom(root, resume)) {
        cursor.fill = "full";
        break;
      }
      if (!resume) break;
      cursor.choice = { ...cursor.choice, name: taken.page ?? cursor.choice.name };
      if (!taken.spilled) this.#newPage();
    }
    if (floats.changesAtEnd()) return "again";
    if (placed.length > 1 && placed.length * sizeOf(root.fixed.map(({ box }) => box)) > MAX_REPEATED) {
      throw new UserError(
        "limit_exceeded",
        `Fixed content would be repeated on ${placed.length} pages, which is too much. Put less in position: fixed.`,
      );
    }
    const blank = placed.length === 1 && isBlank(placed[0].fragment) && isEmpty;
    if (forcedBetween(root.flow, undefined, false) && !blank) cursor.fill = "full";
    return placed;
  }

  #take(
    root: Root,
    resume: BreakToken | undefined,
    area: Rect,
    room: number,
    force: boolean,
  ): SliceWithNotes | undefined {
    const { scale, fragment } = root,
      request = { room: room / scale, force, pageHeight: area.height / scale, inColumns: false };
    const taken = sliceWithNotes(fragment, request, resume, { notes: this.cursor.page.notes, area, scale });
    const overflows = taken && taken.fragment.height > Math.max(0, request.room) + EPSILON;
    return overflows && this.cursor.fill !== "empty" ? undefined : taken;
  }

  #advance({ fragment, notes, resume }: SliceWithNotes, root: Root, y: number, area: Rect, mayOverflow: boolean): void {
    const { cursor } = this;
    this.#setNotes(notes);
    if (fragment.bottom <= 0) return;
    cursor.y = y + fragment.height * root.scale;
    if (mayOverflow) {
      // Later calls go below what overflows a fixed height, as that of `body { height: 100% }`.
      const flow = root.fragment === root.flow ? fragment : fragment.children[0]?.fragment;
      const reach = flow?.box === root.flow.box ? y + flow.bottom * root.scale : y;
      cursor.y = Math.max(cursor.y, Math.min(reach, area.y + area.height));
    }
    cursor.margins = root.below;
    cursor.keeps = !resume && avoidsBreakAfter(root.flow, ON_PAGES);
    const onlyHeadings = cursor.keeps && cursor.fill !== "used" &&
      cursor.y - area.y <= area.height * KEPT_SHARE_OF_PAGE;
    cursor.fill = onlyHeadings ? "fresh" : "used";
  }

  /** Whether all that is left would make a last page with nothing on it. */
  #isBlankFrom({ fragment, scale }: Root, resume: BreakToken): boolean {
    const height = this.cursor.page.box.area.height / scale;
    if (!resume.overflowing && fragment.height - resume.consumed > height) return false;
    const rest = slice(fragment, { room: height, force: true, pageHeight: height, inColumns: false }, resume)!;
    return !rest.resume && isBlank(rest.fragment);
  }

  /** Notes too long for their page go on at the foot of the next. */
  #spill({ fragment, resume }: Spill): void {
    do {
      this.#newPage();
      const { height } = this.cursor.page.box.area;
      const part = slice(
        fragment,
        { room: height - NOTE_SEPARATOR, force: true, pageHeight: height, inColumns: false },
        resume,
      )!;
      this.#setNotes([part.fragment]);
      if (roomForNotes([part.fragment]) > height / 2) this.cursor.fill = "used";
      this.cursor.decorated = true;
      resume = part.resume;
    } while (resume);
  }

  #boxAt(index: number): PageBox {
    return this.boxes.at(index, this.cursor.choice);
  }

  #setNotes(notes: readonly Fragment[]): void {
    const { cursor } = this;
    if (notes !== cursor.page.notes) this.pages[cursor.index] = cursor.page = { box: cursor.page.box, notes };
  }

  /** An empty page becomes what its first content asks for. */
  #restyle(box: PageBox): void {
    const { cursor } = this;
    if (box === cursor.page.box) return;
    this.pages[cursor.index] = cursor.page = { box, notes: cursor.page.notes };
    cursor.y = box.area.y;
  }

  #newPage(): void {
    const { cursor } = this, index = cursor.index + 1;
    if (index >= MAX_PAGES) {
      throw new UserError(
        "limit_exceeded",
        `The document would pass ${MAX_PAGES} pages. Split it into several documents.`,
      );
    }
    const page = this.pages[index] = { box: this.#boxAt(index), notes: [] };
    Object.assign(cursor, {
      index,
      page,
      y: page.box.area.y,
      margins: NO_MARGINS,
      fill: "empty",
      decorated: false,
      keeps: false,
    });
  }
}

/** `shared` is the fit that the slide's calls have come to. Else a call shrinks only a slide that it starts. */
function fitsToTry(shared: number | undefined, fill: Cursor["fill"], taken: SliceWithNotes | undefined): number[][] {
  if (shared !== undefined) return SLIDE_FITS.slice(shared, fill === "empty" ? undefined : shared + 1);
  return fill === "empty" && taken && isCut(taken) ? SLIDE_FITS : [];
}

/** Whether the page ends for lack of room. */
function isCut({ resume, forced, spilled }: SliceWithNotes): boolean {
  return spilled !== undefined || (resume !== undefined && !forced);
}

function sizeOf(boxes: readonly Box[]): number {
  return boxes.reduce((sum, { text, children }) => sum + 1 + text.length / WORD_LENGTH + sizeOf(children), 0);
}

function roomOf({ placement }: Entry, { area, size }: PageBox): { x: number; width: number } {
  const x = placement?.x ?? area.x, toMargin = area.x + area.width - x;
  return { x, width: toMargin >= LEAST_WIDTH ? toMargin : Math.max(LEAST_WIDTH, size.width - x) };
}

function isSame(a: PageSize, b: PageSize): boolean {
  return a.width === b.width && a.height === b.height;
}

/** Whether it has no content. A sliver of a background that began on an earlier page is none. */
function isBlank({ kind, box, drawing, children, whole, height }: Fragment): boolean {
  if (kind === "line") return height === 0;
  const least = whole ? SLIVER : 0;
  if (drawing || box.kind === "replaced" || (kind === "box" && height > least && isDecorated(box.style))) {
    return false;
  }
  return children.every(({ fragment }) => isBlank(fragment));
}
