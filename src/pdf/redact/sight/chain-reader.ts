// OCR parts ink from paper at one level, so it loses what stands on a photograph, a pattern or a fold, and letters of
// several tones. Here each letter is found at its own level, and each row of them is redrawn black on white and read.
import { encloses } from "../../../model/bounds.ts";
import type { Rect } from "../../../model/frames.ts";
import { apply, type Matrix, multiply, type Point, scaling, translation } from "../../../model/matrix.ts";
import { boundsOf, centreOf, contains, grown } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { type Bitmap, resample } from "../../ocr/bitmap.ts";
import { clusterDirection } from "../../ocr/direction.ts";
import { typicalSize, union } from "../../ocr/marks.ts";
import type { Pixels } from "../../ocr/page.ts";
import { type CropReading, lettersIn, placedRow, readView, viewAround, yieldOf } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { type Chain, chainsOf } from "./chains.ts";
import { type StableMark, stableMarksOf } from "./level-sets.ts";
import { BEYOND_DOUBT, SURE } from "./misreadings.ts";
import { inverted, reduced, smoothed, thinned } from "./planes.ts";
import { STEP } from "./remaining-ink.ts";
import { levelOf, type SeenWord, waysUp, wordOf } from "./rows.ts";
import { betweenGrounds } from "./two-grounds.ts";

/** A chain that is lighter than the first is chance, and one as heavy as the second is writing, read or not. */
const [MIN_WEIGHT, CERTAIN_WEIGHT] = [0.05, 4];
/** A lighter chain is so often chance that only a sure reading of it counts. */
const LIKELY_WEIGHT = 0.3;
/** With fewer of its marks unaccounted for, it is a line that has been read in another plane. */
const MIN_OPEN_SHARE = 0.25;
/** Bounds the time that a photograph takes. A chain is passed over after so many readings in vain for each unit of its weight. */
const MISSES_A_WEIGHT = 12;
/** In sizes of its marks: how far a row is read beyond its ends, where letters may have run into the ground, and sides. */
const [REACH, MARGIN] = [4, 0.45];
/** In pixels. */
const LETTER_SIZE = 20;
const DPI = 300;
/** Any row of things is read as something, but less surely than this. */
const MIN_CONFIDENCE = 0.3;
/** A row of which so many letters were read is tried again with only its purest ink, which is so many levels deep. */
const [MIN_YIELD, PURE_INK] = [2, 24];
/** In pixels. A screenshot or a badge is cheap to search also at its full size, for small print, and along each hue. */
const MAX_SMALL_PICTURE = 2_500_000;
/** In levels. Less colour is a tint. */
const MIN_COLOR = 24;

/** Planes in which coloured ink is dark: that on a light ground, and that on a grey one. None for a grey picture. */
export function colorPlanesOf(pixels: Pixels): Bitmap[] {
  const { width, height, data } = pixels, darkest = new Uint8Array(data.length), dullness = new Uint8Array(data.length);
  let hasColor = false;
  for (let at = 0; at < data.length; at++) {
    const red = data[at] & 0xff, green = data[at] >> 8 & 0xff, blue = data[at] >> 16 & 0xff;
    const color = Math.max(red, green, blue) - (darkest[at] = Math.min(red, green, blue));
    dullness[at] = 255 - color;
    if (color > MIN_COLOR) hasColor = true;
  }
  return hasColor ? [darkest, dullness].map((data) => reduced({ width, height, data }, STEP)) : [];
}

/** A chain, with the plane in whose pixels it lies. */
export interface Lead extends Chain {
  plane: Picture;
}

/** Follows chains of marks, and keeps the words along them that are not known yet. All boxes are in points. */
export class ChainReader {
  readonly words: SeenWord[] = [];
  readonly #isSmall: boolean;
  readonly #sure: RectIndex<Rect & SeenWord>;

  constructor(private readonly picture: Picture, private readonly known: SeenWord[]) {
    this.#isSmall = picture.data.length <= MAX_SMALL_PICTURE;
    this.#sure = new RectIndex(picture.height / picture.scale);
    this.#settle(known.filter(({ confidence }) => confidence >= BEYOND_DOUBT));
  }

