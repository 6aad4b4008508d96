import { UserError } from "../../model/errors.ts";
import type { InputPdf } from "../../pdf/core/file.ts";
import type { Recognition } from "../../pdf/ocr/recognition.ts";
import type { ToolContext } from "../tool.ts";
import { isolation } from "./derived.ts";

/** Reads pages with OCR on every core. Each page is a job of its own, so the time limit is that of a page. */
export async function recognizePages(
  { bytes, password }: InputPdf,
  indexes: readonly number[],
  language: string | undefined,
  context: Pick<ToolContext, "signal" | "progress">,
): Promise<Recognition[]> {
  const { MAX_WORKERS, runIsolated } = await isolation();
  const failure = new AbortController(), signal = AbortSignal.any([context.signal, failure.signal]);
  const results: Recognition[] = [], queue = indexes.entries();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const [place, index] of queue) {
      try {
        results[place] = await runIsolated("recognize", { bytes, password, index, language }, signal);
      } catch (error) {
        failure.abort();
        if (!(error instanceof UserError) || error.code !== "limit_exceeded") throw error;
        throw new UserError(error.code, `OCR stopped at page ${index + 1}; leave it out of pages. ${error.message}`);
      }
      context.progress(++done, indexes.length);
    }
  };
  await Promise.all(Array.from({ length: MAX_WORKERS }, work));
  return results;
}
