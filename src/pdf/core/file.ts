import type { Warning } from "../../model/warning.ts";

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
