import { EM, type GlyphRun } from "../model/glyphs.ts";
import { multiply, scaling } from "../model/matrix.ts";
import { followPath, transformedPath } from "../model/path.ts";
import { PX } from "../style/length.ts";
import { lengthOf, parseTransform } from "./attributes.ts";
import { outlineOf } from "./shapes.ts";
import type { SetRun } from "./text.ts";
import type { SvgNode } from "./tree.ts";
import type { View } from "./view.ts";

/** Bends a straight line of runs. As in a browser, letters past either end of the path are not shown. */
export function alongPath(runs: SetRun[], { uses: { path }, attributes, style }: SvgNode, view: View): SetRun[] {
  if (!path) return [];
  const points: { x: number; y: number; distance: number }[] = [];
  const toPoints = multiply(parseTransform(path.attributes.transform), scaling(PX, PX));
  followPath(transformedPath(outlineOf(path, view), toPoints), (x, y, starts) => {
    const last = points.at(-1);
    points.push({ x, y, distance: (last?.distance ?? 0) + (starts ? 0 : Math.hypot(x - last!.x, y - last!.y)) });
  });
  const length = points.at(-1)?.distance ?? 0;
  const start = (lengthOf(attributes.startOffset, length / PX, style.fontSize / PX) ?? 0) * PX;
  let next = 1;
  return runs.flatMap(lettersOf).flatMap((letter): SetRun[] => {
    const half = letter.run.width / 2, middle = start + letter.x + half;
    if (!(middle > 0 && middle <= length)) return [];
    while (points[next - 1].distance >= middle) next--;
    while (points[next].distance < middle) next++;
    const from = points[next - 1], to = points[next], span = to.distance - from.distance;
    const cos = (to.x - from.x) / span, sin = (to.y - from.y) / span, along = middle - half - from.distance;
    const x = from.x + along * cos - letter.y * sin, y = from.y + along * sin + letter.y * cos;
    return [{ ...letter, x, y, rotate: -Math.atan2(sin, cos) * 180 / Math.PI }];
  });
}

function lettersOf(set: SetRun): SetRun[] {
  const { run } = set, { slots, advances } = run.face.metrics ?? {};
  const parts: [part: Partial<GlyphRun> & { text: string }, advance: number][] =
    run.clusters?.map((cluster) => [{ text: cluster.text, clusters: [cluster] }, cluster.advance]) ??
      [...run.text].map((text) => [{ text }, advances![slots![text.charCodeAt(0)]]]);
  let x = set.x;
  return parts.map(([part, advance]) => {
    const letter = { ...set, x, run: { ...run, ...part, width: advance * run.size / EM } };
    x += letter.run.width + run.letterSpacing + (part.text === " " ? run.wordSpacing : 0);
    return letter;
  });
}
