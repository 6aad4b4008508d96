import { type PDFContext, type PDFDict, PDFName, type PDFRef } from "pdf-lib";
import type { Artwork, ArtworkResource, Compositing, Shading } from "../../../model/image.ts";
import { shadingOf } from "../shading.ts";
import { embedRaster } from "./raster.ts";

const CATEGORIES = { raster: "XObject", artwork: "XObject", gradient: "Pattern", compositing: "ExtGState" };

/** `embedded` holds what this picture has already stored, so that a part used twice is stored once. */
export function embedArtwork(
  context: PDFContext,
  artwork: Artwork,
  embedded = new Map<ArtworkResource, PDFRef>(),
): PDFRef {
  const resources: Record<string, PDFDict> = {};
  artwork.resources.forEach((resource, index) => {
    const category = resources[CATEGORIES[resource.kind]] ??= context.obj({});
    if (!embedded.has(resource)) embedded.set(resource, embedResource(context, resource, embedded));
    category.set(PDFName.of(`R${index}`), embedded.get(resource)!);
  });
  return context.register(context.stream(artwork.operators, {
    Type: "XObject",
    Subtype: "Form",
    Filter: "FlateDecode",
    BBox: [...artwork.bounds],
    Matrix: [...artwork.matrix],
    Group: { S: "Transparency", CS: "DeviceRGB", I: true },
    Resources: resources,
  }));
}

function embedResource(context: PDFContext, resource: ArtworkResource, embedded: Map<ArtworkResource, PDFRef>): PDFRef {
  switch (resource.kind) {
    case "raster":
      return embedRaster(context, resource);
    case "artwork":
      return embedArtwork(context, resource, embedded);
    case "gradient":
      return embedGradient(context, resource);
    case "compositing":
      return embedCompositing(context, resource, embedded);
  }
}

function embedGradient(context: PDFContext, gradient: Shading): PDFRef {
  return context.register(context.obj({ PatternType: 2, Matrix: [...gradient.matrix], Shading: shadingOf(gradient) }));
}

function embedCompositing(context: PDFContext, state: Compositing, embedded: Map<ArtworkResource, PDFRef>): PDFRef {
  const { fillOpacity, strokeOpacity, blendMode, mask } = state;
  return context.register(context.obj({
    ca: fillOpacity,
    CA: strokeOpacity,
    BM: blendMode,
    SMask: mask && { S: mask.by, G: embedArtwork(context, mask.artwork, embedded) },
  }));
}
