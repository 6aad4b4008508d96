import { partOf } from "../../boxes/assemble.ts";
import type { Heading, PageRules } from "../../boxes/content.ts";
import { contentOf } from "../../boxes/sources.ts";
import { THEMES } from "../../model/design.ts";
import { applyChange, type Change, type ComposedDocument } from "../../model/document.ts";
import { PageBands } from "./bands.ts";
import { Flow } from "./flow.ts";
import { type FlowPage, PageBoxes } from "./page-box.ts";

export interface Position {
  x: number;
  y: number;
  /** Counted from 0. */
  page: number;
}

/** A document's pages, kept up to date one change at a time. Every source in it must have been prepared. */
export class Layout {
  /** Its own copy, so that a change can be tried here before the store takes it. */
  readonly document: ComposedDocument;
  bands!: PageBands;
  flow!: Flow;
  #boxes!: PageBoxes;
  /** In order, each with the index of its entry. */
  readonly #outline: { heading: Heading; index: number }[] = [];
  /** The first entry that offers a title. */
  #named?: { title: string; index: number };

  /** `pageRules` are those of its design. */
  constructor(document: ComposedDocument, private readonly pageRules?: PageRules) {
    this.document = { ...document, entries: [...document.entries] };
    this.#findHeadings(0);
    this.#restart();
  }

  /** After an error the layout is unusable, and is built again from the stored document. */
  apply(change: Change): void {
    applyChange(this.document, change);
    if (change.kind === "bands") this.#restart();
    if (change.kind !== "splice") return;
    const headings = this.#findHeadings(change.start);
    if (change.setup || (this.title !== this.bands.title && this.bands.showsTitle)) this.#restart();
    else this.flow.resumeAt(change.start, headings);
  }

  get headings(): Heading[] {
    return this.#outline.map(({ heading }) => heading);
  }

  /** As given, or else the first `<title>` or heading. */
  get title(): string {
    return this.document.metadata.title ?? this.#named?.title ?? "";
  }

  /** Content that is pinned to a page keeps that page, even when the flow no longer reaches it. */
  get pageCount(): number {
    return this.flow.pinned.reduce((count, { placed }) => Math.max(count, placed[0].page + 1), this.flow.pages.length);
  }

  page(index: number): FlowPage {
    return this.flow.pages[index] ?? { box: this.flow.pages.at(-1)!.box, notes: [] };
  }

  /** Where the next block goes. */
  get position(): Position {
    const { index, page, y, fill } = this.flow.cursor;
    const { area } = this.#boxes.at(index, { size: page.box.size, own: false, name: "" });
    return fill === "full" ? { x: area.x, y: area.y, page: index + 1 } : { x: area.x, y, page: index };
  }

  #restart(): void {
    const { entries, pageSize, margins, bands, design } = this.document, theme = design?.theme ?? "plain";
    this.bands = new PageBands(bands, this.title);
    const boxes = this.#boxes = new PageBoxes(margins, this.bands);
    this.flow = new Flow({
      entries,
      pageSize,
      boxes,
      isDeck: theme === "slides",
      shrinkableSize: theme === "plain" || theme === "slides" ? undefined : THEMES[theme].font.size,
      rules: this.pageRules,
      outlineAt: (index) => this.#listedAt(index),
    });
  }

  /** Contents list what follows them, and so neither the title nor their own heading. At the end, they list it all. */
  #listedAt(index: number): Heading[] {
    const following = this.#outline.filter((item) => item.index >= index);
    return (following.length > 0 ? following : this.#outline).map(({ heading }) => heading);
  }

  /** Reads the headings again from an entry on. Returns those that were appended, or true after any other change. */
  #findHeadings(start: number): true | Heading[] {
    const outline = this.#outline, { entries } = this.document;
    const kept = outline.findLastIndex(({ index }) => index < start) + 1, old = outline.splice(kept);
    if (this.#named && this.#named.index >= start) this.#named = undefined;
    for (let index = start; index < entries.length; index++) {
      const headings = partOf(entries[index]).marks?.headings ?? [];
      const title = !this.#named && (contentOf(entries[index].source).title || headings[0]?.title);
      if (title) this.#named = { title, index };
      for (const heading of headings) if (heading.listed) outline.push({ heading, index });
    }
    const differs = old.some(({ heading }, i) => heading !== outline[kept + i]?.heading);
    const added = outline.slice(kept + old.length);
    // Contents with nothing after them list what is above, until a heading follows.
    const follows = old.length === 0 && (outline[kept - 1]?.index ?? -1) >= this.flow?.lastContents;
    return differs || (added.length > 0 && !follows) ? true : added.map(({ heading }) => heading);
  }
}
