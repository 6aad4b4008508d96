import type { PDFContext, PDFRef } from "pdf-lib";
import { type Bounds, boundsFrom, hasArea, intersection, transformed } from "../../model/bounds.ts";
import type { AnchorFrame, Bookmark, FieldFrame, Frame, LinkFrame, Page } from "../../model/frames.ts";
import { apply, IDENTITY, type Matrix, multiply } from "../../model/matrix.ts";
import { hullOf } from "../../model/path.ts";
import type { Entries } from "./deflate.ts";
import type { FieldWriter } from "./fields.ts";
import { textString, uriString } from "./strings.ts";

/** What a tagged file adds to links and bookmarks. */
export interface StructureLinks {
  /** The element that holds the anchor, where the file can refer to one. */
  elementAt(anchor: string): PDFRef | undefined;
  /** Puts the annotation of the document's nth link or field into the tree, and returns its `StructParent` key. */
  adoptAnnotation(index: number, annotation: PDFRef, page: PDFRef): number;
}

interface Placed<F> {
  frame: F;
  page: PDFRef;
  pageHeight: number;
}

interface Annotation<F> {
  frame: F;
  page: PDFRef;
  /** As PDF writes a rectangle. */
  rect: number[];
  /** Among all the document's links and fields. */
  index: number;
}

export type FieldWidget = Annotation<FieldFrame>;

interface OutlineItem {
  ref: PDFRef;
  level: number;
  entries: Entries;
  children: OutlineItem[];
}

export const PRINTS = 4;
/** An outline with more entries than this opens folded to its top level. */
const MAX_UNFOLDED_ITEMS = 40;

/** Gathers anchors, links and fields while pages are painted, and writes them once every destination is known. */
export class Navigation {
  readonly #context: PDFContext;
  readonly #anchors = new Map<string, Placed<AnchorFrame>>();
  readonly #annotations: Annotation<LinkFrame | FieldFrame>[] = [];
  #count = 0;

  constructor(context: PDFContext) {
    this.#context = context;
  }

  collect({ frames, width, height: pageHeight }: Page, page: PDFRef): void {
    const visit = (list: Frame[], matrix: Matrix, shown: Bounds): void => {
      for (const frame of list) {
        if (frame.kind === "link" || frame.kind === "field") {
          const whole = transformed(boundsFrom(frame.x, frame.y, frame.width, frame.height), matrix),
            index = this.#count++;
          const part = intersection(whole, shown), [left, top, right, bottom] = frame.kind === "link" ? part : whole;
          const rect = [left, pageHeight - bottom, right, pageHeight - top].map(toHundredths);
          if (hasArea(part)) this.#annotations.push({ frame, page, rect, index });
        } else if (frame.kind === "anchor" && !this.#anchors.has(frame.name)) {
          const [x, y] = apply(matrix, [frame.x, frame.y]);
          this.#anchors.set(frame.name, { frame: { ...frame, x, y }, page, pageHeight });
        } else if (frame.kind === "group") {
          const inner = frame.transform ? multiply(frame.transform, matrix) : matrix, { clip } = frame;
          visit(frame.frames, inner, clip ? intersection(shown, transformed(hullOf(clip.steps), inner)) : shown);
        }
      }
    };
    visit(frames, IDENTITY, [0, 0, width, pageHeight]);
  }

  get hasFields(): boolean {
    return this.#annotations.some(({ frame }) => frame.kind === "field");
  }

  /** Registers the annotations, and returns those of each page that has any. */
  writeAnnotations(structure?: StructureLinks, form?: FieldWriter): Map<PDFRef, PDFRef[]> {
    const byPage = new Map<PDFRef, PDFRef[]>();
    for (const annotation of this.#annotations) {
      const { frame, page } = annotation;
      const ref = frame.kind === "field"
        ? form!.add({ ...annotation, frame })
        : this.#writeLink({ ...annotation, frame }, structure);
      if (ref && !byPage.get(page)?.push(ref)) byPage.set(page, [ref]);
    }
    return byPage;
  }

  #writeLink(
    { frame: { target, description }, page, rect, index }: Annotation<LinkFrame>,
    structure?: StructureLinks,
  ): PDFRef | undefined {
    const action = target.startsWith("#") ? this.#goTo(target.slice(1), structure) : openUri(target);
    if (!action) return undefined;
    const ref = this.#context.nextRef();
    this.#context.assign(
      ref,
      this.#context.obj({
        Type: "Annot",
        Subtype: "Link",
        Rect: rect,
        Border: [0, 0, 0],
        F: PRINTS,
        A: action,
        // Some viewers pop the description up as a note, so only a file for screen readers has one.
        Contents: structure && textString(description || target),
        StructParent: structure?.adoptAnnotation(index, ref, page),
      }),
    );
    return ref;
  }

  /** Registers the bookmarks, each under the nearest earlier one of a lower level. */
  writeOutline(bookmarks: readonly Bookmark[], structure?: StructureLinks): PDFRef | undefined {
    const reachable = bookmarks.filter(({ anchor }) => this.#anchors.has(anchor));
    if (reachable.length === 0) return undefined;
    const root: OutlineItem = { ref: this.#context.nextRef(), level: 0, entries: { Type: "Outlines" }, children: [] };
    const ancestors = [root];
    for (const { title, level, anchor } of reachable) {
      while (ancestors.at(-1)!.level >= level) ancestors.pop();
      const entries = { Title: textString(title), A: this.#goTo(anchor, structure) };
      const item = { ref: this.#context.nextRef(), level, entries, children: [] };
      ancestors.at(-1)!.children.push(item);
      ancestors.push(item);
    }
    // A lone top entry is the document's title, and folding it would hide everything.
    const unfoldedDepth = reachable.length <= MAX_UNFOLDED_ITEMS ? Infinity : root.children.length === 1 ? 1 : 0;
    this.#writeItem(root, {}, unfoldedDepth);
    return root.ref;
  }

  /** Returns how many of the item's descendants show. */
  #writeItem({ ref, entries, children }: OutlineItem, relatives: Entries, unfoldedDepth: number): number {
    let count = children.length;
    children.forEach((child, index) => {
      const around = { Parent: ref, Prev: children[index - 1]?.ref, Next: children[index + 1]?.ref };
      count += this.#writeItem(child, around, unfoldedDepth - 1);
    });
    const folded = unfoldedDepth < 0;
    const family = count > 0 && { First: children[0].ref, Last: children.at(-1)!.ref, Count: folded ? -count : count };
    this.#context.assign(ref, this.#context.obj({ ...entries, ...relatives, ...family }));
    return folded ? 0 : count;
  }

  #goTo(name: string, structure?: StructureLinks): Entries | undefined {
    const anchor = this.#anchors.get(name);
    if (!anchor) return undefined;
    const view = ["XYZ", toHundredths(anchor.frame.x), toHundredths(anchor.pageHeight - anchor.frame.y), null];
    const element = structure?.elementAt(name);
    return { S: "GoTo", D: [anchor.page, ...view], SD: element && [element, ...view] };
  }
}

function openUri(target: string): Entries | undefined {
  const uri = uriString(target);
  return uri && { S: "URI", URI: uri };
}

function toHundredths(points: number): number {
  return Math.round(points * 100) / 100;
}
