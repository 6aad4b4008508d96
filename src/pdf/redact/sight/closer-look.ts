// Accounts for the ink of a picture: whatever looks like writing is read, or guessed at, or reported as unread.
import { encloses } from "../../../model/bounds.ts";
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { watched } from "../../../workers/watchdog.ts";
import type { InputPdf } from "../../core/file.ts";
import { areaOf, boundsOf, centreOf, grown, intersectionOf } from "../../core/geometry.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { modelsFor } from "../../ocr/models.ts";
import { type PageToRecognize, pictureOfPage } from "../../ocr/page.ts";
import { levelRow } from "../../ocr/reading.ts";
import type { Recognition, UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { useModels } from "../../ocr/tesseract.ts";
import { ChainReader, colorPlanesOf, isCertain, pictureOf, rowOf } from "./chain-reader.ts";
import { guessAt } from "./guess.ts";
import { inkLines } from "./ink-lines.ts";
import { DOUBTFUL, FAIR, SURE } from "./misreadings.ts";
import { withNearMissesDoubted } from "./near-misses.ts";
import { overlookedIn } from "./overlooked.ts";
import { reduced } from "./planes.ts";
import { huesOf, RemainingInk } from "./remaining-ink.ts";
import { areOnePlace, boxesOf, directionOf, type GuessedRow, isSlanted, lengthOf, type SeenWord } from "./rows.ts";
import { isTexture, lengthBesideLines } from "./texture.ts";

/** What OCR made of one page of an album. */
export interface Seen {
  words: SeenWord[];
  rows: GuessedRow[];
}

export interface CloserLook extends PageToRecognize, Pick<Recognition, "words" | "unread"> {
  /** In its own heights, the shortest line of ink that has to be read. */
  minLength: number;
  terms: readonly string[];
}

/** With more rows, a page is beyond OCR in any case. */
const MAX_ROWS = 40;
/** How many of the other bits of ink are read, the nearest to a word first. */
const MAX_SCRAPS = 12;
const FREE_MISSES = 3;
/** The resolution at which lines of ink are looked for, in pixels a point. */
const DISTANT_SCALE = 100 / 72;
/** A line of ink is accounted for if words and known rows lie along this share of it. */
const MIN_EXPLAINED = 0.7;
/** A row that is known to hold something unread needs more. */
const WHOLLY = 0.95;
/** No pattern is read as so many letters. Badges and links in one row can look like a pattern. */
const WORD = /\p{L}{4}/u;
/** A smaller row within the bounds of an arc is another line, such as that in the middle of a seal. */
const MIN_ARC_SHARE = 0.12;

/** Goes back to a page of an album for the writing that OCR left unread, or did not notice. */
export async function lookCloser(input: InputPdf & CloserLook): Promise<Seen> {
  let hues: Bitmap[] = [], colors: Bitmap[] = [];
  const picture = await pictureOfPage(input, (pixels) => [hues, colors] = [huesOf(pixels), colorPlanesOf(pixels)]);
  await watched();
  useModels(modelsFor(input.language));
  const { words, rows } = writingIn(picture, hues, colors, input);
  return { words: withNearMissesDoubted(words, input.terms, picture), rows };
}

function writingIn(picture: Picture, hues: Bitmap[], colors: Bitmap[], input: CloserLook): Seen {
  const chains = new ChainReader(picture, input.words);
  const atEdges = chains.leadsAtEdges(), leads = chains.leadsInPicture(colors, hues);
  chains.read(atEdges);
  chains.read(leads, FREE_MISSES);
  const sure = boxesOf([...input.words, ...chains.words], SURE);
  const { rows: lines, scraps } = unexplainedLines(picture, boxesOf(input.words, FAIR), input);
  const rows = lines.filter((row) => shareAlong(row, sure) < WHOLLY);
  if (rows.length > MAX_ROWS) return { words: [...input.words, ...chains.words], rows: rows.map(unguessed) };

  const ink = new RemainingInk(picture, hues, withPlainlyRead(input.words, chains.words));
  const guesses = rows.map((row) => {
    const guessed = guess(row, picture);
    const hasWord = guessed.words.some(({ text, confidence }) => confidence >= DOUBTFUL && WORD.test(text));
    return { ...guessed, textured: !guessed.steady && !hasWord && isTexture(row, picture, ink.grain) };
  });
  const inScraps = scraps.flatMap((scrap) => guessAt(scrap, picture, false).words);
  // A chain may be read without its palest letters, so only its ink is lifted, and the rest of its box is looked at.
  const known = boxesOf(guesses.flatMap(({ words }) => words), SURE);
  const overlooked = overlookedIn(picture, ink, known, chains);
  for (const turn of overlooked.leads) chains.read(turn);
  const found = boxesOf([...overlooked.words, ...chains.words], SURE);
  const words = [...input.words, ...inScraps, ...overlooked.words, ...chains.words];

  const open: GuessedRow[] = guesses.filter((row) => row.steady || shareAlong(row, [...found, ...sure]) < WHOLLY);
  // The level words that were lifted account for their shadows, but not for a row that runs across them.
  const isPrint = (word: SeenWord): boolean =>
    !isSlanted(directionOf(word)) && ink.lifted.some((box) => areOnePlace(box, word.box));
  const unlifted = [
    ...boxesOf(input.words.filter((word) => !isPrint(word)), FAIR),
    ...boxesOf([...overlooked.words, ...chains.words].filter((word) => !isPrint(word)), SURE),
  ];
  for (const { row, layer, crosses } of overlooked.rows) {
    const alike = crosses
      ? [...unlifted, ...open].filter((box) => isAsThick(box, row))
      : [...unlifted, ...ink.lifted, ...found, ...open];
    if (shareAlong(row, alike) >= MIN_EXPLAINED) continue;
    // Large things look like letters in a layer, and only in a layer.
    if (!crosses && isTexture(row, picture, ink.grain)) continue;
    open.push(open.length < MAX_ROWS ? guess(row, layer, crosses) : unguessed(row));
  }
  const fair = boxesOf(words, FAIR), clear = boxesOf(words, DOUBTFUL).map((box) => grown(box, 1));
  for (const row of overlooked.handwriting) {
    const alike = [...clear, ...open.filter(({ byHand }) => byHand)].filter((box) => isAsThick(box, row));
    if (shareAlong(row, alike) >= MIN_EXPLAINED) continue;
    const guessed = open.length < MAX_ROWS ? guess(row, picture) : unguessed(row);
    open.push({ ...guessed, steady: guessed.steady && guessed.confidence >= DOUBTFUL, byHand: true });
  }
  for (const lead of [...atEdges, ...leads].filter(isCertain)) {
    const row = rowOf(lead);
    if (shareAlong(row, [...fair, ...open]) >= MIN_EXPLAINED) continue;
    const redrawn = pictureOf(lead);
    if (!isTexture(row, redrawn, 0)) open.push(open.length < MAX_ROWS ? guess(row, redrawn) : unguessed(row));
  }

  const isUnbent = (row: GuessedRow): boolean =>
    !overlooked.arcs.some((arc) => encloses(arc, row) && areaOf(row) > MIN_ARC_SHARE * areaOf(arc));
  const measured = (row: GuessedRow): GuessedRow =>
    row.steady || row.crosses || row.byHand ? row : { ...row, unlined: lengthBesideLines(row, picture, clear) };
  return { words, rows: open.filter(isUnbent).map(measured) };
}

/** The words, and the sure and level ones among `more` that stand elsewhere. */
function withPlainlyRead(words: SeenWord[], more: SeenWord[]): SeenWord[] {
  const all = [...words];
  for (const word of more.filter((word) => word.confidence >= SURE && !isSlanted(directionOf(word)))) {
    if (!all.some(({ box, confidence }) => confidence >= FAIR && areOnePlace(box, word.box))) all.push(word);
  }
  return all;
}

function guess(row: UnreadRow, shownBy: Picture, crosses = false): GuessedRow {
  const guessed = guessAt(row, shownBy, true);
  // Letters in pieces are misread alike at any size.
  const steady = guessed.steady && (!crosses || guessed.confidence >= DOUBTFUL);
  return { ...row, ...guessed, steady, crosses, textured: false };
}

/** Smaller words along a row do not account for it. */
function isAsThick(box: Rect, row: UnreadRow): boolean {
  return levelRow(box).thickness > row.thickness / 2;
}

function unguessed(row: UnreadRow): GuessedRow {
  return { ...row, words: [], steady: false, confidence: 0, textured: false };
}

/** A scrap may be a short word of a phrase. It is worth reading, but need not be a word. */
function unexplainedLines(
  picture: Picture,
  read: Rect[],
  { unread, minLength }: CloserLook,
): { rows: UnreadRow[]; scraps: UnreadRow[] } {
  const rows = [...unread], scraps: UnreadRow[] = [], step = Math.max(1, Math.round(picture.scale / DISTANT_SCALE));
  for (const line of inkLines(reduced(picture, step))) {
    const row = levelRow(boundsOf(line, scaling(step / picture.scale, step / picture.scale)));
    const isLong = line.written && lengthOf(row) >= minLength;
    if (shareAlong(row, [...read, ...rows, ...isLong ? [] : scraps]) < MIN_EXPLAINED) {
      (isLong ? rows : scraps).push(row);
    }
  }
  const distances = new Map(scraps.map((scrap) => {
    const [x, y] = centreOf(scrap);
    return [scrap, read.reduce((least, box) => Math.min(least, Math.hypot(box.x - x, box.y - y)), Number.MAX_VALUE)];
  }));
  return { rows, scraps: scraps.sort((a, b) => distances.get(a)! - distances.get(b)!).slice(0, MAX_SCRAPS) };
}

/** The share of a line's length along which some of the boxes lie. */
function shareAlong(line: Rect, boxes: Rect[]): number {
  const isLevel = line.width >= line.height, thickness = Math.min(line.width, line.height);
  const covered = new Uint8Array(Math.ceil(Math.max(line.width, line.height)));
  for (const box of boxes) {
    // The spaces between words count as read.
    const part = intersectionOf(isLevel ? grown(box, thickness / 3, 0) : grown(box, 0, thickness / 3), line);
    if (!part || (isLevel ? part.height : part.width) < Math.min(thickness, box.width, box.height) / 3) continue;
    const start = isLevel ? part.x - line.x : part.y - line.y;
    covered.fill(1, start, start + (isLevel ? part.width : part.height));
  }
  return covered.filter(Boolean).length / covered.length;
}
