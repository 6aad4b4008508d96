// One version of a document as what is compared: its words in the order of reading, and its pictures.
import { createHash } from "node:crypto";
import { type PDFDict, PDFHexString, PDFRawStream, PDFString } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import type { Warning } from "../../model/warning.ts";
import { checkpoint, currentTask } from "../../workers/task.ts";
import { pageCanvas } from "../content/canvas.ts";
import { glyphBox, type PageContent } from "../content/page-content.ts";
import { PageReader } from "../content/read-page.ts";
import type { InputPdf } from "../core/file.ts";
import { unionOf } from "../core/geometry.ts";
import { keptObjects } from "../core/load.ts";
import { dictsAt, itemsAt, numbersAt, streamAt } from "../core/objects.ts";
import { decodeStream } from "../core/streams.ts";
import { withFieldValues } from "../extract/field-values.ts";
import { hiddenTextWarning, illegibilityOf } from "../extract/legibility.ts";
import { DAMAGED_PAGE } from "../extract/reading.ts";
import { tagsOf } from "../extract/tag-tree.ts";
import type { Block } from "../structure/blocks/block.ts";
import { boxOf, edgesOf, encloses, splitAtGaps } from "../structure/bounds.ts";
import { runsOf } from "../structure/lists.ts";
import { structureOf } from "../structure/page.ts";
import type { Table } from "../structure/tables/table.ts";
import type { Line } from "../structure/text/line.ts";
import { UNSPACED } from "../structure/text/words.ts";
import { MAX_MARKS, type PageMarks } from "./marks.ts";

/** A block, or some rows of a table. */
export interface Passage {
  /** Text that moves apart from the main flow when pages break elsewhere is compared with its own kind. */
  flow: "main" | "notes" | "floats";
  /** Set for one that may be a running header, or a table's repeated heading: its text, with any count as 0. */
  repeats?: { key: string; in: "margin" | "table"; top?: number };
  isHeading: boolean;
  /** It reads as a header or a footer, whether or not it repeats. */
  isMarginal: boolean;
  page: number;
  /** Spaces part its words, and line breaks its lines. A zero-width space parts letters of scripts without spaces. */
  text: string;
  /** Where its words' boxes start in the version's list. */
  firstWord: number;
  /** Of a table's body: how many columns it has, and the one in which each word stands. */
  columns?: { count: number; ofWords: number[] };
}

export interface Picture {
  page: number;
  box: Rect;
  /** Of an image, its samples' digest; of a drawing, its shapes' colours. */
  digest: string;
  /** Of a drawing: its shapes' boxes, from its own corner. */
  shapes: number[];
}

export interface Version {
  passages: Passage[];
  /** Four numbers for each word: x, y, width and height. */
  boxes: Float32Array;
  pictures: Picture[];
  /** By page. */
  marks: (PageMarks | undefined)[];
  pageCount: number;
  warnings: Warning[];
}

const MAX_WORDS = 2_000_000;
/** In points. Producers draw rules and fills with thinner images. */
const MIN_PICTURE_SIDE = 4;
/** In ems. */
const PARTING_GAP = 2;
/** What counts pages differs from one running header to the next. An amount that differs is content. */
const AMOUNT_OR_COUNT = /([$€£¥] ?\d[\d.,]*|\d{1,3}(?:,\d{3})+)|\d+|^[ivxlc]+$/g;
const UNREAD: Warning = {
  code: "no_text_layer",
  message: "The page's words are not text, so they were not compared. Run ocr_pdf on it first.",
};

