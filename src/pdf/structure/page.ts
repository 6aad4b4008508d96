// A page's content to its blocks, in the order of reading.
import type { Rect } from "../../model/frames.ts";
import { chain, invert, type Matrix } from "../../model/matrix.ts";
import { type Fill, MAX_RULE_THICKNESS, type PageContent, type PaintedImage } from "../content/page-content.ts";
import { type Block, blockOf } from "./blocks/block.ts";
import { markHeadings, withNumbersJoined } from "./blocks/headings.ts";
import { inReadingOrder } from "./blocks/order.ts";
import { paragraphsOf } from "./blocks/paragraphs.ts";
import { bodyOf, markCaptions, markFootnotes, markListItems, markMargins } from "./blocks/roles.ts";
import { areaOf, type Bounds, edgesOf, heightOf, holdsCentre, transformed, widthOf } from "./bounds.ts";
import { figuresOf, type PageGraphics, withLabels } from "./figures.ts";
import { Gutters } from "./gutters.ts";
import { type DirectionLayer, layersOf, logical } from "./layers.ts";
import { takeBoxedListings, takeOpenListings } from "./listings.ts";
import { median, shareOf } from "./lists.ts";
import { Rulings } from "./rulings.ts";
import { SpatialIndex } from "./spatial-index.ts";
import { alignedTables } from "./tables/aligned.ts";
import { withPartsJoined } from "./tables/joining.ts";
import { ruledTables } from "./tables/ruled.ts";
import { splitApart } from "./tables/splitting.ts";
import type { Table } from "./tables/table.ts";
import { taggedTables } from "./tables/tagged.ts";
import { blockElementOf, closest, elementOf, type Tags } from "./tags.ts";
import { areOrdinary, clustersOf } from "./text/clusters.ts";
import { isFixedPitch, type Line, lineOf, linesOf } from "./text/line.ts";
import { textLinesOf, withJustifiedLinesJoined, withLeadersJoined } from "./text/mending.ts";
import { withColumnsTurned } from "./text/vertical.ts";

export interface PageStructure {
  blocks: Block[];
  /** The size of its running text. */
  bodySize?: number;
}

export interface StructureOptions {
  tags?: Tags;
  /** Reads hidden text too. */
  hidden?: boolean;
}

/** Paper shows no edge against a shade that is this light in every channel. */
const PAPER = 0xfc;
/** A shade over this share of the page is its background. */
const BACKDROP = 0.7;
const MAX_RULE_PIXELS = 64;
/** Of the usual size. Larger text that runs in another direction lies over the page, and is part of no table or figure. */
const MAX_LABEL_SCALE = 2;
/** With fewer phrases than this, text in another direction is a stamp or a note in the margin: no table, and no heading. */
const MIN_PHRASES_FOR_TABLES = 12;

export function structureOf(content: PageContent, options: StructureOptions = {}): PageStructure {
  return structureOfLayers(textLayersOf(content, options), content, options.tags);
}

/** The first step alone, which is enough to tell what words a page has. */
export function textLayersOf(content: PageContent, { hidden }: StructureOptions = {}): DirectionLayer[] {
  const { glyphs } = content;
  if (areOrdinary(glyphs)) return layersOf(glyphs, content);
  const clusters = clustersOf(hidden ? glyphs : glyphs.filter((glyph) => !glyph.hidden));
  return layersOf(withColumnsTurned(clusters), content);
}

export function structureOfLayers(
  [main, ...others]: DirectionLayer[],
  content: PageContent,
  tags?: Tags,
): PageStructure {
  const turned = new Map<Line, { layer: DirectionLayer; phrase: Line }>();
  for (const layer of others) {
    const toMain = chain(invert(layer.toLayer)!, main.toLayer);
    for (const phrase of layer.phrases) turned.set(placedIn(logical(phrase, layer), toMain), { layer, phrase });
  }
  const guests = new Set(turned.keys()), { blocks, bodySize } = layOut(main, content, guests, tags);
  const rest = [...Map.groupBy([...guests].map((guest) => turned.get(guest)!), ({ layer }) => layer)].flatMap(
    ([layer, left]) => {
      const graphics = left.length < MIN_PHRASES_FOR_TABLES ? { ...content, rules: [], fills: [] } : content;
      const phrases = left.map(({ phrase }) => phrase);
      return layOut({ ...layer, phrases }, { ...graphics, images: [], drawings: [] }, new Set()).blocks
        .map((block) =>
          block.kind === "heading" && left.length < MIN_PHRASES_FOR_TABLES
            ? { ...block, kind: "paragraph" as const }
            : block
        );
    },
  );
  const footers = blocks.findIndex(({ kind }) => kind === "footer"), end = footers < 0 ? blocks.length : footers;
  return { blocks: [...blocks.slice(0, end), ...rest, ...blocks.slice(end)], bodySize };
}

/** A turned phrase as one word of another layer, so that it can head a column or label an axis. */
function placedIn(phrase: Line, matrix: Matrix): Line {
  const bounds = transformed(phrase, matrix), [first] = phrase.words;
  const glyphs = phrase.words.flatMap(({ glyphs }, at) =>
    at === 0 ? glyphs : [{ ...glyphs[0], text: " ", advance: 0, parts: [] }, ...glyphs]
  );
  const top = bounds.bottom - Math.min(first.size, heightOf(bounds));
  return lineOf([{ ...first, ...bounds, top, baseline: top + first.baseline - first.top, text: phrase.text, glyphs }]);
}

