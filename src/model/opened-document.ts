import type { Warning } from "./warning.ts";

/** A PDF held as bytes: someone else's file, or the result of changing one. It never changes. */
export interface OpenedDocument {
  kind: "opened";
  revision: 0;
  bytes: Uint8Array;
  pageCount: number;
  /** What opens `bytes`, or protects the output. A secret: never logged, never stored in the clear. */
  password?: string;
  /** `bytes` are encrypted as they stand, perhaps with an empty password. */
  encrypted?: boolean;
  /** The encryption asks viewers to forbid printing, copying or changes. */
  restricted?: boolean;
  warnings: Warning[];
}