export async function readVersion(input: InputPdf): Promise<Version> {
  const objects = await keptObjects(input);
  if (!objects) throw new UserError("damaged_pdf", "The PDF is too damaged to be compared. Get an intact copy.");
  const passages: Passage[] = [], boxes: number[] = [], pictures: Picture[] = [], warnings: Warning[] = [];
  const marks: Version["marks"] = [];
  const digests = new Map<PDFRawStream, string>();
  objects.pages.forEach(({ dict }, page) => {
    checkpoint();
    const { drawn, streams } = contentOf(dict), content = withFieldValues(drawn, objects, page);
    const { blocks } = structureOf(content, { tags: tagsOf(dict) });
    const bands = splitAtGaps(blocks.filter(({ lines }) => lines.length > 0), "y");
    for (const block of blocks) {
      const isOutermost = bands.length > 1 && (bands[0].includes(block) || bands.at(-1)!.includes(block));
      for (const { lines, ...passage } of passagesOf(block, isOutermost)) {
        if (lines.length === 0) continue;
        const firstWord = boxes.length / 4, starts: number[] = [];
        const text = lines.map((line) => (starts.push(boxes.length / 4), wordsOf(line, boxes))).join("\n");
        starts.push(boxes.length / 4);
        const columns = block.table && !passage.repeats ? columnsOf(block.table, lines, starts) : undefined;
        passages.push({
          ...passage,
          isHeading: block.kind === "heading",
          isMarginal: isMarginal(block),
          page,
          firstWord,
          text,
          columns,
        });
      }
      const drawing = block.kind === "figure" && drawingIn(block, content);
      if (drawing) pictures.push({ page, ...drawing });
    }
    marks.push(marksIn(content, blocks));
    content.images.forEach((image, at) => {
      if (Math.min(image.width, image.height) < MIN_PICTURE_SIDE) return;
      const { stream, pose } = streams[at];
      if (!digests.has(stream)) digests.set(stream, digestOf(stream));
      pictures.push({ page, box: boxOf(edgesOf(image)), digest: digests.get(stream) + pose, shapes: [] });
    });
    for (
      const warning of [
        content.incomplete && DAMAGED_PAGE,
        illegibilityOf(content) && UNREAD,
        hiddenTextWarning(content),
      ]
    ) {
      if (warning) warnings.push({ ...warning, page_number: page + 1 });
    }
    if (boxes.length > MAX_WORDS * 4) {
      throw new UserError("limit_exceeded", `A document has more than ${MAX_WORDS} words. Compare parts of it.`);
    }
    currentTask()?.progress(page + 1, objects.pages.length);
  });
  return { passages, boxes: Float32Array.from(boxes), pictures, marks, pageCount: objects.pages.length, warnings };
}

interface Painted {
  stream: PDFRawStream;
  /** The directions of its sides, in steps of two degrees: turned or mirrored, it is another picture. */
  pose: string;
}

/** With the stream of each of its images. */
function contentOf(page: PDFDict): { drawn: PageContent; streams: Painted[] } {
  const reader = new ImageReader(pageCanvas(page));
  return { drawn: reader.read(dictsAt(page, "Annots")), streams: reader.streams };
}

class ImageReader extends PageReader {
  readonly streams: Painted[] = [];

  protected override paintImage(image: PDFRawStream): void {
    super.paintImage(image);
    if (this.images.length === this.streams.length) return;
    const [a, b, c, d] = this.state.ctm, directions = [Math.atan2(b, a), Math.atan2(d, c)];
    this.streams.push({
      stream: image,
      pose: directions.map((angle) => Math.round(angle / Math.PI * 90 + 180) % 180).join(),
    });
  }
}

function digestOf(image: PDFRawStream): string {
  const hash = createHash("sha256");
  for (const stream of [image, streamAt(image.dict, "SMask")]) {
    if (stream) hash.update(decodeStream(stream) ?? stream.contents);
  }
  // The same samples show another picture through another palette, or inverted.
  const space = itemsAt(image.dict, "ColorSpace");
  const palette = String(space[0]) === "/Indexed" ? space[3] : undefined;
  if (palette instanceof PDFRawStream) hash.update(decodeStream(palette) ?? palette.contents);
  else if (palette instanceof PDFString || palette instanceof PDFHexString) hash.update(palette.asBytes());
  if (numbersAt(image.dict, "Decode")[0] > 0) hash.update("inverted");
  return hash.digest("base64");
}

function isMarginal({ kind }: Block): boolean {
  return kind === "header" || kind === "footer";
}

