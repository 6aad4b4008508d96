// The Tesseract engine, built for WebAssembly.
import createCore from "tesseract.js-core/tesseract-core-relaxedsimd-lstm.js";
import { readAsset } from "../../assets/read.ts";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import { checkpoint } from "../../workers/task.ts";
import { readModel } from "./models.ts";
import type { Bitmap } from "./bitmap.ts";
import { tidied } from "./tidy.ts";

/** A word in the pixels of the bitmap that was read. */
export interface EngineWord {
  text: string;
  box: Rect;
  baseline: number;
  size: number;
  confidence: number;
  inDictionary: boolean;
  startsLine: boolean;
}

/** Tesseract's page segmentation modes. */
const LAYOUTS = { page: 3, block: 6, line: 7 };
const [LINE, WORD, SYMBOL] = [2, 3, 4];
/** The engine weighs its doubt about a word this much more than the same doubt about a symbol. */
const WORD_DOUBT_SCALE = 7;
const BEST_CONFIDENCE = 0.96;
const PUNCTUATION = /['"‘’“”.,:;–—-]/;
const LSTM_ONLY = 1;
/** From the top of the ascenders to the foot of the descenders, as a share of the font size. */
const ROW_HEIGHT_IN_EMS = 0.93;
const VARIABLES = {
  // Text that is light on dark, or runs up the page, is found and turned before it gets here.
  tessedit_do_invert: "0",
  textord_tabfind_vertical_text: "0",
  // Work whose results are not used.
  textord_tabfind_find_tables: "0",
  paragraph_text_based: "0",
};

interface Ends {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

interface ResultIterator {
  Empty(level: number): boolean;
  Next(level: number): boolean;
  IsAtBeginningOf(level: number): boolean;
  IsAtFinalElement(level: number, element: number): boolean;
  GetUTF8Text(level: number): string;
  Confidence(level: number): number;
  WordIsFromDictionary(): boolean;
  getBoundingBox(level: number): Ends;
  getBaseline(level: number): Ends;
  getRowAttributes(): { row_height: number };
}

interface Api {
  Init(folder: string, languages: string, mode: number): number;
  SetVariable(name: string, value: string): boolean;
  SetPageSegMode(mode: number): void;
  SetImage(pointer: number, width: number, height: number, bytesPerPixel: number, bytesPerRow: number): void;
  SetSourceResolution(dpi: number): void;
  Recognize(monitor: null): number;
  GetIterator(): ResultIterator;
  Clear(): void;
}

interface Core {
  TessBaseAPI: new () => Api;
  FS: { writeFile(path: string, data: Uint8Array): void; unlink(path: string): void };
  getPointer(object: object): number;
  destroy(object: object): void;
  _malloc(size: number): number;
  _free(pointer: number): void;
}

let memory: WebAssembly.Memory;

// The engine's loader reads this CommonJS variable, which a bundle lacks, though it is given all that it would load.
Object.assign(globalThis, { __dirname: "" });

const core: Core = await createCore({
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void {
    const instance = new WebAssembly.Instance(new WebAssembly.Module(readAsset("tesseract.wasm.zst")), imports);
    memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory)!;
    receive(instance);
  },
  TesseractProgress: checkpoint,
  print(): void {},
  printErr(): void {},
});

let loaded: { languages: string; api: Api } | undefined;

export function useModels(models: string[]): void {
  const languages = models.join("+");
  if (loaded?.languages === languages) return;
  if (loaded) core.destroy(loaded.api);
  loaded = undefined;
  const api = new core.TessBaseAPI();
  for (const name of models) core.FS.writeFile(`/${name}.traineddata`, readModel(name));
  // Given several, the engine would pass over one that it cannot load.
  const broken = [...models.length > 1 ? models : [], languages].find((name) => api.Init("/", name, LSTM_ONLY) !== 0);
  for (const name of models) core.FS.unlink(`/${name}.traineddata`);
  if (broken) {
    core.destroy(api);
    throw new UserError(
      "unknown_language",
      `The OCR model ${broken} in ocr_dir cannot be loaded. Replace it with the one from Tesseract's tessdata_fast.`,
    );
  }
  for (const [name, value] of Object.entries(VARIABLES)) api.SetVariable(name, value);
  loaded = { languages, api };
}

/** Reads dark, level text. */
export function readWords(bitmap: Bitmap, layout: keyof typeof LAYOUTS, dpi: number): EngineWord[] {
  checkpoint();
  const { api } = loaded!, pointer = core._malloc(bitmap.data.length);
  new Uint8Array(memory.buffer).set(bitmap.data, pointer);
  api.SetPageSegMode(LAYOUTS[layout]);
  api.SetImage(pointer, bitmap.width, bitmap.height, 1, bitmap.width);
  core._free(pointer);
  api.SetSourceResolution(Math.round(dpi));
  const words = api.Recognize(null) === 0 ? tidied(wordsOf(api.GetIterator())) : [];
  api.Clear();
  return words;
}

function wordsOf(results: ResultIterator): EngineWord[] {
  if (!core.getPointer(results)) return [];
  const words: EngineWord[] = [];
  let startsLine = true;
  do {
    if (results.Empty(WORD)) continue;
    startsLine ||= results.IsAtBeginningOf(LINE);
    const text = results.GetUTF8Text(WORD).trim();
    if (!text) continue;
    const { x0, y0, x1, y1 } = results.getBoundingBox(WORD), baseline = results.getBaseline(WORD);
    // The engine turns a tall line by itself, but only one way.
    if (Math.abs(baseline.y1 - baseline.y0) > Math.abs(baseline.x1 - baseline.x0)) continue;
    words.push({
      text,
      box: { x: x0, y: y0, width: x1 - x0, height: y1 - y0 },
      baseline: (baseline.y0 + baseline.y1) / 2,
      size: results.getRowAttributes().row_height / ROW_HEIGHT_IN_EMS,
      inDictionary: !!results.WordIsFromDictionary(),
      startsLine,
      confidence: confidenceOf(results, text),
    });
    startsLine = false;
  } while (results.Next(WORD));
  core.destroy(results);
  return words;
}

/** A word is as doubtful as its worst symbol, but the shape of its quotation mark does not matter. Moves to its end. */
function confidenceOf(results: ResultIterator, text: string): number {
  const ofWord = results.Confidence(WORD) / 100;
  if (!/\p{L}{3}/u.test(text) || !PUNCTUATION.test(text)) return ofWord;
  let doubt = 0;
  do {
    if (!PUNCTUATION.test(results.GetUTF8Text(SYMBOL))) doubt = Math.max(doubt, 100 - results.Confidence(SYMBOL));
  } while (!results.IsAtFinalElement(WORD, SYMBOL) && results.Next(SYMBOL));
  return Math.max(ofWord, (1 - doubt * WORD_DOUBT_SCALE / 100) * BEST_CONFIDENCE);
}
