import { type Bounds, boundsFrom, grown, intersection, NOTHING, transformed, union } from "./bounds.ts";
import type { Frame, GroupFrame, Pen } from "./frames.ts";
import { chain, rotation, translation } from "./matrix.ts";
import { hullOf } from "./path.ts";

/** In ems: how far glyphs usually reach above and below the baseline. */
const ASCENT = 1, DESCENT = 0.25;

/** Nested layers each ask for the bounds of all that they hold. */
const known = new WeakMap<GroupFrame, Bounds>();

/** All that the frames may paint. */
export function inkBounds(frames: readonly Frame[]): Bounds {
  let bounds = NOTHING;
  for (const frame of frames) {
    // Accents, swashes and italics reach past a run's own box.
    bounds = union(bounds, frame.kind === "text" ? grown(frameBounds(frame), frame.run.size / 2) : frameBounds(frame));
  }
  return bounds;
}

export function frameBounds(frame: Frame): Bounds {
  switch (frame.kind) {
    case "rect":
    case "image":
      return boundsFrom(frame.x, frame.y, frame.width, frame.height);
    case "path":
      return grown(hullOf(frame.steps), reachOf(frame.stroke));
    case "text": {
      const { x, y, rotate = 0, run: { width, size } } = frame;
      const box = grown([0, -size * ASCENT, width, size * DESCENT], reachOf(frame.stroke));
      return transformed(box, rotate ? chain(rotation(-rotate), translation(x, y)) : translation(x, y));
    }
    case "group":
      if (!known.has(frame)) known.set(frame, groupBounds(frame));
      return known.get(frame)!;
    default:
      return NOTHING;
  }
}

function groupBounds({ frames, clip, transform }: GroupFrame): Bounds {
  const bounds = clip ? intersection(inkBounds(frames), hullOf(clip.steps)) : inkBounds(frames);
  if (bounds[0] > bounds[2] || bounds[1] > bounds[3]) return NOTHING;
  return transform ? transformed(bounds, transform) : bounds;
}

function reachOf(pen: Pen | undefined): number {
  return !pen ? 0 : pen.width / 2 * (pen.join === "round" ? Math.SQRT2 : Math.max(pen.miterLimit ?? 2, 2));
}

/** Whether any frame, at any depth of groups, passes the test. */
export function someFrame(frames: readonly Frame[], test: (frame: Frame) => unknown): boolean {
  return frames.some((frame) => test(frame) || (frame.kind === "group" && someFrame(frame.frames, test)));
}
