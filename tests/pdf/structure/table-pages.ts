// Pages of tables, set text by text.
import { callTool, dataUri } from "../../support/engine.ts";
import { foreignPdf, line } from "../../support/foreign.ts";

export const XS = [50, 250, 320, 390, 460];
export const rule = (y, from = 48, to = 500) => `0.5 w ${from} ${y} m ${to} ${y} l S\n`;
export const set = (rows, y, step = 12, xs = XS) =>
  rows.flatMap((cells, row) => cells.map((cell, at) => cell && line(cell, xs[at], y - row * step, 9))).join("");
export const records = (...names) =>
  names.map((name, row) => [name, ...[1, 2, 3, 4].map((at) => `${row + 1}${at},500`)]);
export const HEAD = ["Area", "Men", "Women", "Boys", "Girls"];

export async function tablesOf(content) {
  const pdf = await foreignPdf(content, (file) => {
    file.resource("Font", "C", file.add({ Type: "Font", Subtype: "Type1", BaseFont: "Courier" }));
  });
  const { pages } = await callTool("extract_text", { source: dataUri(pdf), format: "blocks" });
  return pages[0].blocks.filter(({ kind }) => kind === "table");
}
export const gridsOf = async (content) => (await tablesOf(content)).map(({ rows }) => rows);
