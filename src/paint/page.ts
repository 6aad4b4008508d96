import { boundsFrom, intersection, rectOf, transformed } from "../model/bounds.ts";
import type { Child } from "../layout/fragment.ts";
import type { Frame, Rect } from "../model/frames.ts";
import { invert, type Matrix } from "../model/matrix.ts";
import { rectPath } from "../model/path.ts";
import type { Style } from "../style/style.ts";
import { paintCanvasBackground } from "./background.ts";
import { startPage } from "./budget.ts";
import { asArtifact, type PaintOptions } from "./output.ts";
import { paintRoot } from "./stacking.ts";

export type { PaintOptions };

/** Fragments that form one root stacking context. */
export interface ContentLayer {
  /** Placed from `origin`. */
  children: readonly Child[];
  origin?: { x: number; y: number };
  /** About `origin`. */
  scale?: number;
  /** On the page, and not scaled. */
  clip?: Rect;
  /** It is no part of the document's content. */
  pagination?: "Header" | "Footer" | "Page";
}

export interface BackgroundOfPage {
  background: Style;
  /** What is painted, and what the pictures are sized and placed in. */
  area: Rect;
  positioning: Rect;
}

export type PageLayer = ContentLayer | BackgroundOfPage;

/** `layers` are in painting order. */
export function paintPage(
  page: { width: number; height: number; layers: readonly PageLayer[] },
  options: PaintOptions,
): Frame[] {
  startPage();
  const painted = page.layers.map((layer) => {
    if ("children" in layer) return paintLayer(layer, { x: 0, y: 0, width: page.width, height: page.height }, options);
    const frames: Frame[] = [];
    paintCanvasBackground(frames, layer.background, layer.area, layer.positioning);
    return asArtifact(frames, options);
  });
  return ([] as Frame[]).concat(...painted);
}

function paintLayer(layer: ContentLayer, sheet: Rect, options: PaintOptions): Frame[] {
  const { children, origin = sheet, scale = 1, clip, pagination } = layer;
  const [onSheet, inClip] = [sheet, clip ?? sheet].map(({ x, y, width, height }) => boundsFrom(x, y, width, height));
  const transform: Matrix = [scale, 0, 0, scale, origin.x * (1 - scale), origin.y * (1 - scale)];
  const shown = transformed(intersection(onSheet, inClip), invert(transform)!);
  let frames = paintRoot(
    children,
    { x: origin.x, y: origin.y, viewport: rectOf(shown) },
    shown,
    pagination !== undefined,
    options,
  );
  if (scale !== 1) frames = [{ kind: "group", frames, transform }];
  if (clip) frames = [{ kind: "group", frames, clip: { steps: rectPath(clip) } }];
  return pagination ? asArtifact(frames, options, pagination === "Page" ? undefined : pagination) : frames;
}
