import type { TextStyle } from "./style.ts";

export interface Chart {
  type: "bar" | "line" | "pie";
  labels: string[];
  /** `null` is a missing value. */
  series: { name: string; values: (number | null)[] }[];
  stacked?: boolean;
  title?: string;
  alt?: string;
  height?: number;
  style: TextStyle;
}

/** Already encoded, so that layout needs no encoder. */
export interface Barcode {
  type: "qr" | "code128" | "ean13" | "datamatrix";
  data: string;
  /** One string a row of modules, `1` for dark. A linear code has one row. */
  modules: string[];
  width?: number;
  style: TextStyle;
}
