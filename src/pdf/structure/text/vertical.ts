// Browsers set vertical East Asian text as upright glyphs, each under the last, and do not say that it is vertical.
import type { TextRun } from "../../content/page-content.ts";
import { runsOf, shareOf, sumOf } from "../lists.ts";
import { type GlyphCluster, glyphsOf } from "./clusters.ts";
import { ASCENT } from "./line.ts";
import { UNSPACED } from "./words.ts";

/** A page must have one column this long. Shorter ones are then the ends of its paragraphs. */
const MIN_COLUMN_LENGTH = 4;
/** In ems. Punctuation may take half a square, and lines of horizontal text stand farther apart. */
const [MIN_STEP, MAX_STEP] = [0.4, 1.12];
/** In ems: a short number is set across in one square of its column. */
const MAX_SQUARE_WIDTH = 1.3;
const FIRST_EAST_ASIAN = 0x2e80;

/** Glyphs that follow each other across the page. In a column, they fill one square. */
type Stretch = GlyphCluster[];

/** Gives such columns the direction of vertical writing. */
export function withColumnsTurned(clusters: readonly GlyphCluster[]): readonly GlyphCluster[] {
  const hasStep = clusters.some((it, at) =>
    at > 0 && it.text.charCodeAt(0) >= FIRST_EAST_ASIAN && isUnder([it], [clusters[at - 1]])
  );
  if (!hasStep) return clusters;
  const stretches = runsOf(clusters, (cluster, previous) => !isAfter(cluster, previous));
  const runs = runsOf(stretches, (stretch, previous) => !isUnder(stretch, previous));
  const isEastAsian = (run: Stretch[]): boolean =>
    shareOf(run, (stretch) => stretch.length === 1 && UNSPACED.test(stretch[0].text)) >= 0.5;
  const isColumn = (run: Stretch[] = []): boolean => run.length > 1 && isEastAsian(run);
  if (!runs.some((run) => run.length >= MIN_COLUMN_LENGTH && isColumn(run))) return clusters;
  // One glyph may be left alone at the end of a paragraph, or beside a word that lies on its side.
  const goesWith = ([[{ run }]]: Stretch[], other?: Stretch[]): boolean =>
    run.dx === 1 && !!other && other[0][0].run.size === run.size && (isColumn(other) || other[0][0].run.dy === 1);
  return runs.flatMap((run, at) =>
    isColumn(run) || (isEastAsian(run) && (goesWith(run, runs[at - 1]) || goesWith(run, runs[at + 1])))
      ? turned(run)
      : run.flat()
  );
}

function turned(squares: Stretch[]): GlyphCluster[] {
  const [[first]] = squares, { size } = first.run, x = middleOf(squares[0]);
  const run: TextRun = { ...first.run, dx: 0, dy: 1, upX: size, upY: 0, vertical: true };
  return squares.map((square) => ({
    ...square[0],
    text: square.map(({ text }) => text).join(""),
    x,
    y: square[0].y - size * ASCENT,
    advance: size,
    run,
    parts: square.flatMap(glyphsOf),
  }));
}

const widthOf = (stretch: Stretch): number => sumOf(stretch, ({ advance }) => advance);
const middleOf = (stretch: Stretch): number => stretch[0].x + widthOf(stretch) / 2;

function isAfter({ x, y, run }: GlyphCluster, before: GlyphCluster): boolean {
  return Math.abs(y - before.y) < run.size * 0.1 && Math.abs(x - before.x - before.advance) < run.size * 0.2;
}

function isUnder(stretch: Stretch, above: Stretch): boolean {
  const [{ y, run: { size, dx } }] = stretch, step = (y - above[0].y) / size;
  return step > MIN_STEP && step < MAX_STEP && dx === 1 && above[0].run.dx === 1 &&
    Math.abs(middleOf(stretch) - middleOf(above)) < size * 0.3 &&
    Math.max(widthOf(stretch), widthOf(above)) < size * MAX_SQUARE_WIDTH;
}
