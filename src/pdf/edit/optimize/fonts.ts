import type { PDFContext } from "pdf-lib";
import { programStreamOf } from "../../content/fonts/program.ts";
import { pruneProgram } from "../../content/pruning/fonts.ts";
import type { Census } from "../census.ts";
import { repackStreams } from "./streams.ts";

/** Takes the letters that no page shows out of the embedded fonts. */
export function pruneFonts(context: PDFContext, { glyphs, complete }: Census): void {
  if (!complete) return;
  for (const [stream, uses] of Map.groupBy(glyphs, ([font]) => programStreamOf(font.descriptor))) {
    if (stream) pruneProgram(stream, uses.map(([font, shown]) => ({ font, shown: [...shown] })));
  }
  repackStreams(context);
}
