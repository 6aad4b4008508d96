import type { Box } from "../boxes/box.ts";
import type { Canvas } from "../model/canvas.ts";
import type { Frame, Tag } from "../model/frames.ts";
import type { ReadingPlace, Tagger, TagNode } from "./tags.ts";

export interface PaintOptions {
  /** Set when the file has tags. */
  tagger?: Tagger;
  /** The printed number of the page that holds an anchor. */
  pageOf?(anchor: string): number | undefined;
}

const END: Frame = { kind: "end" };

export function asArtifact(frames: Frame[], { tagger }: PaintOptions, pagination?: Tag["pagination"]): Frame[] {
  return tagger && frames.length > 0
    ? [{ kind: "begin", tag: { role: "Artifact", pagination } }, ...frames, END]
    : frames;
}

/** Text and pictures in painting order, each inside the tags of its box. */
export class Output implements Canvas {
  readonly tagged: boolean;
  readonly #frames: Frame[] = [];
  #open: TagNode | undefined;
  #blockId: string | undefined;

  /** What is `silent` has been read already or is not meant to be, and has no tags, links or anchors. */
  constructor(readonly options: PaintOptions, readonly silent: boolean) {
    this.tagged = options.tagger !== undefined && !silent;
  }

  add(frame: Frame): void {
    if (!this.silent || (frame.kind !== "link" && frame.kind !== "anchor")) this.#frames.push(frame);
  }

  /** Adds frames that bring their own tags. */
  addWhole(frames: readonly Frame[]): void {
    if (frames.length === 0) return;
    this.#moveTo(undefined);
    for (const frame of frames) this.#frames.push(frame);
  }

  /** Adds what is only there to be looked at. */
  addDecoration(frames: Frame[]): void {
    for (const frame of this.asDecoration(frames)) this.#frames.push(frame);
  }

  asDecoration(frames: Frame[]): Frame[] {
    return this.tagged ? asArtifact(frames, this.options) : frames;
  }

  /** What is added next belongs to the box. */
  enter(box: Box): void {
    if (!this.tagged) return;
    const place = this.options.tagger!.placeOf(box);
    this.#moveTo(place.node);
    this.#order(place);
    this.#blockId = place.blockId;
  }

  begin(tag: Tag): void {
    if (!this.tagged) return;
    tag.blockId ??= this.#blockId;
    this.#frames.push({ kind: "begin", tag });
  }

  end(): void {
    if (this.tagged) this.#frames.push(END);
  }

  pageOf(anchor: string): number | undefined {
    return this.options.pageOf?.(anchor);
  }

  finish(): Frame[] {
    this.#moveTo(undefined);
    return this.#frames;
  }

  #moveTo(node: TagNode | undefined): void {
    while (this.#open && this.#open !== node && this.#open.depth >= (node?.depth ?? 0)) {
      this.#frames.push(END);
      this.#open = this.#open.parent;
    }
    if (!node || this.#open === node) return;
    this.#moveTo(node.parent);
    this.#order(node.place);
    this.#frames.push({ kind: "begin", tag: node.tag });
    this.#open = node;
  }

  #order({ flow, order }: ReadingPlace): void {
    this.#frames.push({ kind: "order", flow, order });
  }
}
