import type { Block, Box, Columns } from "../model/blocks.ts";
import type { Band, ComposedDocument } from "../model/document.ts";
import { UserError } from "../model/errors.ts";
import type { Rect } from "../model/frames.ts";
import type { PageSize } from "../model/page.ts";
import type { Warning } from "../model/warning.ts";
import type { Canvas } from "./canvas.ts";
import { measure } from "./measure.ts";
import type { Piece } from "./piece.ts";
import { Scope } from "./scope.ts";

const SLOTS = ["left", "center", "right"] as const;
/** Between a band and the text, and between a band's slots. */
const GAP = 12;
/** Printers clip what lies nearer the edge. */
const EDGE = 18;
const LEAST_AREA = 24;
/** Room is kept for numbers this wide, so that the page count cannot change the layout. */
const WIDEST_NUMBER = 88888;

/** Headers and footers, and the area that they and the margins leave. */
export class PageFurniture {
  private readonly document: Pick<ComposedDocument, "margins" | "furniture" | "pageSize">;

  constructor({ margins, furniture, pageSize }: ComposedDocument, readonly title: string) {
    this.document = { margins, furniture, pageSize };
  }

  get showsTitle(): boolean {
    return this.bands.some((band) => SLOTS.some((slot) => band[slot]?.includes("{title}")));
  }

  get warnings(): Warning[] {
    const scope = new Scope();
    for (const band of this.bands) this.measureBand(band, this.document.pageSize, WIDEST_NUMBER, WIDEST_NUMBER, scope);
    return scope.finish().map(({ code, message }) => ({ code, message: `In the header or footer: ${message}` }));
  }

  /** A band that its margin cannot hold moves the text. */
  areaOf(size: PageSize): Rect {
    const { margins, furniture: { header, footer } } = this.document;
    const width = size.width - margins.left - margins.right;
    const inset = (margin: number, band?: Band): number => {
      if (!band || width < LEAST_AREA) return margin;
      const { height } = this.measureBand(band, size, WIDEST_NUMBER, WIDEST_NUMBER);
      return Math.max(margin, edgeDistance(margin, height) + height + GAP);
    };
    const top = inset(margins.top, header), height = size.height - top - inset(margins.bottom, footer);
    if (Math.min(width, height) >= LEAST_AREA) return { x: margins.left, y: top, width, height };
    throw new UserError(
      "no_room",
      `The margins${this.bands.length > 0 ? ", header and footer" : ""} leave ${Math.round(width)} × ${
        Math.round(height)
      } pt ` +
        `of a ${Math.round(size.width)} × ${
          Math.round(size.height)
        } pt page, and content needs ${LEAST_AREA} each way. ` +
        "Make them smaller, or the page larger.",
    );
  }

  paint(canvas: Canvas, part: "Header" | "Footer", size: PageSize, index: number, pageCount: number): void {
    const { margins, furniture } = this.document, band = part === "Header" ? furniture.header : furniture.footer;
    if (!band || (index === 0 && furniture.skipFirstPage)) return;
    const piece = this.measureBand(band, size, index + 1, pageCount), { height } = piece;
    const y = part === "Header"
      ? edgeDistance(margins.top, height)
      : size.height - edgeDistance(margins.bottom, height) - height;
    canvas.artifact(() => piece.paint(canvas, margins.left, y), part);
  }

  private get bands(): Band[] {
    const { header, footer } = this.document.furniture;
    return [header, footer].filter((band) => band !== undefined);
  }

  private measureBand(band: Band, size: PageSize, page: number, pages: number, scope = new Scope()): Piece {
    const { margins } = this.document, values: Record<string, string | number> = { page, pages, title: this.title };
    const block = bandBlock(band, (text) => text.replace(/\{(page|pages|title)\}/g, (_, name) => String(values[name])));
    return measure(block, {
      width: size.width - margins.left - margins.right,
      pageHeight: size.height / 4,
      paged: false,
      scope,
    });
  }
}

/** A band is centred in its margin where that leaves it clear of the edge. */
function edgeDistance(margin: number, height: number): number {
  return Math.max(Math.min(margin, EDGE), (margin - height) / 2);
}

function bandBlock(band: Band, fill: (text: string) => string): Columns {
  const [left, center, right] = SLOTS.map((align): Box => {
    const blocks: Block[] = [];
    if (band[align]) blocks.push({ kind: "paragraph", spans: [{ text: fill(band[align]), style: band.style }], align });
    if (band.picture && (band.picture.align ?? "left") === align) {
      blocks.splice(align === "right" ? 1 : 0, 0, band.picture);
    }
    if (blocks.length < 2) return { kind: "box", blocks };
    const items = blocks.map((block) => ({ box: { kind: "box" as const, blocks: [block] } }));
    const justify = align === "left" ? "start" : align === "right" ? "end" : "center";
    return { kind: "box", blocks: [{ kind: "columns", items, gap: GAP / 2, justify, verticalAlign: "middle" }] };
  });
  const row = { kind: "columns", gap: GAP, verticalAlign: "middle" } as const;
  if (center.blocks.length === 0) return { ...row, items: [{ box: left, grow: 1 }, { box: right, grow: 1 }] };
  // Equal sides keep the middle slot in the middle.
  const alone = left.blocks.length + right.blocks.length === 0;
  const side = (box: Box): Columns["items"][number] => ({ box: { ...box, width: 0 }, grow: 1 });
  return {
    ...row,
    items: [side(left), { box: alone ? center : { ...center, maxWidth: { percent: 50 } } }, side(right)],
  };
}
