import type { TextStyle } from "./style.ts";

export interface Series {
  name: string;
  /** One for each label. `null` is a missing value. */
  values: (number | null)[];
}

export interface Chart {
  type: "bar" | "line" | "pie";
  labels: string[];
  series: Series[];
  /** For bars. */
  stacked?: boolean;
  /** For bars. Unset: only when the labels are too long to stand under them. */
  horizontal?: boolean;
  title?: string;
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
