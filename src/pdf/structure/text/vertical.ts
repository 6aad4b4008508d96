// Browsers set vertical East Asian text as upright glyphs, each under the last, and do not say that it is vertical.
import type { TextRun } from "../../content/page-content.ts";
import { runsOf, shareOf } from "../lists.ts";
import { type Cluster, glyphsOf } from "./clusters.ts";
import { ASCENT } from "./line.ts";
import { UNSPACED } from "./words.ts";

/** A page must have one column this long. Shorter ones are then the ends of its paragraphs. */
const MIN_COLUMN_LENGTH = 4;
/** In ems. Lines of horizontal text stand farther apart. */
const MAX_STEP = 1.12;
const FIRST_EAST_ASIAN = 0x2e80;

/** Gives such columns the direction of vertical writing. */
export function withColumnsTurned(clusters: readonly Cluster[]): readonly Cluster[] {
  const hasStep = clusters.some((it, at) =>
    at > 0 && it.text.charCodeAt(0) >= FIRST_EAST_ASIAN && isUnder(it, clusters[at - 1])
  );
  if (!hasStep) return clusters;
  const runs = runsOf(clusters, (cluster, previous) => !isUnder(cluster, previous));
  const isColumn = (run: Cluster[]): boolean => run.length > 1 && shareOf(run, ({ text }) => UNSPACED.test(text)) > 0.5;
  if (!runs.some((run) => run.length >= MIN_COLUMN_LENGTH && isColumn(run))) return clusters;
  return runs.flatMap((glyphs) => {
    if (!isColumn(glyphs)) return glyphs;
    const [first] = glyphs, { size } = first.run, x = first.x + first.advance / 2;
    const run: TextRun = { ...first.run, dx: 0, dy: 1, upX: size, upY: 0, vertical: true };
    return glyphs.map((it) => ({ ...it, x, y: it.y - size * ASCENT, advance: size, run, parts: glyphsOf(it) }));
  });
}

function isUnder({ x, y, run }: Cluster, above: Cluster): boolean {
  const step = (y - above.y) / run.size;
  return step > 0.5 && step < MAX_STEP && run.dx === 1 && Math.abs(x - above.x) < run.size * 0.3;
}
