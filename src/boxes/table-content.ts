import type { Source } from "../model/source.ts";
import type { Content } from "./content.ts";
import { tableFromRows } from "./table-from-rows.ts";
import { ourRootStyle } from "./tool-content.ts";
import { BOX_BYTES, CELL_BYTES, CHARACTER_BYTES } from "./weight.ts";

export function tableContent({ rows, titles, font, options }: Extract<Source, { kind: "table" }>): Content {
  const box = tableFromRows(rows, titles, ourRootStyle(font), options);
  let weight = 4 * BOX_BYTES;
  for (const row of rows) {
    weight += BOX_BYTES / 2;
    for (const cell of row) weight += CELL_BYTES + cell.length * CHARACTER_BYTES;
  }
  return { parts: [{ box }], weight };
}
