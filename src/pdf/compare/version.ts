// One version of a document as what is compared: its words in the order of reading, and its pictures.
import { createHash } from "node:crypto";
import { type PDFDict, PDFHexString, PDFRawStream, PDFString } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import type { Warning } from "../../model/warning.ts";
import { checkpoint, currentTask } from "../../workers/task.ts";
import { pageCanvas } from "../content/canvas.ts";
import { type Fill, glyphBox, type PageContent } from "../content/page-content.ts";
import { PageReader } from "../content/read-page.ts";
import type { InputPdf } from "../core/file.ts";
import { unionOf } from "../core/geometry.ts";
import { keptObjects } from "../core/load.ts";
import { dictsAt, itemsAt, numbersAt, streamAt } from "../core/objects.ts";
import { decodeStream } from "../core/streams.ts";
import { isDark } from "../edit/replace/room.ts";
import { withFieldValues } from "../extract/field-values.ts";
import { hiddenTextWarning, illegibilityOf } from "../extract/legibility.ts";
import { DAMAGED_PAGE } from "../extract/reading.ts";
import { tagsOf } from "../extract/tag-tree.ts";
import type { Block } from "../structure/blocks/block.ts";
import { boxOf, edgesOf, encloses } from "../structure/bounds.ts";
import { runsOf } from "../structure/lists.ts";
import { structureOf } from "../structure/page.ts";
import type { Table } from "../structure/tables/table.ts";
import type { Line, Word } from "../structure/text/line.ts";
import { UNSPACED } from "../structure/text/words.ts";
import { type Margin, type Margins, marginsOf } from "./margins.ts";
import { MAX_MARKS, type PageMarks, Strokes } from "./marks.ts";

/** A block, or some rows of a table. */
export interface Passage {
  /** Text that moves apart from the main flow when pages break elsewhere is compared with its own kind. */
  flow: "main" | "notes" | "floats";
  /** Set for a line, or a part of one, that may be a running header or footer. */
  margin?: Margin;
  /** It heads a table, and so may be repeated on the next page. */
  isTableHead?: boolean;
  isHeading: boolean;
  page: number;
  /** Spaces part its words, and line breaks its lines. A zero-width space parts letters of scripts without spaces. */
  text: string;
  /** Where its words' boxes start in the version's list. */
  firstWord: number;
  /** Of a table: the cell of each word. */
  cells?: CellPlace[];
  /** The places among its words of those that are struck out. */
  struck?: number[];
}

export interface CellPlace {
  row: number;
  column: number;
  columnCount: number;
}

export interface ComparedPicture {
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
  pictures: ComparedPicture[];
  /** By page. */
  marks: (PageMarks | undefined)[];
  pageCount: number;
  warnings: Warning[];
}

const MAX_WORDS = 2_000_000;
/** In points. Producers draw rules and fills with thinner images. */
const MIN_PICTURE_SIDE = 4;
const MAX_BLOT_SIDE = 16;
const UNREAD: Warning = {
  code: "no_text_layer",
  message: "The page's words are not text, so they were not compared. Run ocr_pdf on it first.",
};

export async function readVersion(input: InputPdf): Promise<Version> {
  const objects = await keptObjects(input);
  if (!objects) throw new UserError("damaged_pdf", "The PDF is too damaged to be compared. Get an intact copy.");
  const passages: Passage[] = [], boxes: number[] = [], pictures: ComparedPicture[] = [], warnings: Warning[] = [];
  const marks: Version["marks"] = [];
  const digests = new Map<PDFRawStream, string>();
  objects.pages.forEach(({ dict }, page) => {
    checkpoint();
    const { drawn, streams } = contentOf(dict), content = withFieldValues(drawn, objects, page);
    const { blocks } = structureOf(content, { tags: tagsOf(dict) });
    const margins = marginsOf(blocks, content), strokes = new Strokes(content);
    for (const block of blocks) {
      const cellOf = block.table && cellsOf(block.table), isHeading = block.kind === "heading", flow = flowOf(block);
      for (const { lines, ...role } of passagesOf(block, margins)) {
        const firstWord = boxes.length / 4, cells: CellPlace[] = [];
        const text = lines.map((line) => {
          const words = wordsOf(line, boxes), cell = cellOf?.get(line.words[0]);
          while (cell && firstWord + cells.length < boxes.length / 4) cells.push(cell);
          return words;
        }).join("\n");
        const struck = block.kind === "figure" ? undefined : strokes.through(boxes, firstWord);
        passages.push({ ...role, flow, isHeading, page, firstWord, text, cells: cellOf && cells, struck });
      }
      const drawing = block.kind === "figure" && drawingIn(block, content);
      if (drawing) pictures.push({ page, ...drawing });
    }
    marks.push(marksIn({ ...content, rules: content.rules.filter((rule) => !strokes.used.has(rule)) }, blocks));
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

function flowOf({ kind, lines }: Block): Passage["flow"] {
  if (kind === "footnote") return "notes";
  return kind === "figure" || (kind === "caption" && !/^tab/i.test(lines[0].text)) ? "floats" : "main";
}

type Stretch = Pick<Passage, "margin" | "isTableHead"> & { lines: Line[] };

function passagesOf({ lines, table }: Block, margins: Margins): Stretch[] {
  const head = new Set(table?.cells.filter(({ row }) => row < Math.max(1, table.headerRows)).flatMap((it) => it.lines));
  const standsApart = (line: Line, last: Line): boolean =>
    margins.has(line) || margins.has(last) || head.has(line) !== head.has(last);
  return runsOf(lines, standsApart).flatMap((some): Stretch[] => {
    const isTableHead = head.has(some[0]);
    return margins.get(some[0])?.map(({ margin, part }) => ({ margin, isTableHead, lines: [part] })) ??
      [{ isTableHead, lines: some }];
  });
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

function cellsOf({ cells, columnCount }: Table): Map<Word, CellPlace> {
  return new Map(cells.flatMap(({ row, column, lines }) => {
    const place = { row, column, columnCount };
    return lines.flatMap(({ words }) => words.map((word) => [word, place] as const));
  }));
}

function drawingIn(figure: Block, { fills, drawings }: PageContent): Omit<ComparedPicture, "page"> | undefined {
  const inside = [...fills, ...drawings].filter((shape) => encloses(figure, edgesOf(shape), 1));
  if (inside.length === 0) return undefined;
  const [origin] = inside;
  return {
    box: boxOf(figure),
    digest: inside.map((shape) => "color" in shape ? shape.color : shape.segments).join(),
    shapes: inside.flatMap(({ x, y, width, height }) => [x - origin.x, y - origin.y, width, height]),
  };
}

/** A box that is inked in, in place of a tick. */
function isBlot(fill: Fill): boolean {
  return Math.max(fill.width, fill.height) <= MAX_BLOT_SIDE && isDark(fill);
}

function marksIn({ rules, drawings, fills }: PageContent, blocks: Block[]): PageMarks | undefined {
  if (rules.length + drawings.length > MAX_MARKS) return undefined;
  const boxesOf = (shapes: Rect[]): Rect[] => shapes.map(({ x, y, width, height }) => ({ x, y, width, height }));
  return {
    rules: boxesOf(rules),
    drawings: boxesOf([...drawings, ...fills.filter(isBlot).slice(0, MAX_MARKS)]),
    figures: blocks.filter(({ kind }) => kind === "figure").map(boxOf),
  };
}