  /** Dark and light ones, and those in `colors`. */
  leadsInPicture(colors: Bitmap[], hues: Bitmap[]): Lead[] {
    const grey = reduced(this.picture, STEP), scale = this.picture.scale / STEP;
    const planes = [grey, inverted(grey), ...colors].flatMap((plane) => copiesOf({ ...plane, scale }));
    if (this.#isSmall) {
      planes.push(this.picture, { ...this.picture, ...inverted(this.picture) });
      planes.push(...[...hues, ...hues.map(inverted)].map((plane) => ({ ...plane, scale })));
    }
    return planes.flatMap((plane) => this.leadsIn(plane));
  }

  /** Those at the edge of a panel. Other planes have only their halves, which may pass for whole words. */
  leadsAtEdges(): Lead[] {
    const between = betweenGrounds(reduced(this.picture, STEP));
    return !between ? [] : copiesOf({ ...between.plane, scale: this.picture.scale / STEP }).flatMap((plane) => {
      const step = between.plane.width / plane.width;
      return this.leadsIn(plane).filter(({ marks }) => between.straddles(boundsOf(union(marks), scaling(step, step))))
        // The plane is black on white as it is, and a letter that the edge spoils is no mark, but must be read.
        .map((lead) => ({ ...lead, marks: lead.marks.map((mark) => ({ ...mark, ink: 0, ground: 255 })) }));
    });
  }

