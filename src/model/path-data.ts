// SVG's path data, which CSS's `path()` also takes.
import type { PathStep } from "./frames.ts";

const OPERAND_COUNTS: Record<string, number> = { M: 2, L: 2, H: 1, V: 1, C: 6, S: 4, Q: 4, T: 2, A: 7, Z: 0 };
const COMMAND = /[\s,]*([a-df-z])/iy,
  NUMBER = /[\s,]*([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/iy,
  FLAG = /[\s,]*([01])/y;

/** As in a browser, a path with a fault is drawn up to it. Arcs and quadratic curves become cubic. */
export function parsePathData(data: string): PathStep[] {
  const steps: PathStep[] = [], n: number[] = [];
  let at = 0, command = "", previous = "", x = 0, y = 0, startX = 0, startY = 0, controlX = 0, controlY = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(data);
    if (found) at = pattern.lastIndex;
    return found?.[1];
  };
  while (true) {
    command = take(COMMAND) ?? (previous === "Z" ? "" : command === "M" ? "L" : command === "m" ? "l" : command);
    const kind = command.toUpperCase(), count = OPERAND_COUNTS[kind];
    if (count === undefined || (steps.length === 0 && kind !== "M")) return steps;
    for (let i = 0; i < count; i++) {
      n[i] = Number(take(kind === "A" && (i === 3 || i === 4) ? FLAG : NUMBER));
      if (!Number.isFinite(n[i])) return steps;
    }
    if (command !== kind) {
      if (kind === "V") n[0] += y;
      else for (let i = kind === "A" ? 5 : 0; i < count; i += 2) n[i] += x, n[i + 1] += y;
    }
    const endX = kind === "Z" ? startX : kind === "V" ? x : n[Math.max(count - 2, 0)];
    const endY = kind === "Z" ? startY : kind === "H" ? y : n[count - 1];
    if (previous === "Z" && kind !== "M") steps.push(["move", x, y]);
    if (kind === "M") steps.push(["move", startX = endX, startY = endY]);
    else if (kind === "Z") steps.push(["close"]);
    else if (kind === "A") addArc(steps, x, y, n);
    else if ("LHV".includes(kind)) steps.push(["line", endX, endY]);
    else {
      const cubic = kind === "C" || kind === "S", given = kind === "C" || kind === "Q";
      const smooth = (cubic ? "CS" : "QT").includes(previous);
      const x1 = given ? n[0] : smooth ? 2 * x - controlX : x, y1 = given ? n[1] : smooth ? 2 * y - controlY : y;
      controlX = cubic ? n[count - 4] : x1, controlY = cubic ? n[count - 3] : y1;
      steps.push(
        cubic
          ? ["curve", x1, y1, controlX, controlY, endX, endY]
          : ["curve", (x + 2 * x1) / 3, (y + 2 * y1) / 3, (endX + 2 * x1) / 3, (endY + 2 * y1) / 3, endX, endY],
      );
    }
    x = endX, y = endY, previous = kind;
  }
}

/** SVG 2, appendix B.2: from an arc's ends to its centre, and then one curve for each quarter turn. */
function addArc(steps: PathStep[], x0: number, y0: number, operands: number[]): void {
  const [radiusX, radiusY, degrees, large, sweep, x, y] = operands;
  if (x === x0 && y === y0) return;
  const cos = Math.cos(degrees * Math.PI / 180), sin = Math.sin(degrees * Math.PI / 180);
  const halfX = (cos * (x0 - x) + sin * (y0 - y)) / 2, halfY = (cos * (y0 - y) - sin * (x0 - x)) / 2;
  const growth = Math.max(1, Math.hypot(halfX / radiusX, halfY / radiusY));
  const rx = Math.abs(radiusX) * growth, ry = Math.abs(radiusY) * growth;
  // On the unit circle, from the middle of the chord.
  const u = halfX / rx, v = halfY / ry;
  const reach = Math.sqrt(Math.max(0, 1 / (u * u + v * v) - 1)) * (large === sweep ? -1 : 1);
  const centerU = reach * v, centerV = -reach * u, start = Math.atan2(v - centerV, u - centerU);
  let turn = Math.atan2(-v - centerV, -u - centerU) - start;
  if (!Number.isFinite(turn + rx + ry + reach)) return void steps.push(["line", x, y]);
  if (sweep ? turn < 0 : turn > 0) turn += (sweep ? 2 : -2) * Math.PI;
  const pieces = Math.max(1, Math.ceil(Math.abs(turn) / (Math.PI / 2) - 1e-6));
  const handle = 4 / 3 * Math.tan(turn / pieces / 4);
  const point = (piece: number, along: number): [number, number] => {
    const angle = start + turn * piece / pieces, c = Math.cos(angle), s = Math.sin(angle);
    const px = (centerU + c - along * s) * rx, py = (centerV + s + along * c) * ry;
    return [cos * px - sin * py + (x0 + x) / 2, sin * px + cos * py + (y0 + y) / 2];
  };
  for (let piece = 1; piece <= pieces; piece++) {
    const end: [number, number] = piece === pieces ? [x, y] : point(piece, 0);
    steps.push(["curve", ...point(piece - 1, handle), ...point(piece, -handle), ...end]);
  }
}
