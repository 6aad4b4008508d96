import type { Publication } from "../model/frames.ts";
import { Canvas } from "./canvas.ts";
import type { Placed } from "./flow.ts";
import { paintNotes } from "./footnotes.ts";
import { headingsOf } from "./headings.ts";
import type { Layout } from "./layout.ts";

/** The last pass, which knows the page count and where every heading fell. Later edits do not affect the result. */
export function publish(layout: Layout): Publication {
  const { document: { metadata, conformance }, furniture, pageCount, title } = layout;
  const sheets = Array.from({ length: pageCount }, (_, index) => layout.sheet(index));
  const byPage = Map.groupBy(layout.flow.placed, (placed) => placed.page);
  let headingPages: Map<string, number> | undefined;
  const pageOf = (anchor: string): number | undefined => (headingPages ??= findHeadingPages(byPage)).get(anchor);

  return {
    metadata: { ...metadata, title: title || undefined },
    conformance,
    bookmarks: layout.headings,
    pageCount,
    page(index, tagged) {
      const { size, area, notes } = sheets[index], canvas = new Canvas({ tagged, pageOf });
      furniture.paint(canvas, "Header", size, index, pageCount);
      for (const { entry, piece, x, y } of byPage.get(index) ?? []) {
        canvas.blockId = entry.id;
        piece.paint(canvas, x, y);
      }
      canvas.blockId = undefined;
      paintNotes(canvas, notes, area);
      furniture.paint(canvas, "Footer", size, index, pageCount);
      return { width: size.width, height: size.height, frames: canvas.frames };
    },
  };
}

function findHeadingPages(byPage: Map<number, Placed[]>): Map<string, number> {
  const pages = new Map<string, number>();
  for (const [page, onPage] of byPage) {
    const canvas = new Canvas({ probing: true });
    for (const { entry, piece } of onPage) if (headingsOf(entry).length > 0) piece.paint(canvas, 0, 0);
    for (const frame of canvas.frames) if (frame.kind === "anchor") pages.set(frame.name, page + 1);
  }
  return pages;
}
