import { type PDFContext, type PDFDict, PDFName, type PDFRef } from "pdf-lib";
import type { Artwork, Compositing, Gradient, Resource } from "../../../model/image.ts";
import { embedRaster } from "./raster.ts";

const CATEGORIES = { raster: "XObject", artwork: "XObject", gradient: "Pattern", compositing: "ExtGState" };

/** `embedded` holds what this picture has already stored, so that a part used twice is stored once. */
export function embedArtwork(context: PDFContext, artwork: Artwork, embedded = new Map<Resource, PDFRef>()): PDFRef {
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

function embedResource(context: PDFContext, resource: Resource, embedded: Map<Resource, PDFRef>): PDFRef {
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

function embedGradient(context: PDFContext, { coordinates, stops, matrix }: Gradient): PDFRef {
  // Two stops at one offset make a sharp edge, and no stretch between them.
  const stretches = stops.slice(1).map((to, i) => ({ from: stops[i], to })).filter(({ from, to }) =>
    to.offset > from.offset
  );
  return context.register(context.obj({
    PatternType: 2,
    Matrix: [...matrix],
    Shading: {
      ShadingType: coordinates.length === 4 ? 2 : 3,
      ColorSpace: "DeviceRGB",
      Coords: coordinates,
      Extend: [true, true],
      Function: {
        FunctionType: 3,
        Domain: [0, 1],
        Bounds: stretches.slice(1).map(({ from }) => from.offset),
        Encode: stretches.flatMap(() => [0, 1]),
        Functions: stretches.map(({ from, to }) => (
          { FunctionType: 2, Domain: [0, 1], N: 1, C0: from.color, C1: to.color }
        )),
      },
    },
  }));
}

function embedCompositing(context: PDFContext, state: Compositing, embedded: Map<Resource, PDFRef>): PDFRef {
  const { fillOpacity, strokeOpacity, blendMode, mask } = state;
  return context.register(context.obj({
    ca: fillOpacity,
    CA: strokeOpacity,
    BM: blendMode,
    SMask: mask && { S: mask.by, G: embedArtwork(context, mask.artwork, embedded) },
  }));
}
