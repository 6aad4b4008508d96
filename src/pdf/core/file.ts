import type { Warning } from "../../model/warning.ts";

/** The permission bits for printing, changing, copying, annotating, filling and assembling. */
export const PERMISSIONS = 0b0101_0011_1100;

export interface InputPdf {
  bytes: Uint8Array;
  password?: string;
}

export interface EditedPdf {
  bytes: Uint8Array;
  pageCount: number;
  /** As it stands. A file with a new password is not, unless it is signed: it is protected on output. */
  encrypted?: boolean;
  /** Its encryption asks viewers to forbid something. */
  restricted?: boolean;
  warnings: Warning[];
}
