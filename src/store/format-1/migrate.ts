// Reads a composed document of format 1, which stored blocks that were half laid out.
import { type Band, type Bands, type ComposedDocument, type Entry, spliceIn } from "../../model/document.ts";
import type { PageSetup } from "../../model/page.ts";
import type { SourceData } from "../../model/source.ts";
import type { TextStyle } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";
import { weightOfData } from "../../model/weight.ts";
import { type Block, isMarked, type Picture, type SpanStyle, type Table } from "./blocks.ts";
import { HtmlWriter } from "./html.ts";

interface OldEntry extends Pick<Entry, "id" | "width" | "placement" | "warnings"> {
  block: Block;
  font: TextStyle;
  title?: string;
}

type OldBand = Omit<Band, "picture"> & { picture?: Picture };
type Furniture = Pick<Bands, "skipFirstPage"> & { header?: OldBand; footer?: OldBand };
export type OldDocument = Omit<ComposedDocument, "entries" | "bands"> & { entries: OldEntry[]; furniture: Furniture };
export type OldChange =
  | { kind: "splice"; start: number; deleteCount: number; entries: OldEntry[]; setup?: PageSetup }
  | { kind: "font"; font: TextStyle }
  | { kind: "furniture"; furniture: Furniture };

/** How much more a block weighs once it is laid out. */
const LAID_OUT = 8;

export function migrated(snapshot: OldDocument, changes: OldChange[]): ComposedDocument {
  const { furniture, ...old } = changes.reduce(changed, snapshot), { pageSize, margins } = old;
  const entries = old.entries.map(({ id, block, font, title, width, placement, warnings }, index): Entry => {
    const data = (title === undefined ? toolSource(block, font) : undefined) ??
      new HtmlWriter().source(block, title, { pageSize, margins, ownSize: false, ownMargins: false });
    const source = {
      ...data,
      id: `old ${index}`,
      font,
      weight: weightOfData(block) * (data.kind === "image" ? 1 : LAID_OUT),
    };
    return { id, source, part: 0, width, placement, warnings };
  });
  return {
    ...old,
    entries,
    bands: { ...furniture, header: bandOf(furniture.header), footer: bandOf(furniture.footer) },
  };
}

function changed(document: OldDocument, change: OldChange): OldDocument {
  if (change.kind === "splice") spliceIn(document.entries, change.start, change.deleteCount, change.entries);
  const own = change.kind === "splice"
    ? change.setup
    : change.kind === "font"
    ? { font: change.font }
    : { furniture: change.furniture };
  return { ...document, ...own, revision: document.revision + 1 };
}

function bandOf(band: OldBand | undefined): Band | undefined {
  const picture = band?.picture;
  return band &&
    { ...band, picture: picture && { image: picture.image, height: picture.height!, align: picture.align } };
}

/** For a block that a tool without markup makes just so. */
function toolSource(block: Block, font: TextStyle): SourceData | undefined {
  if (block.anchors) return undefined;
  switch (block.kind) {
    case "chart":
      return { kind: "chart", chart: block.chart };
    case "barcode":
      return { kind: "barcode", barcode: block.barcode, align: block.align };
    case "page_break":
      return block.size && { kind: "page", size: block.size };
    case "picture": {
      const { image, width, height, align, alt, link, border, padding, background, radius } = block;
      const plain = typeof width !== "object" && !(link || border || padding || radius) && background === undefined;
      return plain ? { kind: "image", image, width, height, align, alt } : undefined;
    }
    case "paragraph": {
      const { spans: [{ text, style, picture, note }, ...more], align, lineSpacing = 0 } = block;
      const marked = picture || note || style.link || style.strike || style.rise || style.background !== undefined;
      const plain = more.length === 0 && !marked && lineSpacing > 0 &&
        !(block.level || block.code || block.indent || block.direction || block.spaceBefore || block.spaceAfter);
      return plain ? { kind: "text", text, style, align, lineSpacing } : undefined;
    }
    default:
      return block.kind === "table" ? rowsSource(block, font) : undefined;
  }
}

function rowsSource(
  { head, body, foot, caption = [], columns = [], width, direction }: Table,
  font: TextStyle,
): SourceData | undefined {
  const rows = [...head, ...body, ...foot], [title] = caption;
  const isPlain = (style: SpanStyle): boolean =>
    style.family === font.family && !style.italic === !font.italic && !isMarked(style);
  const usual = head.length === 1 && head[0].style.background === PALETTE.tint && width === undefined && !direction &&
    rows.every(({ cells, style }) =>
      isPlain(style.text) && style.text.size === font.size && style.align === undefined &&
      cells.every((cell) => typeof cell === "string")
    ) &&
    body.every(({ style }) =>
      style.background === undefined && style.text.color === font.color && !style.text.bold === !font.bold
    ) &&
    columns.every(({ width }) => typeof width !== "object") &&
    (!title ||
      (caption.length === 1 && title.kind === "paragraph" && title.spans.length === 1 &&
        isPlain(title.spans[0].style)));
  if (!usual) return undefined;
  return {
    kind: "table",
    rows: rows.map(({ cells }) => cells as string[]),
    titles: title?.kind === "paragraph" ? [title.spans[0].text] : [],
    options: { columns: columns as { width?: number }[], footerRows: foot.length },
  };
}