  leadsIn(plane: Picture, isWanted = (_: StableMark) => true): Lead[] {
    return chainsOf(
      unaccounted(stableMarksOf(plane).filter(isWanted), plane, this.#sure),
      this.#isSmall ? 0 : MIN_WEIGHT,
    )
      .map((chain) => ({ ...chain, plane }));
  }

  /** In a small picture, `freeMisses` has even the slightest chains read, such as a short word of a name. */
  read(leads: Lead[], freeMisses = 0): void {
    let misses = this.#isSmall ? -freeMisses : 0;
    for (const lead of leads.toSorted((a, b) => b.weight - a.weight)) {
      const open = unaccounted(lead.marks, lead.plane, this.#sure);
      if (open.length < Math.max(2, MIN_OPEN_SHARE * lead.marks.length)) continue;
      if (misses >= MISSES_A_WEIGHT * Math.min(lead.weight, CERTAIN_WEIGHT)) return;
      const words = wordsOf(lead).filter((word) => lead.weight >= LIKELY_WEIGHT || isSettled(word));
      this.words.push(...words.filter((word) => !this.#isKnown(word)));
      this.#settle(words);
      if (!words.some(isSettled)) misses++;
    }
  }

  #settle(words: SeenWord[]): void {
    for (const word of words) if (isSettled(word)) this.#sure.add({ ...word, ...grown(word.box, word.size / 8) });
  }

  /** A strip's end may cut a word short. */
  #isKnown({ text, box, confidence }: SeenWord): boolean {
    return [...this.known, ...this.words].some((word) =>
      word.confidence >= confidence && word.text.includes(text) && contains(word.box, centreOf(box))
    );
  }
}

export function isCertain({ weight }: Lead): boolean {
  return weight >= CERTAIN_WEIGHT;
}

/** In points. */
export function rowOf({ marks, plane }: Lead): UnreadRow {
  const { width, height, toSource } = viewAround(marks, levelOf(clusterDirection(marks)), 0, false);
  const row = { x: 0, y: 0, width, height, angle: 0, length: width, thickness: height };
  return placedRow(row, multiply(toSource, scaling(1 / plane.scale, 1 / plane.scale)));
}

/** The plane, with the chain redrawn black on white. */
export function pictureOf({ marks, plane }: Lead): Picture {
  const { x, y, width, height } = union(marks), data = new Uint8Array(plane.data.length).fill(255);
  const tone = tonesOf(marks, Infinity);
  for (let row = y; row < y + height; row++) {
    for (let column = x, at = row * plane.width + x; column < x + width; column++, at++) {
      data[at] = tone(plane.data[at], [column, row]);
    }
  }
  return { ...plane, data };
}

function isSettled({ text, confidence }: Pick<SeenWord, "text" | "confidence">): boolean {
  return confidence >= SURE && text.length > 1;
}

/** As it is; without thin strokes, which bares a stamp across print; and from afar, where a screen of dots is even. */
function copiesOf(plane: Picture): Picture[] {
  const halved = (from: Bitmap, scale: number): Picture => ({ ...reduced(from, 2), scale: scale / 2 });
  const far = halved(smoothed(plane), plane.scale);
  return [plane, halved(thinned(plane), plane.scale), far, halved(smoothed(far), far.scale)]
    .filter(({ data }) => data.length > 0);
}

/** A word accounts for the marks within it, unless they are more than its letters: OCR may pass over pale ones. */
function unaccounted(marks: StableMark[], { scale }: Picture, sure: RectIndex<Rect & SeenWord>): StableMark[] {
  const toPoints = scaling(1 / scale, 1 / scale);
  const byWord = Map.groupBy(marks, (mark) => {
    const box = boundsOf(mark, toPoints);
    return sure.overlapping(box).find((word) => encloses(grown(word, 1 / scale), box));
  });
  return [...byWord].flatMap(([word, own]) => !word || countSideBySide(own) > word.text.length + 1 ? own : []);
}

/** One letter may be a mark at several levels. */
function countSideBySide(marks: StableMark[]): number {
  let count = 0, end = -Infinity;
  for (const { x, width } of marks.toSorted((a, b) => a.x - b.x || b.width - a.width)) {
    if (x + width / 2 > end) count++;
    end = Math.max(end, x + width);
  }
  return count;
}

function wordsOf({ marks, plane }: Lead): SeenWord[] {
  const level = levelOf(clusterDirection(marks));
  const read = (angle: number, depth: number): CropReading[] => {
    const { toSource, ...strip } = redrawn(marks, plane, angle, depth);
    return readView(strip, undefined, "line", DPI).map((word) => ({ ...word, toPage: toSource }))
      .filter((word) => word.confidence >= MIN_CONFIDENCE && lettersIn(word) > 1);
  };
  const [{ angle, words }] = waysUp(level)
    .map((angle) => ({ angle, words: read(angle, Infinity) })).sort((a, b) => yieldOf(b.words) - yieldOf(a.words));
  const isPartlyRead = yieldOf(words) > MIN_YIELD && !words.every(isSettled);
  return [...words, ...isPartlyRead ? read(angle, PURE_INK) : []].map((word) => wordOf(word, plane.scale));
}

function redrawn(marks: StableMark[], plane: Bitmap, angle: number, depth: number): Bitmap & { toSource: Matrix } {
  const size = typicalSize(marks), view = viewAround(marks, angle, MARGIN * size, false, LETTER_SIZE / size);
  const reach = REACH * LETTER_SIZE, toSource = multiply(translation(-reach, 0), view.toSource);
  const { width, height, data } = resample(plane, toSource, view.width + 2 * reach, view.height);
  const tone = tonesOf(marks, depth);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) data[at] = tone(data[at], apply(toSource, [x + 0.5, y + 0.5]));
  }
  return { width, height, data, toSource };
}

/** Each mark's ink is black, and what is as light as its ground, or `depth` levels lighter, is white. */
function tonesOf(marks: StableMark[], depth: number): (level: number, place: Point) => number {
  // Between the marks, only what is as dark as all of them shows.
  const strictest = marks.reduce((a, b) => b.ground < a.ground ? b : a), near = marks.map((mark) => grown(mark, 1));
  return (level, place) => {
    const { ink, ground } = marks[near.findIndex((box) => contains(box, place))] ?? strictest;
    return 255 * Math.max(0, Math.min(1, (level - ink) / Math.min(ground - ink, depth)));
  };
}
