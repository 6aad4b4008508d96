// Puts a document's blocks on pages, one step for each run of blocks that came in one call.
import { assemble, type Assembly, hostOf, partOf, placesBefore } from "../../boxes/assemble.ts";
import type { Heading, Note, PageRules } from "../../boxes/content.ts";
import { contentOf } from "../../boxes/sources.ts";
import type { Entry } from "../../model/document.ts";
import type { PageSize } from "../../model/page.ts";
import { countingRuns } from "../../text/limits.ts";
import { NO_MARGINS } from "../block/margins.ts";
import { MAX_KEPT } from "../fragmentation/slicer.ts";
import { fillContents, growthOfContents, roomAfterContents } from "./contents.ts";
import { numberNotes } from "./footnotes.ts";
import type { FlowPage, PageBoxes } from "./page-box.ts";
import { type Cursor, Paginator, type Placed, SLIDE_FITS } from "./paginator.ts";

export interface Step {
  /** The index of its first entry. */
  start: number;
  entries: readonly Entry[];
  before: Cursor;
  assembly: Assembly;
  placed: Placed[];
  newNotes: Note[];
  /** Its end was moved to the next page, to stay with what follows. */
  held: boolean;
  hasContents: boolean;
  /** Set while its contents lack the latest headings: the room that those leave on the contents' last page. */
  spare?: { width: number; height: number };
}

/** How tightly a slide is set that several steps fill. */
interface SlideFit {
  /** An index of `SLIDE_FITS`. */
  fit: number | undefined;
  /** The first entry of the step that last ran over, and the fit that was enough before it came. */
  cause: number;
  earlier: number | undefined;
  /** No fit holds that step too, so it goes on over the next page. */
  final: boolean;
}

export interface FlowSource {
  entries: readonly Entry[];
  pageSize: PageSize;
  boxes: PageBoxes;
  /** Each page is a slide, which shrinks sooner than run over. */
  isDeck: boolean;
  /** If one call made it all, in type of this size, it shrinks a little sooner than end with a page of a few lines. */
  shrinkableSize: number | undefined;
  /** Those that hold from the first page on. */
  rules?: PageRules;
  /** The headings that a table of contents in this entry lists. */
  outlineAt(index: number): readonly Heading[];
}

export class Flow {
  readonly pages: FlowPage[];
  /** Each keeps the cursor before it, so that an edit resumes there. */
  readonly steps: Step[] = [];
  /** The steps that were put at a point of their own. */
  readonly pinned: Step[] = [];
  cursor: Cursor;
  /** The indexes of the steps that hold a table of contents. */
  readonly #withContents: number[] = [];
  readonly #noteNumbers = new Map<Note, number>();
  readonly #slideFits = new Map<number, SlideFit>();

  constructor(private readonly source: FlowSource) {
    const choice = { size: source.pageSize, rules: source.rules, own: false, name: "" },
      page = { box: source.boxes.at(0, choice), notes: [] };
    this.pages = [page];
    this.cursor = {
      index: 0,
      page,
      choice,
      y: page.box.area.y,
      margins: NO_MARGINS,
      fill: "empty",
      decorated: false,
      keeps: false,
      noteCount: 0,
      runCount: 0,
    };
    this.resumeAt(0);
  }

