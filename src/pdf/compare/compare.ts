// The changes between two versions, and the new one with those marked.
import type { EditedPdf, InputPdf } from "../core/file.ts";
import { viewOf } from "../core/geometry.ts";
import type { PdfPage } from "../core/pages.ts";
import { addAnnotation, NOTE_SIZE } from "../edit/annotate/add.ts";
import { addToPdf } from "../edit/additions/additions.ts";
import { changesBetween, type Difference } from "./changes.ts";
import type { Version } from "./version.ts";

/** The file is the new version's. */
export interface Comparison {
  old: Version;
  current: Version;
  marked: boolean;
}

const COLORS = { added: 0x8ce88c, changed: 0xffe63d, removed: 0xff7a7a };
const MARGIN = 10;

export async function comparePdfs(input: InputPdf & Comparison): Promise<{ changes: Difference[]; copy?: EditedPdf }> {
  const changes = changesBetween(input.old, input.current);
  if (!input.marked) return { changes };
  const copy = await addToPdf(input, (_, pages) => {
    for (const change of changes) mark(change, pages);
    return [];
  });
  return { changes, copy };
}

function mark(
  { kind, detail, before, after, old_page, new_page, new_boxes: boxes }: Difference,
  pages: PdfPage[],
): void {
  const page = pages[Math.min(new_page ?? old_page!, pages.length) - 1];
  if (after) {
    const color = before ? COLORS.changed : COLORS.added;
    const text = kind === "picture"
      ? `${detail === "moved" ? "Moved" : detail ? "Resized" : before ? "Changed" : "Added"} picture`
      : before
      ? `Was: ${before}`
      : "Added";
    addAnnotation(page, { type: kind === "picture" ? "box" : "highlight", boxes, color, text });
    return;
  }
  // A stroke where the words were, and a note in the margin, where it covers none.
  const [caret] = boxes, text = `Removed: ${before}`, color = COLORS.removed;
  if (caret) {
    addAnnotation(page, { type: "highlight", boxes: [{ ...caret, x: caret.x - 2.5, width: 2.5 }], color, text });
  }
  const x = caret && caret.x > viewOf(page.dict).width / 2 ? viewOf(page.dict).width - MARGIN - NOTE_SIZE : MARGIN;
  addAnnotation(page, {
    type: "note",
    boxes: [{ x, y: caret?.y ?? MARGIN, width: NOTE_SIZE, height: NOTE_SIZE }],
    color,
    text,
  });
}
