import type { Color, TextStyle } from "./style.ts";

export interface Series {
  name: string;
  /** One for each label. `null` is a missing value. */
  values: (number | null)[];
  /** Where it is not the chart's own. */
  type?: "bar" | "line";
  color?: Color;
  /** In a scatter chart, one for each value. */
  x?: number[];
}

export interface Chart {
  type: "bar" | "line" | "area" | "scatter" | "pie" | "donut";
  /** In a scatter chart they name the points, and there may be none. */
  labels: string[];
  series: Series[];
  /** For bars and areas. */
  stacked?: boolean;
  /** For bars. Unset: only when the labels are too long to stand under them. */
  horizontal?: boolean;
  title?: string;
  /** The titles of the category axis and of the value axis. */
  xLabel?: string;
  yLabel?: string;
  /** Two values that the value axis is to reach. */
  range?: number[];
  /** Takes the place of the first colour. */
  accent?: Color;
  /** Enlarges its text and lines within the same size. */
  zoom?: number;
  alt?: string;
  width?: number;
  height?: number;
  /** Gives the family and the language. A chart chooses its own sizes and colours. */
  style: TextStyle;
}

/** Already encoded, so that layout needs no encoder. */
export interface Barcode {
  type: "qr" | "code128" | "ean13" | "datamatrix";
  data: string;
  /** One string a row of modules, `1` for dark. A linear code has one row. */
  modules: string[];
  /** With the quiet zones. */
  width?: number;
  alt?: string;
  style: TextStyle;
}
