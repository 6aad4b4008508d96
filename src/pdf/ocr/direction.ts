// Which way text runs, from where its marks lie. Angles are degrees clockwise, and cannot tell up from down.
import { forNeighbours, type InkMark, typicalSize, union } from "./marks.ts";

const DEGREES = 180 / Math.PI;
const MAX_SKEW = 15;
/** Skew is measured within strips this many letters wide, since the lines of two columns need not be level. */
const STRIP_IN_LETTERS = 36;
/** Fewer marks than this say little about the angle of a page. */
const MIN_MARKS = 16;
/** Less than this moves no word off its line, and turning a picture blurs it. */
const MIN_SKEW = 0.1;
/** A cluster is one row when it spreads this much further along than across. */
const ROW_ELONGATION = 3;
/** Ascenders alone tilt a short word this much. */
const ROW_TOLERANCE = 9;
/** Of the height of the lowest letter. */
const MIN_SHARED_BAND = 0.8;

/** A quarter turn or none, and a little skew. */
export function pageDirection(letters: InkMark[]): number {
  if (letters.length < MIN_MARKS) return 0;
  return skewAbout(letters, Math.abs(towardNeighbours(letters)) > 45 ? 90 : 0);
}

export function skewAbout(letters: InkMark[], axis: number): number {
  const angle = sharpestAngle(letters, axis);
  return Math.abs(angle - axis) < MIN_SKEW ? axis : angle;
}

/** Any angle, on a page that is already straight. */
export function clusterDirection(marks: InkMark[]): number {
  if (marks.length < 3) {
    const { width, height } = union(marks);
    return marks.length === 2 && height > 2 * width ? 90 : 0;
  }
  if (standOnOneLine(marks)) return 0;
  const { angle, elongation } = principalAxis(marks);
  const rough = elongation >= ROW_ELONGATION ? angle : towardNeighbours(marks);
  const axis = Math.round(rough / 90) * 90;
  if (elongation >= ROW_ELONGATION) {
    return Math.abs(rough - axis) <= Math.min(ROW_TOLERANCE, 100 / marks.length) ? axis : rough;
  }
  if (marks.length < MIN_MARKS) return axis;
  const exact = sharpestAngle(marks, rough);
  return Math.abs(exact - axis) < 2 ? axis : exact;
}

/** The middles of `Ivy` fall steeply, but its letters share the band of the small ones, as those of no slanted word do. */
function standOnOneLine(marks: InkMark[]): boolean {
  let top = -Infinity, bottom = Infinity, least = Infinity;
  for (const { y, height } of marks) {
    [top, bottom, least] = [Math.max(top, y), Math.min(bottom, y + height), Math.min(least, height)];
  }
  return bottom - top >= MIN_SHARED_BAND * least;
}

/** A letter's nearest neighbour is nearly always in its own line. */
function towardNeighbours(marks: InkMark[]): number {
  const nearest = marks.map(() => ({ dx: 0, dy: 0, distance: Infinity }));
  forNeighbours(marks, (a, b) => {
    const dx = middleX(marks[a]) - middleX(marks[b]), dy = middleY(marks[a]) - middleY(marks[b]);
    const distance = dx * dx + dy * dy;
    for (const index of [a, b]) if (distance < nearest[index].distance) nearest[index] = { dx, dy, distance };
  });
  // Doubled angles can be averaged, since opposite directions then agree.
  let cos = 0, sin = 0;
  for (const { dx, dy, distance } of nearest) {
    if (distance === 0) continue;
    cos += (dx * dx - dy * dy) / distance;
    sin += 2 * dx * dy / distance;
  }
  return Math.atan2(sin, cos) / 2 * DEGREES;
}

function principalAxis(marks: InkMark[]): { angle: number; elongation: number } {
  const mean = (of: (mark: InkMark) => number): number => marks.reduce((sum, mark) => sum + of(mark), 0) / marks.length;
  const x = mean(middleX), y = mean(middleY);
  const xx = mean((mark) => (middleX(mark) - x) ** 2), yy = mean((mark) => (middleY(mark) - y) ** 2);
  const xy = mean((mark) => (middleX(mark) - x) * (middleY(mark) - y));
  const difference = Math.hypot(xx - yy, 2 * xy);
  return {
    angle: Math.atan2(2 * xy, xx - yy) / 2 * DEGREES,
    elongation: Math.sqrt((xx + yy + difference) / Math.max(1e-6, xx + yy - difference)),
  };
}

/** The angle near `start` along which the marks fall most sharply into lines. */
function sharpestAngle(marks: InkMark[], start: number): number {
  const size = typicalSize(marks), bin = size / 8;
  const [alongX, alongY] = [Math.cos(start / DEGREES), Math.sin(start / DEGREES)];
  const stripOf = (mark: InkMark): number =>
    Math.floor((middleX(mark) * alongX + middleY(mark) * alongY) / (size * STRIP_IN_LETTERS));
  const strips = [...Map.groupBy(marks, stripOf).values()];
  const reach = marks.reduce((most, mark) => Math.max(most, mark.x + mark.width + mark.y + mark.height), 0);
  const bins = new Float32Array(Math.ceil(2 * reach / bin) + 4);
  // A quadratic spline spreads each edge, so that the score hardly depends on where the bins fall.
  const add = (place: number): void => {
    const at = place | 0, rest = place - at;
    bins[at] += (1 - rest) ** 2 / 2;
    bins[at + 1] += 0.5 + rest * (1 - rest);
    bins[at + 2] += rest * rest / 2;
  };
  const sharpness = (angle: number): number => {
    const cos = Math.cos(angle / DEGREES), sin = Math.sin(angle / DEGREES);
    let sum = 0;
    for (const strip of strips) {
      bins.fill(0);
      for (const mark of strip) {
        const middle = middleY(mark) * cos - middleX(mark) * sin + reach;
        const half = (Math.abs(alongX) > Math.abs(alongY) ? mark.height : mark.width) / 2;
        // Whichever way up the text is, one of a letter's two edges is on the baseline.
        add((middle - half) / bin);
        add((middle + half) / bin);
      }
      for (const count of bins) sum += count * count;
    }
    return sum;
  };
  let best = start, bestSharpness = sharpness(start);
  for (const [range, step] of [[MAX_SKEW, 0.25], [0.25, 0.025]]) {
    for (let angle = best - range, end = best + range; angle <= end; angle += step) {
      const value = sharpness(angle);
      if (value > bestSharpness) [best, bestSharpness] = [angle, value];
    }
  }
  return best;
}

function middleX(mark: InkMark): number {
  return mark.x + mark.width / 2;
}

function middleY(mark: InkMark): number {
  return mark.y + mark.height / 2;
}