function passagesOf(block: Block, isOutermost: boolean): (Pick<Passage, "flow" | "repeats"> & { lines: Line[] })[] {
  const { kind, lines, table } = block, keyOf = (some: Line[]): string => some.map(({ text }) => text).join(" ");
  if (table) {
    const head = table.cells.filter(({ row }) => row < Math.max(1, table.headerRows)).flatMap((cell) => cell.lines);
    return [{ flow: "main", repeats: { key: keyOf(head), in: "table" }, lines: head }, {
      flow: "main",
      lines: lines.slice(head.length),
    }];
  }
  const flow = kind === "footnote"
    ? "notes"
    : kind === "figure" || (kind === "caption" && !/^tab/i.test(lines[0].text))
    ? "floats"
    : "main";
  // Wide margins put a header where text could be.
  if (isMarginal(block) || (isOutermost && lines.length === 1 && (kind === "paragraph" || kind === "figure"))) {
    return lines.flatMap(partsOf).map((part) => ({
      flow,
      repeats: {
        key: part.text.replace(AMOUNT_OR_COUNT, (_, amount) => amount ?? "0"),
        in: "margin",
        top: Math.round(block.top),
      },
      lines: [part],
    }));
  }
  return [{ flow, lines }];
}

/** A header's left, middle and right parts, of which one may repeat while another names the section. */
function partsOf(line: Line): Line[] {
  return runsOf(
    line.words,
    (word, last) => Math.max(word.left - last.right, last.left - word.right) > word.size * PARTING_GAP,
  )
    .map((words) => ({ ...line, words, text: words.map(({ text }) => text).join(" ") }));
}

/** Adds each word's box to the list. */
function wordsOf({ words }: Line, boxes: number[]): string {
  const add = (first: Rect, last: Rect): void => {
    const { x, y, width, height } = unionOf(first, last);
    boxes.push(x, y, width, height);
  };
  return words.map(({ text, glyphs }) => {
    const plain = (part: string): string => part.replace(/[ \n\u200b]/g, "\u00a0") || "\u00a0";
    if (!UNSPACED.test(text)) {
      add(glyphBox(glyphs[0]), glyphBox(glyphs[glyphs.length - 1]));
      return plain(text);
    }
    for (const glyph of glyphs) add(glyphBox(glyph), glyphBox(glyph));
    return glyphs.map((glyph) => plain(glyph.text)).join("\u200b");
  }).join(" ");
}

/** `starts` has the place of each line's first word, and then that of the word after the last. */
function columnsOf({ cells, columnCount }: Table, lines: Line[], starts: number[]): Passage["columns"] {
  const columnOf = new Map(cells.flatMap(({ column, lines }) => lines.map((line) => [line, column] as const)));
  const ofWords = lines.flatMap((line, at) => Array<number>(starts[at + 1] - starts[at]).fill(columnOf.get(line)!));
  return { count: columnCount, ofWords };
}

function drawingIn(figure: Block, { fills, drawings }: PageContent): Omit<Picture, "page"> | undefined {
  const inside = [...fills, ...drawings].filter((shape) => encloses(figure, edgesOf(shape), 1));
  if (inside.length === 0) return undefined;
  const [origin] = inside;
  return {
    box: boxOf(figure),
    digest: inside.map((shape) => "color" in shape ? shape.color : shape.segments).join(),
    shapes: inside.flatMap(({ x, y, width, height }) => [x - origin.x, y - origin.y, width, height]),
  };
}

function marksIn({ rules, drawings }: PageContent, blocks: Block[]): PageMarks | undefined {
  if (rules.length + drawings.length > MAX_MARKS) return undefined;
  const boxesOf = (shapes: Rect[]): Rect[] => shapes.map(({ x, y, width, height }) => ({ x, y, width, height }));
  return {
    rules: boxesOf(rules),
    drawings: boxesOf(drawings),
    figures: blocks.filter(({ kind }) => kind === "figure").map(boxOf),
  };
}
