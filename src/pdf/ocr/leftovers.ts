// The engine's layout analysis passes over lone cells, labels in figures, text in shadow, light text and text that runs
// another way. Whatever marks no trusted word accounts for are therefore read again, cluster by cluster.
import type { Rect } from "../../model/frames.ts";
import { areaOf, centreOf, contains, intersectionOf } from "../core/geometry.ts";
import { type Bitmap, wipe } from "./bitmap.ts";
import { clusterDirection } from "./direction.ts";
import { clustersOf, hasStrokes, type InkMark, typicalSize, union } from "./marks.ts";
import {
  bitmapOf,
  type CropReading,
  type CropView,
  isTrusted,
  lettersIn,
  levelRow,
  placedRow,
  readView,
  viewAround,
  yieldOf,
} from "./reading.ts";
import type { UnreadRow } from "./recognition.ts";
import { inkThreshold, rowsOfWriting } from "./writing.ts";

/** Bounds the time that a page of noise takes. What looks like writing goes first; the rest of it stays unread. */
const MAX_CLUSTERS = 250;
/** In sizes of a cluster's marks. */
const MARGIN = 0.7;
/** In pixels. Larger letters are scaled down to this, and much smaller ones up. */
const BEST_LETTER_SIZE = 32;
/** With only a mark or two, a reading must be this sure. */
const CERTAIN = 0.85;
/** A line that is less sure on average is a picture, or a script with no model. */
const MIN_LINE_CONFIDENCE = 0.45;
const SOUND_LINE = 0.78;
const BEYOND_DOUBT = 0.9;
const MIN_MARKS_FOR_DOUBT = 6;
/** Its length is in its own heights. */
const MIN_BLURRED_LINE = { words: 3, length: 10 };
const BAND = 64;

export class Leftovers {
  constructor(
    private readonly page: Bitmap,
    private readonly marks: InkMark[],
    private readonly letterSize: number,
    private readonly dpi: number,
  ) {}

  /** The page's words, with those that a second look adds or betters, and without those that are noise. */
  complete(first: CropReading[]): CropReading[] {
    let readings = first, lines = (first.at(-1)?.line ?? -1) + 1;
    const settled = first.filter((reading) => isTrusted(reading) && lettersIn(reading) !== 1);
    const isSettled = coverOf(settled), isTrustedSoFar = coverOf(first.filter(isTrusted));
    const clusters = clustersOf(this.marks.filter((mark) => !isSettled(mark)))
      .filter((marks) => !marks.every(isTrustedSoFar) && this.#mayBeText(marks))
      .flatMap((marks) => {
        const { view, rows, hasGround } = this.#survey(marks);
        return hasGround ? { marks, view, writing: rows.length > 0 } : [];
      })
      .sort((a, b) => Number(b.writing) - Number(a.writing) || b.marks.length - a.marks.length);

    for (const { marks, view, writing } of clusters.slice(0, MAX_CLUSTERS)) {
      const bounds = union(marks), isKnown = coverOf(readings.filter((r) => isTrusted(r) && lettersIn(r) > 1));
      if (marks.every(isKnown)) continue;
      const isOwn = ({ box }: CropReading): boolean =>
        !isKnown(box) && overlap(box, bounds) > 0 && marks.some((mark) => holdsMiddle(box, mark));
      const old = readings.filter(isOwn), found = this.#read(marks, view, writing, isOwn);
      if (yieldOf(found) <= yieldOf(old)) continue;
      // A word that is read anew keeps its place in its line.
      const inPlace = old.length > 0 && found[0].angle === 0 && [old, found].every(isOneLine);
      for (const reading of found) reading.line = inPlace ? old[0].line : lines + reading.line;
      if (!inPlace) lines = found.at(-1)!.line + 1;
      readings = readings.flatMap((reading) =>
        inPlace && reading === old[0] ? found : old.includes(reading) ? [] : reading
      );
      if (!inPlace) readings.push(...found);
    }
    return linesOf(readings).flatMap((line) =>
      meanConfidence(line) >= MIN_LINE_CONFIDENCE && line.some(lettersIn)
        ? line
        : line.filter(({ confidence }) => confidence >= CERTAIN)
    );
  }

  /** The rows of writing that no trusted word accounts for. Wipes those words off the page, so it comes last. */
  unread(first: CropReading[], readings: CropReading[]): UnreadRow[] {
    // Among misread words, one that looks right is likely to be chance.
    const trusted = linesOf(readings).flatMap((line) =>
      line.filter(meanConfidence(line) >= SOUND_LINE ? isTrusted : (word) => word.confidence >= BEYOND_DOUBT)
    );
    const words = trusted.filter((reading) => lettersIn(reading) > 1);
    const isRead = coverOf(words), isReadAtAll = coverOf(trusted);
    const blurred = this.#blurredLines(first, isReadAtAll);
    for (const { box, angle } of words) if (angle % 90 === 0) wipe(this.page, box);
    const rows = clustersOf(this.marks.filter((mark) => !isRead(mark)))
      .flatMap((marks) => marks.every(isReadAtAll) || !marks.some(hasStrokes) ? [] : this.#survey(marks).rows);
    return [...rows, ...blurred.filter((line) => !rows.some((row) => overlap(row, line) > 0)).map(levelRow)];
  }

  /** The rows of writing among the marks, along the direction in which there are any. */
  #survey(marks: InkMark[]): { view: CropView; rows: UnreadRow[]; hasGround: boolean } {
    const likeliest = clusterDirection(marks);
    // The nearest neighbour of a dot, or of part of a Chinese character, may well lie over or under it.
    const surveys = new Set(marks.length < MIN_MARKS_FOR_DOUBT ? [likeliest] : [likeliest, 0, 90]).values().map(
      (angle) => {
        const view = this.#viewOf(marks, angle),
          bitmap = bitmapOf(this.page, view),
          hasGround = inkThreshold(bitmap) !== undefined;
        const rows = hasGround ? rowsOfWriting(bitmap, view.letterSize, view.reduced) : [];
        return { view, hasGround, rows: rows.map((row) => placedRow(levelRow(row), view.toSource)) };
      },
    );
    const first = surveys.next().value!;
    return first.rows.length > 0 || !first.hasGround ? first : surveys.find(({ rows }) => rows.length > 0) ?? first;
  }

  /** Lines that the engine took for text and could not read. Blur may have left them no strokes to be known by. */
  #blurredLines(first: CropReading[], isRead: (rect: Rect) => boolean): Rect[] {
    return linesOf(first).flatMap((line) => {
      const unread = line.map(({ box }) => box).filter((box) => !isRead(box)),
        box = unread.length > line.length / 2 && union(unread);
      const isLong = box && line.length >= MIN_BLURRED_LINE.words && box.width >= box.height * MIN_BLURRED_LINE.length;
      return isLong && inkThreshold(bitmapOf(this.page, viewAround([box], 0, box.height / 2, false))) !== undefined
        ? box
        : [];
    });
  }

