import type { Shading } from "../../model/image.ts";
import type { Entries } from "./deflate.ts";

/** An axial or radial shading dictionary. */
export function shadingOf({ coordinates, stops }: Pick<Shading, "coordinates" | "stops">): Entries {
  // Two stops at one offset make a sharp edge, and no stretch between them.
  const stretches = stops.slice(1).map((to, i) => ({ from: stops[i], to })).filter(({ from, to }) =>
    to.offset > from.offset
  );
  const functions = stretches.map(({ from, to }) => (
    { FunctionType: 2, Domain: [0, 1], N: 1, C0: from.color, C1: to.color }
  ));
  return {
    ShadingType: coordinates.length === 4 ? 2 : 3,
    ColorSpace: "DeviceRGB",
    Coords: coordinates,
    Extend: [true, true],
    Function: functions.length === 1 ? functions[0] : {
      FunctionType: 3,
      Domain: [0, 1],
      Bounds: stretches.slice(1).map(({ from }) => from.offset),
      Encode: stretches.flatMap(() => [0, 1]),
      Functions: functions,
    },
  };
}
