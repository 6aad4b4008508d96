// Reads the writing in the ink that remains, and reports what looks like writing and cannot be read.
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { sum } from "../../../model/sums.ts";
import { areaOf, boundsOf, centreOf, contains, encloses, grown, intersectionOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { Leftovers } from "../../ocr/leftovers.ts";
import { clustersOf, type InkMark, marksOf, mayBeLetter, typicalSize, union } from "../../ocr/marks.ts";
import { levelRow, placedRow } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { liftRules } from "../../ocr/rules.ts";
import { MARGIN } from "./album.ts";
import type { ChainReader, Lead } from "./chain-reader.ts";
import { bentLinesIn } from "./arcs.ts";
import { guessAt } from "./guess.ts";
import { type Likeness, likenessOf, MID_GREY, MIN_ROW_LENGTH, strengthOf } from "./likeness.ts";
import { SURE } from "./misreadings.ts";
import type { InkLayer, RemainingInk } from "./remaining-ink.ts";
import { boxesOf, isSlanted, lengthOf, liesIn, type SeenWord, wordOf } from "./rows.ts";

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
/** A row at most so many times as high as some words crosses them if they cover a part of it. They cover all of their ghosts. */
const [MAX_ALIKE_SIZE, OVERPRINTED] = [3.5, { least: 0.2, most: 0.7 }];
/** In its own heights: a short word, and a name with its tall strokes. */
const [MIN_WORD_LENGTH, MIN_HAND_LENGTH] = [1.2, 1.7];
/** In points. A taller tangle of strokes is a drawing. */
const MAX_HAND_HEIGHT = 60;
/** In marks. */
const MAX_SHORT_WORD = 6;
/** For each layer. */
const MAX_GUESSES = 4;
/** In pixels: the size of letters beside which a stroke is a rule. */
const RULE_SIZE = 12;
const WHITE = 255;
/** Layers are scaled to suit OCR, whatever their true resolution. */
const DPI = 300;

export interface Overlooked {
  words: SeenWord[];
  /** Or large letters in a style that OCR does not know. */
  handwriting: UnreadRow[];
  /** Still to be read, in turns, so that misses among the later ones cost the earlier nothing. */
  leads: Lead[][];
  /** The bounds of the bent lines that were read. */
  arcs: Rect[];
  /** Each with the layer that shows it, and whether it runs across the words that were lifted. */
  rows: { row: UnreadRow; layer: InkLayer; crosses: boolean }[];
}

/** `known` are the words that are accounted for besides those that were lifted, in points. */
export function overlookedIn(picture: Picture, ink: RemainingInk, known: Rect[], chains: ChainReader): Overlooked {
  const found: Overlooked = { words: [], rows: [], arcs: [], leads: [], handwriting: [] };
  const clustersIn = (layer: InkLayer, shownBy: Picture): InkMark[][] => {
    const clusters = newClusters(layer, [...ink.lifted, ...known, ...boxesOf(found.words, SURE)]);
    const { words, arcs } = bentLinesIn(clusters, layer, shownBy);
    found.words.push(...words);
    found.arcs.push(...arcs);
    const bands = ink.grain > HEAVY_GRAIN ? clusters.map(union).map(levelRow).filter((row) => isBand(row, layer)) : [];
    report(bands, layer);
    return clusters;
  };
  const report = (rows: UnreadRow[], layer: InkLayer): void => {
    for (const row of rows.map((row) => inPoints(row, layer))) {
      found.rows.push({ row, layer, crosses: crosses(row, ink.lifted, layer) });
    }
  };
  for (const layer of ink.strongLayers()) {
    const written = clustersIn(layer, picture).flatMap((marks) => likenessOf(marks, layer, () => false) ?? [])
      .filter(({ byHand, row }) =>
        byHand && lengthOf(row) >= MIN_HAND_LENGTH && row.thickness <= MAX_HAND_HEIGHT * layer.scale
      );
    found.handwriting.push(...written.map(({ row }) => inPoints(row, layer)));
  }
  const lookAt = (layer: InkLayer): Lead[] => {
    const isCrossing = (row: UnreadRow): boolean => crosses(inPoints(row, layer), ink.lifted, layer);
    const likely = clustersIn(layer, layer).flatMap((marks) => likenessOf(marks, layer, isCrossing) ?? []);
    if (likely.length === 0) return [];
    found.words.push(...unchainedWords(likely, layer, isCrossing));
    report(likely.filter(({ certain }) => certain).flatMap((cluster) => rowsOf(cluster, layer)), layer);
    return chains.leadsIn(layer, (mark) => likely.some(({ row }) => contains(row, centreOf(mark))));
  };
  found.leads = [ink.paleLayers(), ink.broadLayers()].map((layers) => Array.from(layers, lookAt).flat());
  return found;
}

/** Letters in pieces make no chain, and neither does a short word, which may complete a phrase. */
function unchainedWords(likely: Likeness[], layer: InkLayer, isCrossing: (row: UnreadRow) => boolean): SeenWord[] {
  const loose = likely.filter(({ bare, row }) => (bare || isCrossing(row)) && lengthOf(row) >= MIN_WORD_LENGTH)
    .sort((a, b) => b.row.length - a.row.length).slice(0, MAX_GUESSES);
  const short = likely.filter(({ bare, row, marks }) =>
    bare && lengthOf(row) < MIN_ROW_LENGTH && marks.length <= MAX_SHORT_WORD
  )
    .slice(0, MAX_GUESSES).flatMap(({ marks }) => marks);
  const readings = short.length > 0 ? new Leftovers(layer, short, typicalSize(short), DPI).complete([]) : [];
  return [
    ...loose.flatMap(({ row }) => guessAt(inPoints(row, layer), layer, false).words),
    ...readings.map((reading) => wordOf(reading, layer.scale)),
  ];
}

function inPoints(row: UnreadRow, { scale }: InkLayer): UnreadRow {
  return placedRow(row, scaling(1 / scale, 1 / scale));
}

function crosses(row: UnreadRow, words: Rect[], layer: InkLayer): boolean {
  if (words.filter((word) => liesIn(word, row)).length >= MIN_CROSSED[isSlanted(row) ? "slanted" : "level"]) {
    return true;
  }
  const alike = words.filter(({ height }) => row.thickness <= MAX_ALIKE_SIZE * height);
  const covered = sum(alike.map((word) => areaOf(intersectionOf(word, row)))) / areaOf(row);
  return layer.lifted && covered >= OVERPRINTED.least && covered <= OVERPRINTED.most;
}

/** A stout cluster is several rows. */
function rowsOf({ row, marks }: Likeness, layer: InkLayer): UnreadRow[] {
  if (lengthOf(row) >= MIN_ROW_LENGTH) return [row];
  return new Leftovers({ ...layer, data: layer.data.slice() }, marks, typicalSize(marks), DPI).unread([], []);
}

/** Without those that are only the ghosts of what is known. Takes the rules out of the layer, as OCR does out of a page. */
function newClusters(layer: InkLayer, known: Rect[]): InkMark[][] {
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

function isBand(row: UnreadRow, { scale }: InkLayer): boolean {
  const height = row.thickness / scale;
  return height >= MIN_BAND_HEIGHT && height <= MAX_BAND_HEIGHT && lengthOf(row) >= MIN_ROW_LENGTH;
}
