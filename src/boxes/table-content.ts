import { metered } from "../model/meter.ts";
import type { Source } from "../model/source.ts";
import type { Content } from "./content.ts";
import { tableFromRows } from "./table-from-rows.ts";
import { ourRootStyle } from "./tool-content.ts";

export function tableContent({ rows, titles, font, options }: Extract<Source, { kind: "table" }>): Content {
  const [box, weight] = metered(() => tableFromRows(rows, titles, ourRootStyle(font), options));
  return { parts: [{ box }], weight };
}