  /** A lone mark is worth reading only if it could be a figure in a table, or a whole word. */
  #mayBeText(marks: InkMark[]): boolean {
    if (!marks.some(hasStrokes)) return marks.length === 1 && !marks[0].light && this.#isLikeDigit(marks[0]);
    return marks.length > 1 || this.#isLikeDigit(marks[0]) || marks[0].width > 2 * marks[0].height;
  }

  #isLikeDigit({ width, height }: InkMark): boolean {
    return width < height && height >= this.letterSize * 0.8 && height <= this.letterSize * 3;
  }

  #viewOf(marks: InkMark[], angle: number): CropView & { letterSize: number; reduced: boolean } {
    const size = typicalSize(marks), zoom = size > 2 * BEST_LETTER_SIZE ? BEST_LETTER_SIZE / size : size < 12 ? 2 : 1;
    return {
      ...viewAround(marks, angle, size * MARGIN, marks[0].light, zoom),
      letterSize: size * zoom,
      reduced: zoom < 1,
    };
  }

  /** The best of the ways up in which the marks may be read. */
  #read(marks: InkMark[], view: CropView, writing: boolean, isOwn: (reading: CropReading) => boolean): CropReading[] {
    const { angle } = view, few = marks.length < 3 && !writing;
    const angles = new Set(few ? [angle] : Math.abs(angle) > 60 ? [-Math.abs(angle), angle, angle + 180] : [angle]);
    if (writing) angles.add(angle + 180).add(0);
    let best: CropReading[] = [];
    for (const turn of new Map([...angles].map((turn) => [(turn + 360) % 360, turn])).values()) {
      const found = readView(this.page, this.#viewOf(marks, turn), "block", this.dpi).filter(isOwn)
        .filter((reading) => writing || (reading.confidence >= CERTAIN && lettersIn(reading) > 0));
      // Digits and some letters read as well upside down, so another way up must do much better.
      if (yieldOf(found) > yieldOf(best) * 1.5) best = found;
      if (yieldOf(best) >= marks.length / 2) break;
    }
    return best;
  }
}

function linesOf(readings: CropReading[]): CropReading[][] {
  return [...Map.groupBy(readings, ({ line }) => line).values()];
}

function meanConfidence(line: CropReading[]): number {
  return line.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) /
    line.reduce((sum, { text }) => sum + text.length, 0);
}

function isOneLine(readings: CropReading[]): boolean {
  return readings.every(({ line }) => line === readings[0].line);
}

/** Tells whether most of a rectangle's height, and its middle, lie in one of these words. */
function coverOf(readings: CropReading[]): (rect: Rect) => boolean {
  const bands = new Map<number, Rect[]>();
  for (const { box } of readings) {
    for (let band = Math.floor(box.y / BAND); band * BAND <= box.y + box.height; band++) {
      bands.get(band)?.push(box) ?? bands.set(band, [box]);
    }
  }
  return (rect) =>
    !!bands.get(Math.floor((rect.y + rect.height / 2) / BAND))?.some((box) =>
      holdsMiddle(box, rect) && overlap(box, rect) >= Math.min(rect.width, box.width) * rect.height / 3
    );
}

function holdsMiddle(box: Rect, rect: Rect): boolean {
  return contains(box, centreOf(rect));
}

function overlap(a: Rect, b: Rect): number {
  return areaOf(intersectionOf(a, b));
}