/** Takes out of `guests` those that a table or a figure holds. */
function layOut(layer: DirectionLayer, content: PageContent, guests: Set<Line>, tags?: Tags): PageStructure {
  const graphics = graphicsOf(content, layer), { shades, paths } = graphics;
  const drawnRules = content.images.some(isRule) ? [...content.rules, ...content.images.filter(isRule)] : content.rules;
  // A large grid has so many rules that they are placed one at a time, and not kept.
  const rules = (): IteratorObject<Bounds> => drawnRules.values().map((rule) => placed(rule, layer));
  const phrases = withJustifiedLinesJoined(withLeadersJoined(layer.phrases)), own = new SpatialIndex(phrases);
  const labels = guests.size > 0 ? withoutWatermarks([...guests], phrases) : [];
  const text = labels.length > 0 ? new SpatialIndex([...phrases, ...labels]) : own;
  const rulings = new Rulings(rules(), shades, own), gutters = new Gutters(own), lattices = rulings.lattices();
  const seeds = figuresOf(graphics, rulings, own, layer.page);
  const isTypewritten = shareOf(text.items, isFixedPitch) > 0.9;
  const page = {
    paper: layer.page,
    text,
    free: new Set(text.items),
    turned: new Set(labels),
    rulings,
    gutters,
    figures: seeds,
    isTypewritten,
  };

  const tables = tags ? taggedTables(tags, page) : [];
  const listings = takeBoxedListings(lattices, page);
  const ruled = ruledTables(lattices, page);
  const figures = withLabels(
    seeds.filter((it) => ![...tables, ...ruled].some((table) => holdsCentre(table, it))),
    lattices,
    page,
  );
  for (const guest of labels) if (!page.free.delete(guest)) guests.delete(guest);
  const grids = new Set(
    withPartsJoined([...ruled, ...alignedTables(page)].flatMap((grid) => splitApart(grid, page)), page),
  );
  listings.push(...takeOpenListings(grids, page));
  tables.push(...grids);

  const hasBullet = bulletFinder([...paths.filter(isDot), ...shades.filter(isDot), ...rules().filter(isDot)]);
  const paragraphs = paragraphsOf(textLinesOf([...page.free], gutters, rulings), { rulings, hasBullet, tags });
  let blocks = [
    ...paragraphs,
    ...listings.map((lines) => ({
      ...blockOf(lines.length > 1 ? "code" : "paragraph", lines),
      element: blockElementOf(lines[0].words[0], tags),
    })),
    ...tables.map((table) => tableBlock(table, tags)),
    ...figures.map((figure) => blockOf("figure", linesOf(figure.labels), figure)),
  ];
  const body = bodyOf(blocks);
  if (body) {
    markMargins(blocks, layer.page, body);
    markCaptions(blocks);
    markFootnotes(blocks, layer.page, body);
  }
  blocks = inReadingOrder(blocks);
  if (body) markHeadings(blocks, body);
  blocks = withNumbersJoined(blocks);
  markListItems(blocks, hasBullet);

  const toPage = invert(layer.toLayer)!;
  for (const block of blocks) {
    Object.assign(block, transformed(block, toPage));
    if (!layer.bidirectional) continue;
    for (const cell of block.table?.cells ?? []) cell.lines = cell.lines.map((line) => logical(line, layer));
    block.lines = block.table?.cells.flatMap(({ lines }) => lines) ?? block.lines.map((line) => logical(line, layer));
  }
  return { blocks, bodySize: body?.size };
}

function withoutWatermarks(turned: Line[], upright: Line[]): Line[] {
  const largest = (median(upright.map(({ size }) => size)) ?? Infinity) * MAX_LABEL_SCALE;
  return turned.filter(({ size, run }) => size <= largest && run.mark?.artifact !== "Watermark");
}

/** PostScript drivers, TeX's among them, draw a rule by stretching a picture of a pixel or a few. */
function isRule({ width, height, pixelWidth, pixelHeight }: PaintedImage): boolean {
  return Math.min(width, height) <= MAX_RULE_THICKNESS && pixelWidth * pixelHeight <= MAX_RULE_PIXELS;
}

function placed(rect: Rect, { toLayer }: DirectionLayer): Bounds {
  return transformed(edgesOf(rect), toLayer);
}

function graphicsOf({ fills, drawings, images }: PageContent, layer: DirectionLayer): PageGraphics {
  const isPaper = (color: number): boolean => Math.min(color >> 16, color >> 8 & 0xff, color & 0xff) >= PAPER;
  const isShade = ({ color, width, height }: Fill): boolean =>
    !isPaper(color) && width * height < areaOf(layer.page) * BACKDROP;
  return {
    shades: fills.filter(isShade).map((fill) => {
      const { left, top, right, bottom } = placed(fill, layer);
      return { left, top, right, bottom, color: fill.color };
    }),
    paths: drawings.map((drawing) => {
      const { left, top, right, bottom } = placed(drawing, layer);
      return { left, top, right, bottom, segments: drawing.segments };
    }),
    images: images.map((image) => placed(image, layer)),
  };
}

function tableBlock(table: Table, tags?: Tags): Block {
  const lines = table.cells.flatMap((cell) => cell.lines);
  return { ...blockOf("table", lines, table), table, element: closest(elementOf(lines[0].words[0], tags), /^Table$/) };
}

/** Browsers draw a bullet as a small shape, and not as a glyph. */
function isDot(shape: Bounds): boolean {
  return widthOf(shape) > 1.5 && widthOf(shape) < 12 && Math.abs(widthOf(shape) - heightOf(shape)) < 0.5;
}

function bulletFinder(shapes: Bounds[]): (line: Line) => boolean {
  const dots = new SpatialIndex(shapes);
  return ({ left, baseline, size }) =>
    dots.touching({ left: left - size * 1.5, right: left, top: baseline - size * 0.4, bottom: baseline - size * 0.3 })
      .some((dot) => widthOf(dot) < size * 0.55 && dot.right < left);
}
