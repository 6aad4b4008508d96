/**
 * What OCR finds in a picture of a page, as plain data, in points from the top left. The straightened page is the page
 * turned so that most of its text is upright and level.
 */
import type { Rect } from "../../model/frames.ts";
import type { Matrix, Point } from "../../model/matrix.ts";

export interface RecognizedWord {
  text: string;
  /** On the page as it is shown. */
  box: Rect;
  /** The two ends of its baseline on the page as it is shown, from the word's left to its right. */
  ends: [Point, Point];
  /** On the straightened page, as is `baseline`. */
  upright: Rect;
  baseline: number;
  /** Degrees clockwise on the straightened page: 0 unless the word runs across the rest of the text. */
  angle: number;
  /** The font size that its line suggests. */
  size: number;
  /** From 0 to 1. */
  confidence: number;
  /** Words come line by line, and those of a line in the order of reading. */
  line: number;
}

/** Ink that looks like a row of writing. The rectangle is its bounds, which say little of a row that slants. */
export interface UnreadRow extends Rect {
  /** Degrees clockwise, whichever way up it is. */
  angle: number;
  length: number;
  thickness: number;
}

export interface Recognition {
  /** Of the straightened page. */
  width: number;
  height: number;
  /** From the straightened page to the page as it is shown. */
  toPage: Matrix;
  words: RecognizedWord[];
  /** Horizontal and vertical lines, on the straightened page. */
  rules: Rect[];
  /** Photographs, logos and drawings, on the straightened page. */
  pictures: Rect[];
  /** On the page as it is shown: the rows that were not read with confidence. */
  unread: UnreadRow[];
}
