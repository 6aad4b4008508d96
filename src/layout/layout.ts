import { applyChange, type Change, type ComposedDocument } from "../model/document.ts";
import { Flow, type Sheet } from "./flow.ts";
import { PageFurniture } from "./furniture.ts";
import { type Heading, headingsOf, titleOf } from "./headings.ts";

export interface Position {
  x: number;
  y: number;
  /** Counted from 0. */
  page: number;
}

/** A document's pages, kept up to date one change at a time. */
export class Layout {
  /** Its own copy, so that a change can be tried here before the store takes it. */
  readonly document: ComposedDocument;
  furniture!: PageFurniture;
  flow!: Flow;
  /** In order, each with the index of its entry. */
  private readonly outline: { heading: Heading; index: number }[] = [];
  /** The first entry that offers a title. */
  private named?: { title: string; index: number };

  constructor(document: ComposedDocument) {
    this.document = { ...document, entries: [...document.entries] };
    this.findHeadings(0);
    this.restart();
  }

  /** After an error the layout is unusable, and is built again from the stored document. */
  apply(change: Change): void {
    applyChange(this.document, change);
    if (change.kind === "furniture") this.restart();
    if (change.kind !== "splice") return;
    const headingsChanged = this.findHeadings(change.start);
    if (change.setup || (this.title !== this.furniture.title && this.furniture.showsTitle)) this.restart();
    else this.flow.resumeAt(headingsChanged ? Math.min(change.start, this.flow.cursor.firstContents) : change.start);
  }

  get headings(): Heading[] {
    return this.outline.map(({ heading }) => heading);
  }

  /** As given, or else the first `<title>` or heading. */
  get title(): string {
    return this.document.metadata.title ?? this.named?.title ?? "";
  }

  /** Content placed on a page keeps that page, even when the flow no longer reaches it. */
  get pageCount(): number {
    return this.flow.floats.reduce((count, { page }) => Math.max(count, page + 1), this.flow.sheets.length);
  }

  sheet(index: number): Sheet {
    return this.flow.sheets[index] ?? { ...this.flow.sheets.at(-1)!, notes: [] };
  }

  /** Where the next block goes. */
  get position(): Position {
    const { page, y, fill } = this.flow.cursor, { area } = this.sheet(page);
    return fill === "full" ? { x: area.x, y: area.y, page: page + 1 } : { x: area.x, y, page };
  }

  private restart(): void {
    const { entries, pageSize } = this.document;
    const furniture = this.furniture = new PageFurniture(this.document, this.title);
    this.flow = new Flow({
      entries,
      pageSize,
      areaOf: (size) => furniture.areaOf(size),
      outlineAt: (index) => this.listedAt(index),
    });
  }

  /** Contents list what follows them, and so neither the title nor their own heading. At the end, they list it all. */
  private listedAt(index: number): Heading[] {
    const following = this.outline.filter((item) => item.index >= index);
    return (following.length > 0 ? following : this.outline).map(({ heading }) => heading);
  }

  /** Reads the headings again from an entry on, and says whether any differ. */
  private findHeadings(start: number): boolean {
    const { outline, document: { entries } } = this;
    const kept = outline.findLastIndex(({ index }) => index < start) + 1, old = outline.splice(kept);
    if (this.named && this.named.index >= start) this.named = undefined;
    for (let index = start; index < entries.length; index++) {
      const title = !this.named && titleOf(entries[index]);
      if (title) this.named = { title, index };
      for (const heading of headingsOf(entries[index])) outline.push({ heading, index });
    }
    return outline.length - kept !== old.length || old.some(({ heading }, i) => heading !== outline[kept + i].heading);
  }
}
