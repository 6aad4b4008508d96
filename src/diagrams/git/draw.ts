// Draws a Git graph: a lane for each branch, and the commits' words past the last lane, where no line runs.
import type { Label } from "../../graphics/charts/lettering.ts";
import { accented } from "../../graphics/charts/marks.ts";
import type { PathStep } from "../../model/frames.ts";
import { ellipsePath } from "../../model/path.ts";
import type { Color } from "../../model/style.ts";
import { DASHES, pen, rounded, type Sketch, type SketchPoint, SMALL_SIZE } from "../sketch.ts";
import type { GitCommit, GitHistory } from "./read.ts";

const WRAP_ACROSS = { usual: 70, tight: 50, narrow: 40 }, WRAP_DOWN = 220, NAME_WRAP = 110;
const LANE = 24, LEAST_PITCH = 22, GAP = 7, DOT = 4.5, TRACK_WIDTH = 1.8, FAINT_WIDTH = 0.5;

export function drawGitHistory(sketch: Sketch, { branches, commits, runsDown }: GitHistory): void {
  const { accent, rule } = sketch.colors, isDown = runsDown !== Boolean(sketch.arrangement.turned);
  const xy = (along: number, across: number): [x: number, y: number] => isDown ? [across, along] : [along, across];
  const point = (along: number, across: number): SketchPoint => {
    const [x, y] = xy(along, across);
    return { x, y };
  };
  const names = branches.map(({ name }) => sketch.label(name, { bold: true, size: SMALL_SIZE, wrap: NAME_WRAP }));
  const laneSize = Math.max(LANE, ...names.map((name) => (isDown ? name.width : name.height) + GAP));
  const laneOf = ({ branch }: GitCommit): number => branches.indexOf(branch) * laneSize;
  const colorOf = ({ branch }: GitCommit): Color => accented(branches.indexOf(branch), accent);
  const labels = commits.map((commit) => labelOf(sketch, commit, isDown)), places = new Map<GitCommit, number>();
  let length = 0;
  commits.forEach((commit, at) => {
    const pitch = Math.max(LEAST_PITCH, (isDown ? labels[at].height : labels[at].width) + GAP);
    places.set(commit, length + pitch / 2);
    length += pitch;
  });

  names.forEach((name, lane) => {
    sketch.line([...xy(0, lane * laneSize), ...xy(length, lane * laneSize)], pen(rule, DASHES, FAINT_WIDTH));
    sketch.write(name, { ...point(-GAP / 2, lane * laneSize), ...isDown ? { down: 1 } : { across: 1 } });
  });
  const margin = (branches.length - 1) * laneSize + 2 * GAP;
  commits.forEach((commit, at) => {
    const along = places.get(commit)!;
    if (labels[at].width === 0) return;
    sketch.line([...xy(along, laneOf(commit)), ...xy(along, margin - 2)], pen(rule, undefined, FAINT_WIDTH));
    sketch.write(labels[at], { ...point(along, margin), ...isDown ? { across: 0 } : { down: 0 } });
  });
  /** It changes lanes just after `from` or just before `to`, so that it runs where the side branch has no commit. */
  const track = (from: GitCommit, to: GitCommit, isMerge: boolean): void => {
    const [start, end] = [places.get(from)!, places.get(to)!], bend = isMerge ? end - LEAST_PITCH : start;
    const [a, b] = [laneOf(from), laneOf(to)], middle = bend + LEAST_PITCH / 2;
    const steps: PathStep[] = [
      ["move", ...xy(start, a)],
      ["line", ...xy(bend, a)],
      ["curve", ...xy(middle, a), ...xy(middle, b), ...xy(bend + LEAST_PITCH, b)],
      ["line", ...xy(end, b)],
    ];
    sketch.path(steps, undefined, pen(colorOf(isMerge ? from : to), undefined, TRACK_WIDTH));
  };
  for (const commit of commits) {
    if (commit.parent) track(commit.parent, commit, false);
    if (commit.merged) track(commit.merged, commit, true);
  }
  for (const commit of commits) drawCommit(sketch, commit, point(places.get(commit)!, laneOf(commit)), colorOf(commit));
}

function labelOf(sketch: Sketch, { label, tags }: GitCommit, isDown: boolean): Label {
  const text = [...tags.map((tag) => `<b>${tag}</b>`), label].filter(Boolean).join(isDown ? " " : "\n");
  return sketch.label(text, { size: SMALL_SIZE, wrap: isDown ? WRAP_DOWN : sketch.squeezed(WRAP_ACROSS) });
}

/** A merge is a ring, a highlighted commit a square, and a reversed one is crossed. */
function drawCommit(sketch: Sketch, { type, merged }: GitCommit, { x, y }: SketchPoint, color: Color): void {
  const { paper } = sketch.colors, reach = DOT / 2;
  const outline = type === "HIGHLIGHT"
    ? rounded({ x: x - DOT, y: y - DOT, width: 2 * DOT, height: 2 * DOT }, 1)
    : ellipsePath(x, y, DOT, DOT);
  sketch.path(outline, merged ? paper : color, pen(color, undefined, TRACK_WIDTH));
  if (type !== "REVERSE") return;
  for (const way of [reach, -reach]) sketch.line([x - way, y - reach, x + way, y + reach], pen(merged ? color : paper));
}
