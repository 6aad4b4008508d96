// Reads the writing in the ink that remains, and reports what looks like writing and cannot be read.
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { sum } from "../../../model/sums.ts";
import { areaOf, centreOf, contains, intersectionOf, overlaps } from "../../core/geometry.ts";
import { Leftovers } from "../../ocr/leftovers.ts";
import { type InkMark, typicalSize, union } from "../../ocr/marks.ts";
import { levelRow, placedRow } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import type { ChainReader, Lead } from "./chain-reader.ts";
import { bentLinesIn } from "./arcs.ts";
import { newClusters } from "./clusters.ts";
import { guessAt } from "./guess.ts";
import { inkLines } from "./ink-lines.ts";
import { type Likeness, likenessOf, MIN_ROW_LENGTH, MIN_STRENGTH, strengthOf } from "./likeness.ts";
import { SURE } from "./misreadings.ts";
import { type InkLayer, type RemainingInk, STEP } from "./remaining-ink.ts";
import { areOnePlace, boxesOf, isSlanted, lengthOf, liesIn, type SeenWord, wordOf } from "./rows.ts";

/** In levels. In more grain than this, the strokes of small print are lost, and only its band shows. */
const HEAVY_GRAIN = 24;
/** In points. */
const [MIN_BAND_HEIGHT, MAX_BAND_HEIGHT] = [3, 24];
/** With fewer words in it, a large cluster is a logo or a diagram with its labels. */
const MIN_CROSSED = { level: 8, slanted: 2 };
/** A row at most so many times as high as some words crosses them if they cover a part of it. They cover more of their shadows. */
const [MAX_ALIKE_SIZE, OVERPRINTED] = [3.5, { least: 0.2, most: 0.7 }];
/** In its own heights: a short word, a name with its tall strokes or with letters lost, and a line that its rhythm alone shows. */
const [MIN_WORD_LENGTH, MIN_NAME_LENGTH, MIN_LINE_LENGTH] = [1.2, 1.7, 4];
/** In points. A taller tangle of strokes is a drawing. */
const MAX_HAND_HEIGHT = 60;
/** Of the thickness of a cluster of several rows. */
const MAX_ROW_SHARE = 0.7;
/** In marks. */
const MAX_SHORT_WORD = 6;
/** For each layer. */
const [MAX_GUESSES, MAX_LINES] = [4, 12];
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
    const clusters = newClusters(layer, ink.lifted, [...known, ...boxesOf(found.words, SURE)]);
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
        byHand && lengthOf(row) >= MIN_NAME_LENGTH && row.thickness <= MAX_HAND_HEIGHT * layer.scale
      );
    found.handwriting.push(...written.map(({ row }) => inPoints(row, layer)));
  }
  const lookAt = (layer: InkLayer): Lead[] => {
    const isCrossing = (row: UnreadRow): boolean => crosses(inPoints(row, layer), ink.lifted, layer);
    const likely = clustersIn(layer, layer).flatMap((marks) => likenessOf(marks, layer, isCrossing) ?? []);
    if (layer.scars && layer.scale === picture.scale / STEP) {
      const lines = linesIn(layer, [...ink.lifted, ...known, ...boxesOf(found.words, SURE)]);
      // One beside a photograph may be excused as a part of it, but is still worth reading.
      found.words.push(
        ...lines.slice(0, MAX_LINES).flatMap((row) => guessAt(inPoints(row, layer), layer, false).words),
      );
      report(lines, layer);
    }
    if (likely.length === 0) return [];
    found.words.push(...unchainedWords(likely, layer, isCrossing));
    report(likely.filter(({ certain }) => certain).flatMap((cluster) => rowsOf(cluster, layer, isCrossing)), layer);
    return chains.leadsIn(layer, (mark) => likely.some(({ row }) => contains(row, centreOf(mark))));
  };
  found.leads = [ink.paleLayers(), ink.faintLayers()].map((layers) => Array.from(layers, lookAt).flat());
  return found;
}

/** Small print whose letters run together, or are in pieces, makes no cluster of letters, but still makes a line. */
function linesIn(layer: InkLayer, known: Rect[]): UnreadRow[] {
  const lines = inkLines(layer).filter(({ written }) => written).map(levelRow).filter((row) =>
    lengthOf(row) >= MIN_LINE_LENGTH && strengthOf(row, layer) >= MIN_STRENGTH &&
    !known.some((word) => overlaps(word, inPoints(row, layer)))
  );
  // A line shows at several sizes.
  return lines.filter((row, at) => !lines.slice(0, at).some((other) => areOnePlace(row, other)));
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
  // In hue, a level row of words is those words and the panel that they stand on.
  if (!layer.lifted && !isSlanted(row)) return false;
  if (words.filter((word) => liesIn(word, row)).length >= MIN_CROSSED[isSlanted(row) ? "slanted" : "level"]) {
    return true;
  }
  const alike = words.filter(({ height }) => row.thickness <= MAX_ALIKE_SIZE * height);
  const covered = sum(alike.map((word) => areaOf(intersectionOf(word, row)))) / areaOf(row);
  return layer.lifted && covered >= OVERPRINTED.least && covered <= OVERPRINTED.most;
}

/** A stout or dense cluster is several rows, or none. A watermark may be stout because part of it is lost. */
function rowsOf(
  { row, marks, dense }: Likeness,
  layer: InkLayer,
  isCrossing: (row: UnreadRow) => boolean,
): UnreadRow[] {
  const isWatermark = isSlanted(row) && isCrossing(row);
  if (isWatermark ? lengthOf(row) >= MIN_NAME_LENGTH : lengthOf(row) >= MIN_ROW_LENGTH && !dense) return [row];
  return new Leftovers({ ...layer, data: layer.data.slice() }, marks, typicalSize(marks), DPI).unread([], [])
    .filter(({ thickness }) => !dense || thickness < MAX_ROW_SHARE * row.thickness);
}

function isBand(row: UnreadRow, { scale }: InkLayer): boolean {
  const height = row.thickness / scale;
  return height >= MIN_BAND_HEIGHT && height <= MAX_BAND_HEIGHT && lengthOf(row) >= MIN_ROW_LENGTH;
}
