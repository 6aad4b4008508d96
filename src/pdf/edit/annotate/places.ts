// Where each annotation that was asked for goes.
import type { PDFDict } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import type { Rect } from "../../../model/frames.ts";
import { checkedPageNumber } from "../../../model/page-range.ts";
import { checkpoint } from "../../../workers/task.ts";
import { viewOf } from "../../core/geometry.ts";
import type { Objects } from "../../core/load.ts";
import { shownBoxOf } from "../../core/shown.ts";
import { readStructure } from "../../extract/pages.ts";
import { findOnPage, querySearch, type SearchHit } from "../../structure/search/find.ts";
import { requireOnPage } from "../on-page.ts";
import { NOTE_SIZE } from "./add.ts";
import type { AnnotationRequest } from "./annotate.ts";

export interface AnnotationPlace {
  /** The page's, counted from 0. */
  index: number;
  boxes: Rect[];
  turns?: number;
}

const MAX_PLACES = 50_000;
/** Between a note and the edge of the page. */
const NOTE_MARGIN = 10;

/** A quotation is marked wherever it occurs. Each page is read once, for all of them. */
export function placesOf(
  requests: AnnotationRequest[],
  objects: Objects,
  named: (id: string) => { dict: PDFDict; index: number },
): AnnotationPlace[][] {
  const { pages } = objects;
  const places = requests.map(({ pageNumber, box, replyTo }, position): AnnotationPlace[] => {
    if (pageNumber !== undefined) checkedPageNumber(pageNumber, pages.length);
    if (replyTo) {
      const { dict, index } = named(replyTo), page = pages[index].dict;
      return [{
        index,
        boxes: [inMargin(shownBoxOf(dict, page) ?? { x: 0, y: 0, width: 0, height: 0 }, viewOf(page).width)],
      }];
    }
    if (box) requireOnPage(box, viewOf(pages[pageNumber! - 1].dict), `annotations[${position}]`);
    return box ? [{ index: pageNumber! - 1, boxes: [box] }] : [];
  });
  const quotations = requests.flatMap((request, position) =>
    request.query ? { ...request, position, search: querySearch(request.query) } : []
  );
  let total = 0;
  for (const index of pages.keys()) {
    const wanted = quotations.filter(({ pageNumber }) => pageNumber === undefined || pageNumber === index + 1);
    if (wanted.length === 0) continue;
    checkpoint();
    const structure = readStructure(objects, index);
    for (const { type, search, position } of wanted) {
      for (const found of findOnPage(structure, search.find)) {
        const boxes = type === "note" ? [inMargin(found.boxes[0], structure.content.width)] : found.boxes;
        places[position].push({ index, boxes, turns: turnsOf(found) });
        if (++total > MAX_PLACES) {
          throw new UserError("limit_exceeded", `The queries occur more than ${MAX_PLACES} times. Quote more words.`);
        }
      }
    }
  }
  const absent = quotations.filter(({ position }) => places[position].length === 0).map(({ position }) =>
    `annotations[${position}]`
  );
  if (absent.length === 0) return places;
  throw new UserError(
    "not_found",
    `Nothing was changed, since the query of ${absent.slice(0, 20).join(", ")} occurs nowhere. ` +
      "Quote from extract_text, within one page; a scan needs ocr_pdf first.",
  );
}

/** Level with the box, on the nearer side, where it covers no text. */
function inMargin(box: Rect, pageWidth: number): Rect {
  const x = box.x + box.width / 2 < pageWidth / 2 ? NOTE_MARGIN : pageWidth - NOTE_MARGIN - NOTE_SIZE;
  return { x, y: box.y, width: NOTE_SIZE, height: NOTE_SIZE };
}

function turnsOf({ glyphs: [{ run }] }: SearchHit): number {
  return Math.round(Math.atan2(run.dy, run.dx) / (Math.PI / 2)) & 3;
}