  /** The index of the last entry of the last step that holds contents, or -1. */
  get lastContents(): number {
    const step = this.steps[this.#withContents.at(-1) ?? -1];
    return step ? step.start + step.entries.length - 1 : -1;
  }

  /** The index of the step that holds an entry. */
  stepOf(entry: number): number {
    let low = 0;
    for (let high = this.steps.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.steps[middle].start <= entry) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /**
   * Lays out again from an entry on, and from whatever above it depends on that. `headings` are those that were
   * appended, or true if they changed in any other way.
   */
  resumeAt(changed: number, headings: true | readonly Heading[] = []): void {
    const { steps, source: { entries } } = this;
    let first = steps.length === 0 ? 0 : this.stepOf(Math.max(0, changed - 1));
    const above = steps[first],
      joins = above && changed < entries.length && sameRun(above.entries.at(-1)!, entries[changed]);
    if (above && changed >= above.start + above.entries.length && !joins) first++;
    // The first step is set differently when it is the only one.
    this.#reopen(this.source.shrinkableSize && first === 1 ? 0 : first);
    if (headings === true) this.#updateContents(() => true);
    else if (headings.length > 0) this.#updateContents((step) => !this.#putOff(step, headings));
    this.#run();
  }

  /** Lists the headings that were put off. To be called before anything but the cursor is read. */
  catchUp(): void {
    this.#updateContents(({ spare }) => spare !== undefined);
    this.#run();
  }

  #updateContents(isDue: (step: Step) => boolean): void {
    const { steps } = this;
    for (const index of [...this.#withContents]) {
      if (index >= steps.length || !isDue(steps[index]) || this.#repeatInPlace(index)) continue;
      this.#reopen(index);
    }
  }

  /** Rewinds to a step that has changed, and past those that gave way to it. */
  #reopen(index: number): void {
    const { steps } = this;
    while (index > 0 && steps[index - 1].held) index--;
    const page = steps[index]?.before.index ?? Infinity, wasShrunk = this.#slideFits.has(page);
    for (const own of this.#slideFits.keys()) if (own >= page) this.#slideFits.delete(own);
    if (wasShrunk) this.#reopen(this.#firstStepOn(page, index));
    else this.#rewindTo(index);
  }

  /** `from` is a step that starts on the page. */
  #firstStepOn(page: number, from: number): number {
    while (from > 0 && this.steps[from].before.index === page) from--;
    return from;
  }

  /** Whether the next step would add to a slide that can still be set tighter. */
  get #slideMayShrink(): boolean {
    const { index, fill } = this.cursor;
    return this.source.isDeck && (fill === "used" || fill === "fresh") &&
      !this.#slideFits.get(index)?.final;
  }

  /** If the last step ran over the slide that it joined, goes back to set all of that slide tighter. */
  #shrinkOverfullSlide(): void {
    const { steps } = this, { start, before: { index: page }, placed } = steps.at(-1)!;
    if (!placed.some((own) => own.overflowed && own.page === page + 1)) return;
    const known = this.#slideFits.get(page), next = (known?.fit ?? -1) + 1, final = next === SLIDE_FITS.length;
    const earlier = known?.cause === start ? known.earlier : known?.fit;
    this.#slideFits.set(page, { fit: final ? earlier : next, cause: start, earlier, final });
    this.#rewindTo(this.#firstStepOn(page, steps.length - 1));
  }

