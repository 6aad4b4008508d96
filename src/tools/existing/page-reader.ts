// Gets pages read, in the workers. The start of a file is read by one. A caller who goes on to the rest, or searches a
// long file, has every core read ahead, and later calls take what is left over.
import { formatPageRange } from "../../model/page-range.ts";
import type { InputPdf } from "../../pdf/core/file.ts";
import type { Extraction, ExtractRequest, PageResult, Wanted } from "../../pdf/extract/extract.ts";
import type { OcrMode } from "../../pdf/extract/reading.ts";
import { MAX_WORKERS, runIsolated } from "../../pdf/isolation/run.ts";
import type { Recognition } from "../../pdf/ocr/recognition.ts";
import type { ToolContext } from "../tool.ts";
import { MAX_REPLY_BYTES } from "./portions.ts";
import { recognizePages } from "./recognize-pages.ts";

export interface ReadOptions {
  wanted: Wanted;
  ocr?: OcrMode;
  language?: string;
}

interface Leftover {
  /** What was asked, and the pages that the reply said were left. */
  key: string;
  file: Omit<Extraction, "results">;
  results: Map<number, PageResult>;
}

const PAGES_A_JOB = 8;
/** For fewer, a second worker costs more to start than it saves. */
const MIN_SHARED_PAGES = 40;
const READ_AHEAD = { pages: 256, milliseconds: 1500, workers: 4, jobSeconds: 10 };
const MAX_KEPT_RECOGNITIONS = 300;

const leftovers = new WeakMap<Uint8Array, Leftover>();
/** OCR takes seconds a page, so a search after a reading reuses it. */
const recognitions = new WeakMap<Uint8Array, Map<string, Recognition>>();

export class DocumentReader {
  #results = new Map<number, PageResult>();
  #file!: Leftover["file"];
  #readsAhead: boolean;

  constructor(
    private readonly pdf: InputPdf,
    private readonly reading: ReadOptions,
    private readonly context: ToolContext,
  ) {
    this.#readsAhead = !("format" in reading.wanted);
  }

  async open(pages: string): Promise<Leftover["file"]> {
    const leftover = leftovers.get(this.pdf.bytes);
    leftovers.delete(this.pdf.bytes);
    if (leftover?.key === this.#keyOf(pages)) {
      this.#results = leftover.results;
      this.#readsAhead = true;
      return this.#file = leftover.file;
    }
    const { pageCount, warnings } = await this.#run({
      pages,
      maxPages: this.#readsAhead ? PAGES_A_JOB : MIN_SHARED_PAGES,
    });
    return this.#file = { pageCount, warnings };
  }

  has(index: number): boolean {
    return this.#results.has(index) && !this.#results.get(index)!.needsOcr;
  }

  /** The result for one of the pages, reading those after it too where that saves time. */
  async resultAt(indices: readonly number[], at: number): Promise<PageResult> {
    const index = indices[at];
    if (!this.#results.has(index)) await this.#read(indices.slice(at, at + READ_AHEAD.pages));
    if (!this.has(index)) await this.#recognize(indices.slice(at, at + MAX_WORKERS * 2));
    return this.#results.get(index)!;
  }

  /** Leaves what has been read of these pages for the call that asks for them. */
  keep(indices: readonly number[]): void {
    if (indices.length === 0) return;
    const wanted = new Set(indices), results = new Map([...this.#results].filter(([index]) => wanted.has(index)));
    leftovers.set(this.pdf.bytes, { key: this.#keyOf(formatPageRange(indices)), file: this.#file, results });
  }

  /** With the password, so that nobody without it is given what another caller read. */
  #keyOf(pages: string): string {
    const { wanted, ocr = "auto", language } = this.reading;
    return JSON.stringify([wanted, ocr, language, pages, this.pdf.password]);
  }

  async #run(
    request: Pick<ExtractRequest, "pages" | "maxPages" | "recognitions">,
    seconds?: number,
  ): Promise<Extraction> {
    const { bytes, password } = this.pdf, { wanted, ocr = "auto" } = this.reading;
    const job = { bytes, password, wanted, ocr, maxBytes: MAX_REPLY_BYTES, ...request };
    const extraction = await runIsolated("extract", job, { signal: this.context.signal, seconds });
    for (const result of extraction.results) this.#results.set(result.index, result);
    return extraction;
  }

  /** Reads at least the first. */
  async #read(indices: number[]): Promise<void> {
    const waiting = [...new Set(indices)].filter((index) => !this.#results.has(index)), [first] = waiting;
    if (!this.#readsAhead) return void await this.#run({ pages: formatPageRange(waiting), maxPages: MIN_SHARED_PAGES });
    const stop = performance.now() + READ_AHEAD.milliseconds;
    const work = async (): Promise<void> => {
      while (waiting.length > 0 && (waiting[0] === first || performance.now() < stop)) {
        const some = waiting.splice(0, PAGES_A_JOB), isNeeded = some[0] === first;
        try {
          const request = { pages: formatPageRange(some), maxPages: some.length };
          const { results } = await this.#run(request, isNeeded ? undefined : READ_AHEAD.jobSeconds);
          waiting.unshift(...some.slice(results.length));
        } catch (error) {
          // A page that fails does so when its turn comes.
          waiting.length = 0;
          if (isNeeded) throw error;
        }
      }
    };
    const workers = waiting.length < MIN_SHARED_PAGES ? 1 : Math.min(navigator.hardwareConcurrency, READ_AHEAD.workers);
    await Promise.all(Array.from({ length: workers }, work));
  }

  /** The first page, and those of the others that need it too, so that every core has one. */
  async #recognize(indices: number[]): Promise<void> {
    const unread = indices.filter((index) => !this.#results.has(index));
    if (unread.length > 0) await this.#run({ pages: formatPageRange(unread), maxPages: unread.length });
    const scans = [...new Set(indices)].filter((index) => this.#results.get(index)?.needsOcr);
    const { language } = this.reading, keyOf = (index: number): string => `${index} ${language ?? ""}`;
    const kept = recognitions.get(this.pdf.bytes) ?? new Map<string, Recognition>();
    recognitions.set(this.pdf.bytes, kept);
    const found = new Map(scans.map((index) => [index, kept.get(keyOf(index))!]));
    const missing = scans.filter((index) => !found.get(index));
    (await recognizePages(this.pdf, missing, language, this.context)).forEach((recognition, at) => {
      found.set(missing[at], recognition);
      kept.set(keyOf(missing[at]), recognition);
      if (kept.size > MAX_KEPT_RECOGNITIONS) kept.delete(kept.keys().next().value!);
    });
    await this.#run({ pages: formatPageRange(scans), maxPages: scans.length, recognitions: found });
  }
}
