// What is known only once everything has its page: where anchors fell, and the named strings.
import { partOf } from "../../boxes/assemble.ts";
import type { Box } from "../../boxes/box.ts";
import { type Heading, type PageFacts, type Reference, setText } from "../../boxes/content.ts";
import { type Fragment, HOLDS } from "../fragment.ts";
import type { Step } from "./flow.ts";
import type { Layout } from "./layout.ts";
import type { Placed } from "./paginator.ts";
import { boxesIn, search } from "./search.ts";

/** A number that grows wider may move what it points at. More passes than this seldom settle it. */
const MAX_PASSES = 4;
/** A running title has one line, whose room is fixed before any section is known. */
const LONGEST_SECTION = /^(.{60}).+/su;

export interface OnPage {
  step: Step;
  placed: Placed;
}

/** A view of the pages as they now stand, which later edits do not affect. */
export class PageIndex {
  readonly count: number;
  readonly #byPage: OnPage[][];
  readonly #notes: (readonly Fragment[])[];
  readonly #headings: Heading[];
  #anchors?: Map<string, number>;
  #sections?: string[];
  /** For each page so far: the values at its start, and those that are set on it. */
  readonly #strings: { before: Map<string, string>; set: Map<string, string[]>; atTop: Set<string> }[] = [];

  constructor(layout: Layout) {
    this.count = layout.pageCount;
    this.#headings = layout.headings;
    this.#byPage = Array.from({ length: this.count }, () => []);
    this.#notes = layout.flow.pages.map(({ notes }) => notes);
    for (const step of layout.flow.steps) {
      for (const placed of step.placed) this.#byPage[placed.page].push({ step, placed });
    }
  }

  on(index: number): readonly OnPage[] {
    return this.#byPage[index];
  }

  /** The printed number. */
  readonly pageOf = (anchor: string): number | undefined => (this.#anchors ??= this.#findAnchors()).get(anchor);

  factsOf(index: number): PageFacts {
    return {
      number: index + 1,
      count: this.count,
      pageOf: this.pageOf,
      section: () => (this.#sections ??= this.#findSections())[index],
      string: (name, which) => this.#string(index, name, which),
    };
  }

  /** Sections are the highest level of heading that comes more than once. */
  #findSections(): string[] {
    const byLevel = [...Map.groupBy(this.#headings, ({ level }) => level)].sort(([a], [b]) => a - b);
    const [, headings = []] = byLevel.find(([, { length }]) => length > 1) ?? byLevel.at(-1) ?? [];
    const byPage = Map.groupBy(headings, ({ anchor }) => this.pageOf(anchor));
    let current = "";
    return Array.from({ length: this.count }, (_, index) => {
      const starting = byPage.get(index + 1), title = starting?.[0].title ?? current;
      current = starting?.at(-1)?.title ?? current;
      return title.replace(LONGEST_SECTION, "$1…");
    });
  }

  #findAnchors(): Map<string, number> {
    const pages = new Map<string, number>();
    this.#byPage.forEach((onPage, index) => {
      for (const fragment of [...onPage.map(({ placed }) => placed.fragment), ...this.#notes[index] ?? []]) {
        for (const { extras } of boxesIn(fragment, HOLDS.anchor)) {
          for (const name of extras!.anchors ?? []) if (!pages.has(name)) pages.set(name, index + 1);
        }
      }
    });
    return pages;
  }

  #string(index: number, name: string, which: Parameters<PageFacts["string"]>[1]): string {
    while (this.#strings.length <= index) this.#readStrings();
    const { before, set, atTop } = this.#strings[index], values = set.get(name), carried = before.get(name) ?? "";
    if (!values) return carried;
    if (which === "first-except") return "";
    return which === "last" ? values.at(-1)! : which === "first" || atTop.has(name) ? values[0] : carried;
  }

  #readStrings(): void {
    const earlier = this.#strings.at(-1),
      before = new Map(earlier?.before),
      set = new Map<string, string[]>(),
      atTop = new Set<string>();
    for (const [name, values] of earlier?.set ?? []) before.set(name, values.at(-1)!);
    for (const { placed } of this.#byPage[this.#strings.length]) {
      search(placed.fragment, HOLDS.string, ({ kind, box, whole }, _x, y) => {
        for (const [name, value] of kind === "box" && !whole?.y ? Object.entries(box.extras?.strings ?? {}) : []) {
          set.set(name, [...set.get(name) ?? [], value]);
          if (placed.y + y * placed.scale - placed.area.y < box.style.fontSize) atTop.add(name);
        }
      });
    }
    this.#strings.push({ before, set, atTop });
  }
}

export function referencesOf({ entries }: Step): Reference[] {
  return entries.flatMap((entry) => partOf(entry).marks?.references ?? []);
}

export function isFixed(box: Box | undefined): boolean {
  return box !== undefined && ((box.kind !== "text" && box.style.position === "fixed") || isFixed(box.parent));
}

/** Writes the page numbers into the text that asks for them, and lays out again until they hold. */
export function settleReferences(layout: Layout): PageIndex {
  layout.flow.catchUp();
  for (let pass = 1;; pass++) {
    const index = new PageIndex(layout);
    let firstChanged = Infinity;
    for (const step of pass <= MAX_PASSES ? layout.flow.steps : []) {
      for (const { box, textOn, anchor } of referencesOf(step)) {
        if (isFixed(box)) continue;
        const parent = box.parent!, named = parent.extras?.anchors?.includes(anchor);
        if (!named) parent.with({ anchors: [...parent.extras?.anchors ?? [], anchor] }).changed();
        const page = (index.pageOf(anchor) ?? 1) - 1;
        if (setText(box, textOn(index.factsOf(page))) || !named) firstChanged = Math.min(firstChanged, step.start);
      }
    }
    if (firstChanged === Infinity) return index;
    layout.flow.resumeAt(firstChanged);
  }
}