  /** Headings that fit on the last page of long contents move nothing, so appending need not list them yet. */
  #putOff(step: Step, added: readonly Heading[]): boolean {
    const boxes = step.entries.flatMap((entry) => partOf(entry).marks?.contents ?? []);
    if (boxes.length > 1) return false;
    const { width, height } = step.spare ?? roomAfterContents(boxes[0], step.placed);
    step.spare = { width, height: height - growthOfContents(boxes[0], added, width) };
    return step.spare.height >= 0;
  }

  #run(): void {
    const { steps, source: { entries } } = this;
    /** The steps whose ends must go to the next page, by their first entries. */
    const held = new Set<number>();
    for (
      let start;
      (start = steps.length > 0 ? steps.at(-1)!.start + steps.at(-1)!.entries.length : 0) < entries.length;
    ) {
      let end = start + 1;
      while (end < entries.length && sameRun(entries[start], entries[end])) end++;
      const above = steps.at(-1);
      const keeps = this.cursor.keeps || (above !== undefined && isCaptionBelow(entries[start]));
      const mayShrink = this.#slideMayShrink;
      const mayHold = keeps && !mayShrink && !held.has(above!.start) && held.size < MAX_KEPT;
      if (!this.#step(start, entries.slice(start, end), held.has(start), mayHold)) {
        held.add(above!.start);
        this.#rewindTo(steps.length - 1);
        continue;
      }
      if (!held.has(start)) held.clear();
      if (mayShrink) this.#shrinkOverfullSlide();
    }
  }

  /** False, with nothing changed, if it would start a page and the step above should come with it. */
  #step(start: number, entries: readonly Entry[], held: boolean, mayHold: boolean): boolean {
    const before = this.cursor, paginator = new Paginator(this.pages, this.source.boxes, before, this.source.isDeck);
    const step = this.#place(start, entries, before, paginator, { held, mayHold });
    if (!step) return false;
    if (step.hasContents) this.#withContents.push(this.steps.length);
    if (step.placed[0]?.pinned) this.pinned.push(step);
    this.steps.push(step);
    this.cursor = paginator.cursor;
    return true;
  }

  #place(
    start: number,
    entries: readonly Entry[],
    before: Cursor,
    paginator: Paginator,
    keeping: { held: boolean; mayHold: boolean },
  ): Step | undefined {
    const from = placesBefore(this.source.entries, start), host = hostOf(entries[0]);
    const startsPage = from === 0 && "startsPage" in host && host.startsPage === true;
    const assembly = assemble(entries, from), newNotes: Note[] = [], { cursor } = paginator;
    // A size of type that was asked for is kept.
    const isSheet = this.source.shrinkableSize !== undefined && entries.length === this.source.entries.length &&
      partOf(entries.at(-1)!).box.parent?.style.fontSize === this.source.shrinkableSize;
    let hasContents = false;
    entries.forEach((entry, i) => {
      const { marks } = partOf(entry);
      if (!marks) return;
      const numbered = numberNotes(marks.noteMarks, this.#noteNumbers, before.noteCount + newNotes.length);
      for (const note of numbered) newNotes.push(note);
      for (const box of marks.contents) {
        fillContents(box, this.source.outlineAt(start + i), before.page.box.area.height);
      }
      hasContents ||= marks.contents.length > 0;
    });
    cursor.noteCount += newNotes.length;
    const [placed, runCount] = countingRuns(
      before.runCount,
      () =>
        paginator.place(entries[0], assembly.root, contentOf(host), {
          ...keeping,
          startsPage,
          isSheet,
          slideFits: this.#slideFits,
        }),
    );
    cursor.runCount = runCount;
    if (placed) return { start, entries, before, assembly, placed, newNotes, held: keeping.held, hasContents };
    for (const note of newNotes) this.#noteNumbers.delete(note);
    return undefined;
  }

  /** Runs a step again for its contents. True if it ends where it did, so that nothing after it moves. */
  #repeatInPlace(index: number): boolean {
    const { steps, pages } = this, step = steps[index], after = steps[index + 1]?.before ?? this.cursor;
    const trial = pages.slice(0, step.before.index + 1),
      paginator = new Paginator(trial, this.source.boxes, step.before, this.source.isDeck);
    for (const note of step.newNotes) this.#noteNumbers.delete(note);
    const again = this.#place(step.start, step.entries, step.before, paginator, { held: step.held, mayHold: false })!;
    const { cursor } = paginator;
    const same = cursor.index === after.index && cursor.fill === after.fill &&
      (cursor.fill === "full" || cursor.y === after.y) &&
      cursor.page.notes.length + after.page.notes.length === 0;
    if (!same || steps[index - 1]?.held) return false;
    steps[index] = again;
    for (let i = step.before.index; i < cursor.index; i++) pages[i] = trial[i];
    return true;
  }

  #rewindTo(index: number): void {
    if (index >= this.steps.length) return;
    const { start, before } = this.steps[index], page = before.index;
    this.cursor = before;
    for (const { newNotes } of this.steps.splice(index)) for (const note of newNotes) this.#noteNumbers.delete(note);
    while (this.pinned.length > 0 && this.pinned.at(-1)!.start >= start) this.pinned.pop();
    while (this.#withContents.length > 0 && this.#withContents.at(-1)! >= index) this.#withContents.pop();
    this.pages.length = page + 1;
    this.pages[page] = this.cursor.page;
  }
}

function isCaptionBelow(entry: Entry): boolean {
  const { browser, breakBefore } = partOf(entry).box.style;
  return !browser && breakBefore === "avoid";
}

function sameRun(a: Entry, b: Entry): boolean {
  return hostOf(a).id === hostOf(b).id;
}
