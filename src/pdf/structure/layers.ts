// Text that runs in one direction is laid out together, in a space where it runs from left to right.
import { chain, type Matrix, translation } from "../../model/matrix.ts";
import type { PageContent, TextRun } from "../content/page-content.ts";
import { type Bounds, transformed } from "./bounds.ts";
import { commonest } from "./lists.ts";
import { inReadingOrder, runsMostlyRightToLeft } from "./text/bidi.ts";
import { type GlyphCluster, RIGHT_TO_LEFT } from "./text/clusters.ts";
import { type Line, lineOf, type Word } from "./text/line.ts";
import { phrasesOf } from "./text/phrases.ts";

export interface DirectionLayer {
  /** From the page as shown. */
  toLayer: Matrix;
  page: Bounds;
  phrases: Line[];
  /** Some of its text runs from right to left. */
  bidirectional: boolean;
  /** Its text is mostly right-to-left, so the layer is the page's mirror image: what is read first is at the left. */
  mirrored: boolean;
}

/** In degrees: lines of a scan's recognised layer slope a little, each in its own way. */
const SAME_DIRECTION = 4;

/** The layer with the most text comes first. */
export function layersOf(clusters: readonly GlyphCluster[], { width, height }: PageContent): DirectionLayer[] {
  const { dx, dy } = clusters[0]?.run ?? { dx: 1, dy: 0 };
  const isUniform = clusters.every(({ run }) => run.dx === dx && run.dy === dy);
  const groups = isUniform ? [clusters] : byDirection(clusters);
  return groups.map((group) => {
    const degrees = isUniform ? 0 : commonest(group, ({ run }) => Math.round(degreesOf(run) * 10) / 10)!;
    const [cos, sin] = isUniform
      ? [dx, dy]
      : [Math.cos, Math.sin].map((of) => Number(of(degrees * Math.PI / 180).toFixed(9)));
    const turned: Matrix = [cos, -sin, sin, cos, 0, 0], shown = { left: 0, top: 0, right: width, bottom: height };
    const { left, top } = transformed(shown, turned), toLayer = chain(turned, translation(-left, -top));
    const phrases = phrasesOf(group, toLayer), bidirectional = phrases.some(({ text }) => RIGHT_TO_LEFT.test(text));
    const layer = { toLayer, page: transformed(shown, toLayer), phrases, bidirectional, mirrored: false };
    return layer.bidirectional && runsMostlyRightToLeft(phrases) ? mirrorOf(layer) : layer;
  });
}

function degreesOf({ dx, dy }: TextRun): number {
  return dy === 0 && dx > 0 ? 0 : Math.atan2(dy, dx) * 180 / Math.PI;
}

function byDirection(clusters: readonly GlyphCluster[]): GlyphCluster[][] {
  const directionOf = ({ run }: GlyphCluster): number => {
    const degrees = degreesOf(run), quarter = Math.round(degrees / 90) * 90;
    return ((Math.abs(degrees - quarter) < SAME_DIRECTION ? quarter : Math.round(degrees)) + 360) % 360;
  };
  return [...Map.groupBy(clusters, directionOf).values()].sort((a, b) => b.length - a.length);
}

function mirrorOf({ toLayer, page, phrases }: DirectionLayer): DirectionLayer {
  const mirror: Matrix = [-1, 0, 0, 1, page.right, 0];
  const flipped = (word: Word): Word => ({ ...word, ...transformed(word, mirror) });
  // The wording of a line, such as its marker, is judged in the order of reading.
  const spelt = (word: Word): Word => ({ ...flipped(word), text: inReadingOrder([word], true).text, shown: word });
  const mirrored = phrases.map(({ words }) => lineOf(words.map(spelt).reverse()));
  return { toLayer: chain(toLayer, mirror), page, phrases: mirrored, bidirectional: true, mirrored: true };
}

/** A line of a mirrored layer with its words and letters from left to right, as the page shows them. */
export function asShown({ words }: Line): Line {
  return lineOf(words.map((word) => ({ ...word, text: word.shown?.text ?? word.text })).reverse());
}

/** The line as it is read, if it holds right-to-left text or lies in a mirrored layer. */
export function logical(line: Line, { mirrored }: DirectionLayer): Line {
  if (!mirrored && !RIGHT_TO_LEFT.test(line.text)) return line;
  return inReadingOrder((mirrored ? asShown(line) : line).words, mirrored);
}
