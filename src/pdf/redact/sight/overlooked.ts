// Reads the writing in the ink that remains, and reports what looks like writing and cannot be read.
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { boundsOf, centreOf, contains, encloses, grown, intersectionOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { Leftovers } from "../../ocr/leftovers.ts";
import { clustersOf, type Mark, marksOf, mayBeLetter, typicalSize, union } from "../../ocr/marks.ts";
import { levelRow, placedRow } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { liftRules } from "../../ocr/rules.ts";
import { MARGIN } from "./album.ts";
import { arcOf, arcOfInk, wordsAlong } from "./arcs.ts";
import { guessAt } from "./guess.ts";
import { likenessOf, MID_GREY, MIN_ROW_LENGTH, strengthOf } from "./likeness.ts";
import { FAIR, SURE } from "./misreadings.ts";
import type { Layer, RemainingInk } from "./remaining-ink.ts";
import { isSlanted, lengthOf, liesIn, type SeenWord, wordOf } from "./rows.ts";

/** So many times the grain is no chance. */
const MIN_SIGNAL = 4.2;
/** In levels. In more grain than this, the strokes of small print are lost, and only its band shows. */
const HEAVY_GRAIN = 24;
/** In points. */
const [MIN_BAND_HEIGHT, MAX_BAND_HEIGHT] = [3, 24];
/** Of a mark's length, and of a cluster's marks. */
const GHOST_SHARE = 0.8;
/** With fewer words in it, a large cluster is a logo or a diagram with its labels. */
const MIN_CROSSED = { level: 8, slanted: 2 };
/** In letters for each mark. */
const MIN_ARC_READ = 0.85;
/** For each layer. */
const [MAX_ARCS, MAX_GUESSES] = [8, 4];
/** In pixels: the size of letters beside which a stroke is a rule. */
const RULE_SIZE = 12;
const WHITE = 255;
/** Layers are scaled to suit OCR, whatever their true resolution. */
const DPI = 300;

export interface Overlooked {
  words: SeenWord[];
  /** The bounds of the bent lines that were read. */
  arcs: Rect[];
  /** Each with the layer that shows it, and whether it runs across the words that were lifted. */
  rows: { row: UnreadRow; layer: Layer; crosses: boolean }[];
}

/** `known` are the words that are accounted for besides those that were lifted, in points. */
export function overlookedIn(picture: Picture, ink: RemainingInk, known: Rect[]): Overlooked {
  const found: Overlooked = { words: [], rows: [], arcs: [] };
  for (const layer of ink.layers()) {
    const toPoints = scaling(1 / layer.scale, 1 / layer.scale);
    const crosses = (row: UnreadRow): boolean =>
      ink.lifted.filter((word) => liesIn(word, placedRow(row, toPoints))).length >=
        MIN_CROSSED[isSlanted(row) ? "slanted" : "level"];
    const read = found.words.filter(({ confidence }) => confidence >= SURE).map(({ box }) => box);
    const clusters = newClusters(layer, [...ink.lifted, ...known, ...read]),
      { words, rows } = writingIn(clusters, layer, crosses);
    if (ink.grain > HEAVY_GRAIN) rows.push(...clusters.map(union).map(levelRow).filter((row) => isBand(row, layer)));
    found.words.push(...words);
    const arcs = clusters.map((marks) => ({ marks, arc: arcOf(marks, layer.scale) }));
    const touching = arcs.filter(({ arc }) => !arc).map(({ marks }) => ({ marks, arc: arcOfInk(marks, layer) }));
    const bent = [...arcs, ...touching].flatMap(({ marks, arc }) => arc ? { arc, marks } : []);
    for (const { arc, marks } of bent.slice(0, MAX_ARCS)) {
      const words = wordsAlong(arc, layer.busy ? picture : layer);
      const letters = words.filter(({ confidence }) => confidence >= FAIR).map(({ text }) => text).join("").length;
      found.words.push(...words);
      // Letters that touch are fewer marks.
      const due = Math.max(
        marks.length,
        marks.reduce((sum, mark) => sum + Math.max(mark.width, mark.height), 0) / layer.scale / arc.size,
      );
      if (letters >= MIN_ARC_READ * due) found.arcs.push(grown(boundsOf(union(marks), toPoints), arc.size));
    }
    found.rows.push(...rows.map((row) => ({ row: placedRow(row, toPoints), layer, crosses: crosses(row) })));
  }
  return found;
}

/** The words in points, and the rows in the layer's pixels. */
function writingIn(
  clusters: Mark[][],
  layer: Layer,
  crosses: (row: UnreadRow) => boolean,
): { words: SeenWord[]; rows: UnreadRow[] } {
  const likely = clusters.flatMap((marks) => likenessOf(marks, layer, crosses) ?? []),
    letters = likely.flatMap(({ marks }) => marks);
  if (letters.length === 0) return { words: [], rows: [] };
  const leftovers = new Leftovers({ ...layer, data: layer.data.slice() }, letters, typicalSize(letters), DPI);
  const readings = leftovers.complete([]),
    certain = likely.filter(({ certain }) => certain).map(({ row }) => row);
  const { single = [], blocks } = Object.groupBy(
    certain,
    (row) => lengthOf(row) >= MIN_ROW_LENGTH ? "single" : "blocks",
  );
  const inBlocks = blocks
    ? leftovers.unread([], readings).filter((row) => blocks.some((block) => contains(block, centreOf(row))))
    : [];
  // A rough reading of a short word can still complete a phrase.
  const passedOver = likely.filter(({ bare, row }) =>
    bare && !layer.busy && !readings.some(({ box }) => liesIn(box, row))
  );
  const guesses = passedOver.slice(0, MAX_GUESSES).flatMap(({ row }) =>
    guessAt(placedRow(row, scaling(1 / layer.scale, 1 / layer.scale)), layer, false).words
  );
  return {
    words: [...readings.map((reading) => wordOf(reading, layer.scale)), ...guesses],
    rows: [...single, ...inBlocks],
  };
}

/** Without those that are only the ghosts of what is known. Takes the rules out of the layer, as OCR does out of a page. */
function newClusters(layer: Layer, known: Rect[]): Mark[][] {
  const mask = new Uint8Array(layer.data.length);
  for (let at = 0; at < mask.length; at++) mask[at] = layer.data[at] < MID_GREY ? 1 : 0;
  if (liftRules(layer, { ...layer, data: mask }, RULE_SIZE).length > 0) {
    for (let at = 0; at < mask.length; at++) if (layer.data[at] === WHITE) layer.contrast.data[at] = 0;
  }
  const marks = marksOf({ ...layer, data: mask }).filter((mark) =>
    !mark.light && mayBeLetter(mark) && !isEdge(mark, layer) &&
    (layer.grain < 1 || strengthOf(mark, layer) >= MIN_SIGNAL * layer.grain)
  );
  const boxes = known.map((box) => boundsOf(box, scaling(layer.scale, layer.scale)));
  const places = new RectIndex(layer.height, boxes.map((box) => grown(box, 1 + Math.min(box.width, box.height) / 4)));
  return clustersOf(marks).filter((all) =>
    all.filter((mark) => isGhost(mark, places)).length < GHOST_SHARE * all.length
  );
}

/** Where the picture meets the margin of the album's page. */
function isEdge(mark: Mark, { width, height, scale }: Layer): boolean {
  return lengthOf(levelRow(mark)) > MIN_ROW_LENGTH &&
    !encloses(grown({ x: 0, y: 0, width, height }, -MARGIN * scale - 1), mark);
}

/** It lies within words that are known, though it may run on from one to the next. */
function isGhost(mark: Mark, known: RectIndex<Rect>): boolean {
  const along = known.overlapping(mark).filter((box) => encloses(box, { ...mark, x: box.x, width: 0 }))
    .reduce((sum, box) => sum + (intersectionOf(box, mark)?.width ?? 0), 0);
  return along >= GHOST_SHARE * mark.width;
}

function isBand(row: UnreadRow, { scale }: Layer): boolean {
  const height = row.thickness / scale;
  return height >= MIN_BAND_HEIGHT && height <= MAX_BAND_HEIGHT && lengthOf(row) >= MIN_ROW_LENGTH;
}
