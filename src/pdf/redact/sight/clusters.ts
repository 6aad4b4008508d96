// The marks of a layer that no word, rule or edge accounts for, as they lie together.
import { encloses } from "../../../model/bounds.ts";
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { boundsOf, grown, intersectionOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { clustersOf, type InkMark, marksOf, mayBeLetter } from "../../ocr/marks.ts";
import { levelRow } from "../../ocr/reading.ts";
import { liftRules } from "../../ocr/rules.ts";
import { MARGIN } from "./album.ts";
import { MID_GREY, MIN_ROW_LENGTH, strengthOf } from "./likeness.ts";
import type { InkLayer } from "./remaining-ink.ts";
import { lengthOf } from "./rows.ts";

/** So many times the grain is no chance. */
const MIN_SIGNAL = 4.2;
/** Of a mark's length, and of a cluster's marks. */
const GHOST_SHARE = 0.8;
/** Of a cluster's ink, so much lies where the scars of lifted ink are under that level. */
const [MIN_CLEAR, MAX_SCAR] = [0.3, 64];
/** In levels. A busier ground, such as a hatching, has ink of its own between any strokes. */
const MAX_GRAIN = 20;
/** In pixels: the size of letters beside which a stroke is a rule. */
const RULE_SIZE = 12;
const WHITE = 255;

/** Without those that are only the ghosts of what is known. Takes the rules out of the layer, as OCR does out of a page. */
export function newClusters(layer: InkLayer, lifted: Rect[], known: Rect[]): InkMark[][] {
  const mask = new Uint8Array(layer.data.length);
  for (let at = 0; at < mask.length; at++) mask[at] = layer.data[at] < MID_GREY ? 1 : 0;
  if (liftRules(layer, { ...layer, data: mask }, RULE_SIZE).length > 0) {
    for (let at = 0; at < mask.length; at++) if (layer.data[at] === WHITE) layer.contrast.data[at] = 0;
  }
  const marks = marksOf({ ...layer, data: mask }).filter((mark) =>
    !mark.light && mayBeLetter(mark) && !isEdge(mark, layer) &&
    (layer.grain < 1 || strengthOf(mark, layer) >= MIN_SIGNAL * layer.grain)
  );
  const [accounted, read] = [[...lifted, ...known], known].map((words) => {
    const boxes = words.map((box) => boundsOf(box, scaling(layer.scale, layer.scale)));
    return new RectIndex(layer.height, boxes.map((box) => grown(box, 1 + Math.min(box.width, box.height) / 4)));
  });
  return clustersOf(marks).filter((all) => {
    const places = runsBetweenScars(all, layer) ? read : accounted;
    return all.filter((mark) => isGhost(mark, places)).length < GHOST_SHARE * all.length;
  });
}

/** A word's ghost keeps to its strokes. Other writing in the same place also runs between them. */
function runsBetweenScars(marks: InkMark[], { width, data, scars, grain }: InkLayer): boolean {
  if (!scars || grain > MAX_GRAIN) return false;
  let ink = 0, clear = 0;
  for (const mark of marks) {
    for (let y = mark.y; y < mark.y + mark.height; y++) {
      for (let at = y * width + mark.x, end = at + mark.width; at < end; at++) {
        if (data[at] < MID_GREY) ink++, clear += Number(scars.data[at] < MAX_SCAR);
      }
    }
  }
  return clear >= MIN_CLEAR * ink;
}

/** Where the picture meets the margin of the album's page. */
function isEdge(mark: InkMark, { width, height, scale }: InkLayer): boolean {
  return lengthOf(levelRow(mark)) > MIN_ROW_LENGTH &&
    !encloses(grown({ x: 0, y: 0, width, height }, -MARGIN * scale - 1), mark);
}

/** It lies within words that are known, though it may run on from one to the next. */
function isGhost(mark: InkMark, known: RectIndex<Rect>): boolean {
  const along = known.overlapping(mark).filter((box) => encloses(box, { ...mark, x: box.x, width: 0 }))
    .reduce((sum, box) => sum + (intersectionOf(box, mark)?.width ?? 0), 0);
  return along >= GHOST_SHARE * mark.width;
}
