// The outlines that `clip-path` and `shape-outside` describe.
import type { Clip, Rect } from "../model/frames.ts";
import { parsePathData } from "../model/path-data.ts";
import { ellipsePath, polygonPath, type Radii, rectPath, transformedPath } from "../model/path.ts";
import { type Length, PX, resolve } from "./length.ts";
import type { Style } from "./style.ts";
import type { ClipPath } from "./values.ts";

/** `area` is the box to which the shape refers. */
export function clipOf(path: ClipPath, area: Rect, { borderRadius }: Style): Clip | undefined {
  const { x, y, width, height } = area;
  switch (path.kind) {
    case "box":
      return { steps: rectPath({ ...area, radii: radiiIn(borderRadius, area) }) };
    case "inset": {
      const [top, right, bottom, left] = path.insets.map((side, i) => resolve(side, i % 2 ? width : height));
      const rect = {
        x: x + left,
        y: y + top,
        width: Math.max(0, width - left - right),
        height: Math.max(0, height - top - bottom),
      };
      const radii = path.radii.flatMap(([across, down]) => [resolve(across, width), resolve(down, height)]);
      return { steps: rectPath({ ...rect, radii: fittedRadii(radii, rect) }) };
    }
    case "ellipse": {
      const dx = resolve(path.center[0], width), dy = resolve(path.center[1], height);
      const sides = [[dx, width - dx], [dy, height - dy]].map((pair) => pair.map(Math.abs));
      const radius = (given: Length | string, distances: number[], basis: number): number =>
        typeof given !== "string"
          ? resolve(given, basis)
          : (given === "closest-side" ? Math.min : Math.max)(...distances);
      const round = radius(path.radii[0], sides.flat(), Math.hypot(width, height) / Math.SQRT2);
      const [rx, ry] = [width, height].map((basis, axis) =>
        path.circle ? round : radius(path.radii[axis], sides[axis], basis)
      );
      return { steps: ellipsePath(x + dx, y + dy, rx, ry) };
    }
    case "polygon": {
      const points = path.points.flatMap(([across, down]) => [x + resolve(across, width), y + resolve(down, height)]);
      return { steps: polygonPath(points), evenOdd: path.evenOdd };
    }
    case "path":
      return { steps: transformedPath(parsePathData(path.data), [PX, 0, 0, PX, x, y]), evenOdd: path.evenOdd };
    case "drawn":
      return { ...path.clip, steps: transformedPath(path.clip.steps, [1, 0, 0, 1, x, y]) };
    case "reference":
      return undefined;
  }
}

export function radiiIn(corners: Style["borderRadius"], rect: Rect): Radii | undefined {
  return corners && fittedRadii(corners.flatMap(([x, y]) => [resolve(x, rect.width), resolve(y, rect.height)]), rect);
}

/** Scales all radii alike until no two corners overlap. Undefined when every corner is square. */
export function fittedRadii(radii: Radii, { width, height }: Rect): Radii | undefined {
  const used = radii.map((radius, i) => radius > 0 && radii[i ^ 1] > 0 ? Math.min(radius, Number.MAX_SAFE_INTEGER) : 0);
  const [ax, ay, bx, by, cx, cy, dx, dy] = used;
  const scale = Math.min(1, width / Math.max(ax + bx, cx + dx), height / Math.max(ay + dy, by + cy));
  return scale > 0 && used.some(Boolean) ? used.map((radius) => radius * scale) : undefined;
}
