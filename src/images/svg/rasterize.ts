import { Resvg } from "@resvg/resvg-wasm";
import { type Bounds, hasArea, standingIn, transformed } from "../../model/bounds.ts";
import type { Raster } from "../../model/image.ts";
import { IDENTITY } from "../../model/matrix.ts";
import { fromRgba } from "../png/alpha.ts";
import type { ArtworkBuilder } from "./artwork-builder.ts";
import { readPlaceholder } from "./placeholder.ts";
import type { Scene } from "./scene.ts";
import { escapeXml, matrixOf, NAMESPACES, startTag, type XmlElement } from "./xml.ts";

const MAX_SIDE = 3000;

/** Filters have no counterpart in PDF; tiles and repeating gradients show seams or bands in its readers. */
export function needsPixels(scene: Scene, { attributes: { filter, fill, stroke } }: XmlElement): boolean {
  const repeats = (paint: XmlElement): boolean => paint.name === "pattern" || "spreadMethod" in paint.attributes;
  return filter !== undefined || scene.referenced(fill).some(repeats) || scene.referenced(stroke).some(repeats);
}

/** Has resvg render this one element, and places the pixels where it stood. */
export function rasterize(scene: Scene, element: XmlElement, builder: ArtworkBuilder, blendMode?: string): void {
  const bounds = builder.visible(transformed(scene.extent(element), matrixOf(element.attributes.transform)));
  if (!hasArea(bounds)) return;
  const raster = render(markupOf(scene, element), bounds, builder.pixelsPerUnit());
  builder.within(standingIn(bounds), () => {
    if (blendMode) builder.composite({ blendMode });
    builder.show(raster);
  });
}

/** The element with the definitions that it needs, and its real images in place of their placeholders. */
function markupOf(scene: Scene, element: XmlElement): string {
  const sourceOf = ({ start, end }: XmlElement): string => scene.source.slice(start, end);
  const parts = new Set([element]);
  for (const part of parts) {
    const references = sourceOf(part).replace(/href="#([^"]*)"/g, "url(#$1)");
    for (const definition of scene.referenced(references)) parts.add(definition);
  }
  const [drawing, ...definitions] = [...parts].map(sourceOf);
  return `<defs>${definitions.join("")}</defs>${drawing}`.replace(/data:image\/png;base64,[^"]*/g, (placeholder) => {
    const { href } = scene.images[readPlaceholder(placeholder).index];
    if (!/^data:image\/(png|jpe?g|gif)/.test(href)) {
      scene.unsupported.add("a WebP or SVG image under a filter or in a pattern, which may be left out");
    }
    return escapeXml(href);
  });
}

function render(markup: string, [left, top, right, bottom]: Bounds, pixelsPerUnit: number): Raster {
  const size = [right - left, bottom - top];
  const [columns, rows] = size.map((units) => Math.min(MAX_SIDE, Math.ceil(units * pixelsPerUnit) || 1));
  const viewport = { width: `${columns}`, height: `${rows}`, viewBox: [left, top, ...size].join(" ") };
  const root = startTag("svg", { ...NAMESPACES, ...viewport, preserveAspectRatio: "none" });
  const resvg = new Resvg(`${root}${markup}</svg>`, { font: { fontBuffers: [] } });
  const rendered = resvg.render(), rgba = rendered.pixels;
  rendered.free();
  resvg.free();
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = rgba[at + 3];
    // resvg multiplies colours by their alpha, and PDF does not.
    if (alpha > 0 && alpha < 255) { for (let i = at; i < at + 3; i++) rgba[i] = Math.min(255, rgba[i] * 255 / alpha); }
  }
  return { kind: "raster", ...fromRgba(rgba, columns, rows), matrix: IDENTITY };
}
