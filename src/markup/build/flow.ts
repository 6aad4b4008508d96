import type { Block, Paragraph, Span } from "../../model/blocks.ts";
import { marginOf, type Style } from "../css/style.ts";
import { Line } from "./line.ts";

/** Line spacing where the author sets none. */
const SPACING = { prose: 1.4, heading: 1.2, code: 1.35 };

export interface FlowOptions {
  /** Lines are set as tightly as a table's plain cells. */
  compact?: boolean;
  /** A page break can take effect here: not in a table, a list or a row. */
  paged?: boolean;
  /** Set for the page's own flow, whose blocks stand at the top level. */
  onBlock?(block: Block): void;
}

/** A gap between blocks, and how much of it the author asked for. */
interface Gap {
  size: number;
  authored: number;
}

/** A stack of blocks under construction. Elements that draw no box add to their parent's, so that margins collapse. */
export class Flow {
  readonly line = new Line();
  /** Applied to each block as it is added, innermost first. */
  readonly wrappers: ((block: Block) => Block)[] = [];
  #blocks: Block[] = [];
  #anchors: string[] = [];
  #gap: Gap = { size: 0, authored: 0 };
  #authoredAbove = 0;

  /** `style` is that of the block element whose text is being gathered. */
  constructor(public style: Style, readonly options: FlowOptions = {}) {}

  anchor(name: string | undefined): void {
    if (name) this.#anchors.push(name);
  }

  margin(style: Style, side: "top" | "bottom"): void {
    const size = marginOf(style, side);
    const authored = style.authored.has(`margin-${side}`);
    const last = this.#blocks.at(-1);
    if (side === "bottom" && last && size) last.spaceAfter = Math.max(last.spaceAfter ?? 0, size);
    if (side === "top" || !last) this.#gap.size = Math.max(this.#gap.size, size);
    if (authored) this.#gap.authored = Math.max(this.#gap.authored, size);
  }

  add(block: Block): void {
    this.endLine();
    this.#push(block);
  }

  endLine(): void {
    if (!this.line.isEmpty) this.#push(this.blockOf(this.line.take()));
  }

  /** A picture alone on its line is a block of its own. */
  blockOf(spans: Span[]): Block {
    const { align, direction, lineSpacing, headingLevel, code, indent } = this.style;
    const [{ picture }] = spans;
    if (picture && spans.length === 1 && !headingLevel) {
      return { ...picture, align: align ?? (direction === "rtl" ? "right" : undefined) };
    }
    const usual = headingLevel ? SPACING.heading : code ? SPACING.code : SPACING.prose;
    const paragraph: Paragraph = { kind: "paragraph", spans };
    if (lineSpacing || !this.options.compact) paragraph.lineSpacing = lineSpacing ?? usual;
    if (headingLevel) paragraph.level = headingLevel;
    if (code) paragraph.code = true;
    if (indent) paragraph.indent = indent;
    if (align) paragraph.align = align;
    if (direction) paragraph.direction = direction;
    return paragraph;
  }

  /** Keeps what was added last on the page of what comes next. */
  keepLastWithNext(): void {
    if (this.#blocks.length) this.#blocks.at(-1)!.keepWithNext = true;
  }

  /** The blocks, with the gaps at both ends as they are. */
  finish(): Block[] {
    this.endLine();
    const last = this.#blocks.at(-1);
    if (last && this.#anchors.length) last.anchors = [...last.anchors ?? [], ...this.#anchors];
    return this.#blocks;
  }

  /**
   * The blocks for the inside of a box or cell. At a closed end our default gap would double the padding, so only
   * the author's stays, held open by an empty box. At an open end the gap passes through to the outside.
   */
  finishInside(closed = { top: true, bottom: true }): Block[] {
    const blocks = this.finish();
    if (!blocks.length) return blocks;
    const [first, last] = [blocks[0], blocks.at(-1)!];
    if (closed.top && first.spaceBefore) first.spaceBefore = this.#authoredAbove || undefined;
    if (closed.bottom && last.spaceAfter) last.spaceAfter = this.#gap.authored || undefined;
    if (closed.top && first.spaceBefore) blocks.unshift({ kind: "box", blocks: [] });
    if (closed.bottom && last.spaceAfter) blocks.push({ kind: "box", blocks: [] });
    return blocks;
  }

  #push(inner: Block): void {
    const block = inner.kind === "page_break" ? inner : this.wrappers.reduceRight<Block>((it, wrap) => wrap(it), inner);
    if (!this.#blocks.length) this.#authoredAbove = this.#gap.authored;
    const gap = Math.max(block.spaceBefore ?? 0, this.#gap.size);
    if (gap) block.spaceBefore = gap;
    if (this.#anchors.length && block.kind !== "page_break") {
      block.anchors = [...block.anchors ?? [], ...this.#anchors.splice(0)];
    }
    this.#gap = { size: 0, authored: 0 };
    this.#blocks.push(block);
    this.options.onBlock?.(block);
  }
}
