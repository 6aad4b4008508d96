import type { Warning } from "../../model/warning.ts";

export interface InputPdf {
  bytes: Uint8Array;
  password?: string;
}

export interface EditedPdf {
  bytes: Uint8Array;
  pageCount: number;
  /** Only a signed file is encrypted this early. Any other is protected on output. */
  encrypted?: boolean;
  warnings: Warning[];
}
