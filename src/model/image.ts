import type { Bounds } from "./bounds.ts";
import type { Matrix } from "./matrix.ts";
import type { Warning } from "./warning.ts";

/** A picture that has been checked and is ready to embed. It stays compressed, in the encodings that PDF reads. */
export interface Image {
  /** A digest of the source bytes: equal ids are stored once in a file. */
  id: string;
  /** The natural size in points, upright. */
  width: number;
  height: number;
  content: Raster | Artwork;
  /** For an SVG with a view box: whether it states no size of its own, and whether it keeps its shape in any box. */
  view?: { unsized: boolean; keepsShape: boolean };
  /** What the source holds and the picture does not show as it was meant. Whoever places it passes these on. */
  warnings?: Warning[];
}

export interface Samples {
  /** `png` is zlib over rows that each start with a PNG filter type. */
  encoding: "jpeg" | "png";
  bits: number;
  data: Uint8Array;
}

export interface Raster {
  kind: "raster";
  columns: number;
  rows: number;
  color: Samples;
  alpha?: Samples;
  /** Grey, RGB or CMYK. */
  channels: 1 | 3 | 4;
  /** RGB triples. Each sample is then an index into them. */
  palette?: Uint8Array;
  /** An ICC profile for `channels`, under zlib. */
  profile?: Uint8Array;
  /** Zero means full ink, as in Adobe's CMYK files. */
  inverted?: boolean;
  /** Turns the stored rows upright within the unit square. */
  matrix: Matrix;
}

/** Vector drawing, composited as one group. */
export interface Artwork {
  kind: "artwork";
  /** PDF content operators, under zlib. They name `resources[n]` as `/Rn`. */
  operators: Uint8Array;
  resources: ArtworkResource[];
  bounds: Bounds;
  /** For a whole picture, it maps `bounds` to the unit square, upright. */
  matrix: Matrix;
}

export type ArtworkResource = Raster | Artwork | Shading | Compositing;

export interface Shading {
  kind: "gradient";
  /** Two points for a linear gradient; two circles (x, y, radius) for a radial one. */
  coordinates: number[];
  /** From offset 0 to offset 1, with RGB components from 0 to 1. */
  stops: { offset: number; color: number[] }[];
  matrix: Matrix;
}

export interface Compositing {
  kind: "compositing";
  fillOpacity?: number;
  strokeOpacity?: number;
  /** As PDF names it. */
  blendMode?: string;
  mask?: { by: "Alpha" | "Luminosity"; artwork: Artwork };
}
