// Whatever its tone and its ground, a letter that can be read is a patch that keeps its shape while a threshold rises
// from its ink towards that ground. Such patches are known as maximally stable extremal regions.
import type { Bitmap } from "../../ocr/bitmap.ts";
import type { InkMark } from "../../ocr/marks.ts";

/** A mark that is darker than all around it. */
export interface StableMark extends InkMark {
  /** The level from which it is whole, and that at which it runs into its surroundings. */
  ink: number;
  ground: number;
  /** The length of its outline, in pixels. */
  outline: number;
}

/** In levels: the least range over which a mark lasts, and how far into that range its shape is taken. */
const [MIN_RANGE, SHAPE_DEPTH] = [10, 40];
/** A mark is the same while its width and height together grow by no more than this factor and so many pixels. */
const [MAX_GROWTH, BLUR] = [1.15, 2];
/** In pixels. Larger letters are left to a smaller copy of the picture. */
const [MIN_SIDE, MAX_SHORT_SIDE, MAX_LONG_SIDE] = [6, 56, 240];
const LEVELS = 256;
/** What is known of a pixel. Between these, it is one more than the number of its neighbours that were visited. */
const [UNSEEN, FLOODED, OUTSIDE] = [0, 6, 7];

/** A patch that is being flooded. */
class Basin {
  level = 0;
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  #area = 0;
  #outline = 0;
  /** The shape that it has kept of late, and the width and height together that would end it. */
  #mark: StableMark = { x: 0, y: 0, width: 0, height: 0, area: 0, light: false, ink: 0, ground: 0, outline: 0 };
  #limit = 0;

  constructor(private readonly found: StableMark[]) {}

  open(level: number): this {
    this.level = level;
    this.#left = this.#top = 0xffff;
    this.#right =
      this.#bottom =
      this.#area =
      this.#outline =
      this.#limit =
        0;
    return this;
  }

  add(x: number, y: number, floodedNeighbours: number): void {
    if (x < this.#left) this.#left = x;
    if (x > this.#right) this.#right = x;
    if (y < this.#top) this.#top = y;
    if (y > this.#bottom) this.#bottom = y;
    this.#area++;
    this.#outline += 4 - 2 * floodedNeighbours;
  }

  /** It has all the pixels of its present level. */
  riseTo(level: number): void {
    const width = this.#right + 1 - this.#left, height = this.#bottom + 1 - this.#top, mark = this.#mark;
    if (width + height > this.#limit) {
      this.close(this.level);
      this.#limit = (width + height) * MAX_GROWTH + BLUR | 0;
      mark.ink = this.level;
    }
    if (this.level <= mark.ink + SHAPE_DEPTH) {
      mark.x = this.#left, mark.y = this.#top, mark.width = width, mark.height = height;
      mark.area = this.#area, mark.outline = this.#outline;
    }
    this.level = level;
  }

  /** The larger of the two shapes lives on. */
  absorb(other: Basin): void {
    other.riseTo(this.level);
    if (other.#limit > this.#limit) {
      const mark = this.#mark, limit = this.#limit;
      this.#mark = other.#mark, this.#limit = other.#limit;
      other.#mark = mark, other.#limit = limit;
    }
    other.close(this.level);
    this.#left = Math.min(this.#left, other.#left);
    this.#top = Math.min(this.#top, other.#top);
    this.#right = Math.max(this.#right, other.#right);
    this.#bottom = Math.max(this.#bottom, other.#bottom);
    this.#area += other.#area;
    this.#outline += other.#outline;
  }

  close(ground: number): void {
    const mark = this.#mark, long = Math.max(mark.width, mark.height);
    if (this.#limit === 0 || ground - mark.ink < MIN_RANGE || long < MIN_SIDE || long > MAX_LONG_SIDE) return;
    if (Math.min(mark.width, mark.height) <= MAX_SHORT_SIDE) this.found.push({ ...mark, ground });
  }
}

/** Nistér and Stewénius's method: water is poured in at one pixel, and always runs on to the lowest that it touches. */
export function stableMarksOf({ width, height, data }: Bitmap): StableMark[] {
  // With a rim, no neighbour needs checking for the picture's edge.
  const stride = width + 2, levels = new Uint8Array(stride * (height + 2));
  const states = new Uint8Array(levels.length).fill(OUTSIDE), steps = [1, stride, -1, -stride];
  for (let y = 0; y < height; y++) {
    const start = (y + 1) * stride + 1;
    levels.set(data.subarray(y * width, (y + 1) * width), start);
    states.fill(UNSEEN, start, start + width);
  }
  // The pixels at the water's edge, as a stack for each level.
  const shore = new Int32Array(data.length), floors = new Int32Array(LEVELS + 1);
  for (let at = 0; at < data.length; at++) floors[data[at] + 1]++;
  for (let level = 0; level < LEVELS; level++) floors[level + 1] += floors[level];
  const tops = floors.slice();

  const found: StableMark[] = [], basins = Array.from({ length: LEVELS + 1 }, () => new Basin(found));
  let at = stride + 1, level = levels[at], depth = 1, basin = basins[depth].open(level);
  basins[0].open(LEVELS);
  for (states[at] = 1;;) {
    while (states[at] <= steps.length) {
      const next = at + steps[states[at]++ - 1];
      if (states[next] !== UNSEEN) continue;
      states[next] = 1;
      if (levels[next] >= level) shore[tops[levels[next]]++] = next;
      else {
        shore[tops[level]++] = at;
        at = next, level = levels[next], basin = basins[++depth].open(level);
      }
    }
    const y = at / stride | 0;
    let flooded = 0;
    for (let side = 0; side < steps.length; side++) if (states[at + steps[side]] === FLOODED) flooded++;
    states[at] = FLOODED;
    basin.add(at - y * stride - 1, y - 1, flooded);

    while (level < LEVELS && tops[level] === floors[level]) level++;
    if (level === LEVELS) break;
    at = shore[--tops[level]];
    while (basin.level < level) {
      if (level < basins[depth - 1].level) basin.riseTo(level);
      else basins[--depth].absorb(basin), basin = basins[depth];
    }
  }
  basin.riseTo(LEVELS);
  return found;
}
