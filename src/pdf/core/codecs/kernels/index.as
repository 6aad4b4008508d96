// The inner loops of JPEG, in AssemblyScript. `deno task assets` compiles them, and `../kernels.ts` declares them.
export { buildSkips, buildTable, openScan, TABLE_BYTES } from "./bits";
export { encodeRow, finishBytes, startSymbols, writeSymbols } from "./encode";
export { blockBytesOf, transformRow } from "./inverse";
export { pairsFor, planColumns, sumRows, writeRow } from "./resample";
export { readRow, startScan } from "./scans";

/** The caller allots the memory from here on. */
export const FREE: usize = __heap_base;
