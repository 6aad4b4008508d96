// The figure that names a participant, over and under its lifeline.
import { ellipsePath } from "../../model/path.ts";
import { moved } from "../graph/node-figure.ts";
import { SHAPES } from "../graph/shapes.ts";
import { pen, rounded, type Sketch } from "../sketch.ts";
import type { Participant } from "./read.ts";

export interface ParticipantHead {
  width: number;
  height: number;
  draw(x: number, top: number): void;
}

const WRAP = { usual: 110, tight: 60, narrow: 45 }, LEAST_WIDTH = { usual: 56, narrow: 36 }, PERSON_HEIGHT = 25;
/** What a box gives up of its padding. */
const TRIM = { usual: 0, narrow: 12 };

export function headOf(sketch: Sketch, { label, type }: Participant): ParticipantHead {
  const { accent, tint } = sketch.colors, stroke = pen(accent), wrap = sketch.squeezed(WRAP);
  const hasFigure = type === "participant" || type === "actor" || type === "database";
  const name = sketch.label(hasFigure ? label : `«${type}»\n${label}`, { wrap });
  if (type === "actor") {
    return {
      width: Math.max(name.width, PERSON_HEIGHT),
      height: PERSON_HEIGHT + name.height + 2,
      draw(x, top): void {
        sketch.path(ellipsePath(x, top + 5, 4, 4), tint, stroke);
        for (const limb of [[0, 9, 0, 17], [-7, 12, 7, 12], [-6, 24, 0, 17, 6, 24]]) {
          sketch.line(limb.map((offset, index) => offset + (index % 2 ? top : x)), stroke);
        }
        sketch.write(name, { x, y: top + PERSON_HEIGHT, down: 0 });
      },
    };
  }
  const { cylinder, rect } = SHAPES, isStore = type === "database";
  const [own, height] = (isStore ? cylinder : rect).size(name.width - sketch.squeezed(TRIM), name.height);
  const width = Math.max(own, sketch.squeezed(LEAST_WIDTH));
  return {
    width,
    height,
    draw(x, top): void {
      const y = top + height / 2;
      if (isStore) {
        sketch.path(moved(cylinder.outline(width / 2, height / 2), x, y), tint, stroke);
        sketch.path(moved(cylinder.detail(width / 2, height / 2), x, y), undefined, stroke);
      } else sketch.path(rounded({ x: x - width / 2, y: top, width, height }, 3), tint, stroke);
      sketch.write(name, { x, y: y + (isStore ? cylinder.drop : 0) });
    },
  };
}
